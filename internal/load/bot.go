package load

import (
	"bytes"
	"errors"
	"net"
	"time"

	"github.com/mapweave/mapweave/client"
	"github.com/mapweave/mapweave/protocol"
)

// bot is a Mapweave player. It counts moves straight from the datagrams, and leaves the rest to a Session.
type bot struct {
	*Seat
	session  *client.Session
	token    string
	route    int       // counts attempts to connect, to go round the addresses
	dialAt   time.Time // the earliest time for the next one
	feedAt   time.Time // when the session next gets to see a move, which tells it that the server lives
	editor   *editor   // nil unless it edits
	watching []watch   // by editor; nil until the measurement starts
}

func (r *run) newBot(seat *Seat, number int) (*bot, error) {
	b := &bot{Seat: seat, route: number}
	options, err := r.clientOptions(seat.Map, seat.User)
	if err != nil {
		return nil, err
	}
	if seat.Index < r.Editors {
		b.editor = &editor{}
	}
	options.NoScene, options.OnEvent, b.token = b.editor == nil, b.onEvent, options.Token
	options.Skim = b.skimBinary
	b.session, err = client.NewSession(options, seat.Write)
	return b, err
}

func (b *bot) Tick(now time.Time) (bool, error) {
	if b.session.State() == client.Offline && !b.leaving && !now.Before(b.dialAt) {
		conn, err := net.DialUDP("udp", nil, b.run.servers[b.route%len(b.run.servers)])
		if err == nil {
			err = b.Attach(conn)
		}
		if err != nil {
			return false, err
		}
		b.route++
		b.dialAt = now.Add(250 * time.Millisecond)
		b.session.Connect(now, b.token)
	}
	if b.session.Flush(now); b.session.State() == client.Ended {
		return false, b.session.Err()
	}
	return b.session.Idle(), nil
}

func (b *bot) Leave(time.Time) { b.session.Leave() }

func (b *bot) Move(now time.Time, position, rotation protocol.Vector) {
	b.send(now, &protocol.PlayerMove{Position: position, Rotation: rotation})
}

// send does not wait for a server that is behind, so what it cannot queue is lost.
func (b *bot) send(now time.Time, command protocol.Command) {
	if errors.Is(b.session.Send(now, command), client.ErrBusy) {
		b.run.report.Refusals["client-busy"]++
	}
}

func (b *bot) Receive(now time.Time, data []byte) {
	if b.skimText(data) {
		if now.Before(b.feedAt) {
			return
		}
		b.feedAt = now.Add(time.Second)
	}
	b.session.Receive(now, data)
	b.session.Flush(now)
}

// skimText counts a move, and reports whether the session can do without the datagram.
func (b *bot) skimText(data []byte) bool {
	if move, ok := bytes.CutSuffix(data, []byte(";s")); ok && bytes.HasPrefix(move, []byte("PlayerMove$")) {
		b.Heard(TextMark(move))
		return true
	}
	if move, ok := bytes.CutSuffix(data, []byte(";1/1/1;s")); ok && bytes.HasPrefix(move, []byte("AssetMove$")) {
		b.heardDrag(TextMark(move))
		return b.editor == nil
	}
	return false
}

// skimBinary counts the moves that a datagram starts with, and returns what the session cannot do without.
func (b *bot) skimBinary(frames []byte) []byte {
	const vectorSize = 12
	for {
		id, body, rest, _ := protocol.NextFrame(frames)
		switch {
		case id == protocol.IDPose && len(body) >= vectorSize:
			b.Heard(BinaryMark(body))
		case id == protocol.IDAssetMove && len(body) >= 2*vectorSize && b.editor == nil:
			b.heardDrag(BinaryMark(body[:len(body)-vectorSize])) // the scale comes last
		case id == protocol.IDDrag && len(body) >= vectorSize && b.editor == nil:
			b.heardDrag(BinaryMark(body))
		default:
			return frames
		}
		frames = rest
	}
}

func (b *bot) onEvent(event client.Event) {
	switch event.Kind {
	case client.Refused:
		b.run.report.Refusals[event.Refusal.Code]++
		b.run.lastRefusal = event.Refusal
	case client.Disconnected:
		b.run.report.Reconnects++
	case client.Applied:
		if event.Derived {
			return
		}
		switch command := event.Command.(type) {
		case *protocol.Drag:
			b.heardDrag(MarkOf(command.Pivot))
		case *protocol.AssetMove:
			b.heardDrag(MarkOf(command.Rotation))
		case *protocol.AssetCreate, *protocol.AssetSelect, *protocol.AssetDeselect, *protocol.AssetDelete, *protocol.Batch:
			b.heardEdit(command.Head())
		}
	}
}
