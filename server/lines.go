package server

import (
	"bytes"
	"regexp"
	"strings"

	"github.com/mapweave/mapweave/protocol"
)

const (
	accepted = ";s"
	refused  = ";f"

	// joinFields is the user, time, nickname and map. A peer and a token follow them.
	joinFields = 4
	maxLogged  = 32
)

var anyJWT = regexp.MustCompile(`eyJ[\w-]*\.[\w-]*\.[\w-]*`)

// appendLine appends a command of the text protocol, without its status.
func appendLine(dst []byte, command protocol.Command, commas bool) []byte {
	switch {
	case commas:
		return protocol.AppendCommas(dst, command)
	case command.Head().Text != "":
		return append(dst, command.Head().Text...)
	}
	return command.AppendText(dst)
}

// appendPadded lengthens a message with zeros before its time. The kernel takes a run of equal lengths in one trip.
func appendPadded(dst, message []byte, width int) []byte {
	timeAt := bytes.IndexByte(message, ';') + 1
	dst = append(dst, message[:timeAt]...)
	for range width - len(message) {
		dst = append(dst, '0')
	}
	return append(dst, message[timeAt:]...)
}

// appendRefusedLine echoes a line, which may be malformed, without anything that may be a token.
func appendRefusedLine(dst []byte, line string) []byte {
	fields := strings.Split(line, ";")
	if strings.EqualFold(commandName(line), protocol.IDPlayerJoin.String()) && len(fields) > joinFields {
		line = strings.Join(fields[:joinFields], ";") + ";"
	}
	return append(append(dst, anyJWT.ReplaceAllString(line, "")...), refused...)
}

// commandName is short enough to log.
func commandName(line string) string {
	name, _, _ := strings.Cut(line, "$")
	return strings.ToValidUTF8(name[:min(len(name), maxLogged)], "")
}
