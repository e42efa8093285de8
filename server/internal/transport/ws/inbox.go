package ws

import (
	"context"
	"io"

	"github.com/coder/websocket"

	"github.com/mapweave/mapweave/protocol"
)

// violation is a peer's mistake, which it is told as the connection closes.
type violation string

func (v violation) Error() string { return string(v) }

// inbox turns a connection's messages into text messages or a stream of bytes.
type inbox struct {
	conn     *websocket.Conn
	receiver Receiver
	progress func()                // called for each message, and each piece of a long binary one
	kind     websocket.MessageType // of the first message
	buffer   [2 * protocol.MaxText]byte
}

func (in *inbox) readMessage(ctx context.Context) error {
	kind, message, err := in.conn.Reader(ctx)
	if err != nil {
		return err
	}
	if in.progress(); in.kind == 0 {
		in.kind = kind
	}
	switch {
	case kind != in.kind:
		return violation("text and binary messages cannot share a connection")
	case kind == websocket.MessageText:
		return in.readText(message)
	}
	_, err = io.CopyBuffer(in, message, in.buffer[:])
	return err
}

// readText passes on only the start of a long message: enough for the server to count it as too long.
func (in *inbox) readText(message io.Reader) error {
	var size int
	var err error
	for err == nil && size < len(in.buffer) {
		var n int
		n, err = message.Read(in.buffer[size:])
		size += n
	}
	if err == nil {
		_, err = io.Copy(io.Discard, message)
	}
	if err != nil && err != io.EOF { //nolint:errorlint // a wrapped EOF is a connection cut in mid-message
		return err
	}
	in.receiver.Text(in.buffer[:size])
	return nil
}

// Write takes the next piece of the binary stream.
func (in *inbox) Write(chunk []byte) (int, error) {
	in.receiver.Binary(chunk)
	in.progress()
	return len(chunk), nil
}
