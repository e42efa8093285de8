package load

import (
	"bytes"
	"errors"
	"net"
	"time"

	"github.com/mapweave/mapweave/client"
	"github.com/mapweave/mapweave/protocol"
)

// bot is a Mapweave player. It counts text moves straight from the datagrams, and leaves the rest to a Session.
type bot struct {
	*Seat
	session    *client.Session
	token      string
	route      int       // counts attempts to connect, to go round the addresses
	dialAt     time.Time // the earliest time for the next one
	feedAt     time.Time // when the session next gets to see a move, which tells it that the server lives
	redirected bool
	editor     *editor // nil unless it edits
	watching   []watch // by editor; nil until the measurement starts
}

func (r *run) newBot(seat *Seat, number int) (*bot, error) {
	b := &bot{Seat: seat, route: number}
	options, err := r.clientOptions(seat.Map, seat.User)
	if err != nil {
		return nil, err
	}
	if seat.Index < r.Editors {
		b.editor = &editor{sentAt: map[int64]int64{}}
	}
	options.NoScene, options.OnEvent, b.token = b.editor == nil && (!seat.Observes() || r.Protocol == client.Text), b.onEvent, options.Token
	options.NoAvatars = !seat.Observes()
	b.session, err = client.NewSession(options, seat.Write)
	return b, err
}

func (b *bot) Tick(now time.Time) (bool, error) {
	if b.session.State() == client.Offline && !b.leaving {
		if err := b.connect(now); err != nil {
			return false, err
		}
	}
	if b.session.Flush(now); b.session.State() == client.Ended {
		return false, b.session.Err()
	}
	return b.session.Idle(), nil
}

// connect follows a redirect at once, and takes no second one.
func (b *bot) connect(now time.Time) error {
	address := b.session.Redirect()
	if address == "" {
		if now.Before(b.dialAt) {
			return nil
		}
		address = b.run.Addresses[b.route%len(b.run.Addresses)]
		b.route++
	} else {
		b.run.report.Redirects++
		b.redirected = true
	}
	conn, err := net.Dial("udp", address)
	if err == nil {
		err = b.Attach(conn)
	}
	b.dialAt = now.Add(250 * time.Millisecond)
	b.session.AllowRedirect(!b.redirected)
	b.session.Connect(now, b.token)
	return err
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
	if b.session.Receive(now, data); !b.resting {
		b.session.Flush(now)
	}
}

// skimText counts a move, and reports whether the session can do without the datagram.
func (b *bot) skimText(data []byte) bool {
	if move, ok := bytes.CutSuffix(data, []byte(";s")); ok && bytes.HasPrefix(move, []byte("PlayerMove$")) {
		b.HeardText(move)
		return true
	}
	if move, ok := bytes.CutSuffix(data, []byte(";1/1/1;s")); ok && bytes.HasPrefix(move, []byte("AssetMove$")) {
		b.heardDrag(textMark(move))
		return b.editor == nil
	}
	return false
}

func (b *bot) onEvent(event client.Event) {
	switch event.Kind {
	case client.Refused:
		b.run.report.Refusals[event.Refusal.Code]++
		b.run.lastRefusal = event.Refusal
	case client.Disconnected:
		if why, ok := errors.AsType[*client.CloseError](event.Err); !ok || why.Code != "moved" {
			b.run.report.Reconnects++
		}
	case client.Applied:
		if event.Derived {
			return
		}
		switch command := event.Command.(type) {
		case *protocol.PlayerMove:
			b.Heard(b.IndexOf(command.User), command.Position, command.Rotation)
		case *protocol.Drag:
			b.heardDrag(markOf(command.Pivot))
		case *protocol.AssetMove:
			b.heardDrag(markOf(command.Rotation))
		case *protocol.AssetCreate, *protocol.AssetSelect, *protocol.AssetDeselect, *protocol.AssetDelete, *protocol.Batch:
			b.heardEdit(command.Head())
		}
	}
}
