package text

import (
	"bytes"
	"regexp"
	"strings"

	"github.com/mapweave/mapweave/protocol"
	"github.com/mapweave/mapweave/server/internal/peer"
)

const (
	accepted = ";s"
	refused  = ";f"

	// joinFields is the user, time, nickname and map. A peer and a token follow them.
	joinFields = 4
	maxLogged  = 32
)

var anyJWT = regexp.MustCompile(`eyJ[\w-]*\.[\w-]*\.[\w-]*`)

// mark is the decimal mark that a client reads and writes.
type mark int

const (
	points mark = iota
	commas
	marks
)

// appendLine appends a command without its status, spelt as it came if it came as text.
func appendLine(dst []byte, command protocol.Command, m mark) []byte {
	switch {
	case m == commas:
		return protocol.AppendCommas(dst, command)
	case command.Head().Text != "":
		return append(dst, command.Head().Text...)
	}
	return command.AppendText(dst)
}

func appendAccepted(dst []byte, packet protocol.Packet, m mark) []byte {
	return append(appendLine(dst, packet.(protocol.Command), m), accepted...)
}

func encoded(n *peer.Notice, m mark) []byte {
	if n.Encoded[m] == nil {
		n.Encoded[m] = appendAccepted(make([]byte, 0, 128), n.Packet, m)
	}
	return n.Encoded[m]
}

// verbatim is a notice that is the same bytes for every client.
func verbatim(message []byte) *peer.Notice {
	return &peer.Notice{Encoded: [marks][]byte{message, message}}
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

// refusedLine echoes a line, which may be malformed, without anything that may be a token.
func refusedLine(line string) []byte {
	fields := strings.Split(line, ";")
	if strings.EqualFold(commandName(line), protocol.IDPlayerJoin.String()) && len(fields) > joinFields {
		line = strings.Join(fields[:joinFields], ";") + ";"
	}
	return []byte(anyJWT.ReplaceAllString(line, "") + refused)
}

// commandName is short enough to log.
func commandName(line string) string {
	name, _, _ := strings.Cut(line, "$")
	return strings.ToValidUTF8(name[:min(len(name), maxLogged)], "")
}

// userOf returns the user that a message names.
func userOf(message []byte) []byte {
	_, rest, _ := bytes.Cut(message, []byte("$"))
	user, _, _ := bytes.Cut(rest, []byte(";"))
	return user
}
