package client

import (
	"errors"
	"slices"
	"strings"
	"time"

	"github.com/mapweave/mapweave/protocol"
)

const (
	textSilence  = 45 * time.Second // two of the server's pings have gone missing
	answerWithin = 5 * time.Second
	askEvery     = time.Second // for MapReady and PlayerLeave, which are safe to repeat
	maxEarlier   = 4096        // hours of attempts
)

// textWire speaks docs/protocol.md. It recovers from loss by joining again and taking the scene afresh.
type textWire struct {
	*Session
	awaited []awaited
	askAt   time.Time
	scratch []byte
	token   string

	// The times of its joins. An earlier one may yet be carried out, and the leave of the seat that it takes has its time.
	joinTimes []int64

	pose    protocol.PlayerMove // the last that was sent
	probeAt time.Time           // the earliest time for the next probe
	probing bool                // the last move was one
}

// awaited is a logged command whose outcome is not known yet.
type awaited struct {
	command protocol.Command
	sentAt  time.Time // zero while it waits for a connection
}

func (t *textWire) restart(token string) error {
	t.token, t.joinTimes = token, append(t.joinTimes[max(0, len(t.joinTimes)-maxEarlier):], t.join.Time)
	return t.greeting().Validate()
}

func (t *textWire) greeting() *protocol.PlayerJoin {
	join := t.join
	join.Token, join.HasPeer, join.HasToken = t.token, t.token != "", t.token != ""
	return &join
}

func (t *textWire) greet(time.Time) { t.write(t.greeting()) }

func (t *textWire) unanswered() { t.Disconnect(errSilent) }

func (t *textWire) pending() int { return len(t.awaited) }

func (t *textWire) submit(now time.Time, command protocol.Command) error {
	entry := awaited{command: command}
	if t.state == Online {
		entry.sentAt = now
		t.write(command)
	}
	if move, ok := command.(*protocol.PlayerMove); ok {
		t.pose, t.probing = *move, false
	}
	if id := command.ID(); id == protocol.IDMapReady || id == protocol.IDPlayerLeave {
		t.askAt = now.Add(askEvery)
	} else if command.Spec().Logged {
		t.awaited = append(t.awaited, entry)
		t.assumeMoves()
	}
	return nil
}

func (t *textWire) write(command protocol.Command) {
	t.scratch = command.AppendText(t.scratch[:0])
	t.send(t.scratch)
}

// assumeMoves settles commands that the server answers only to refuse them. It waits for the answers to
// those before them, which tell whether the lock was held.
func (t *textWire) assumeMoves() {
	for len(t.awaited) > 0 && !t.awaited[0].sentAt.IsZero() && t.awaited[0].command.Spec().Audience == protocol.ToOthers {
		command := t.awaited[0].command
		t.awaited = slices.Delete(t.awaited, 0, 1)
		if move, ok := command.(*protocol.AssetMove); ok && t.mirror.Locks[move.Object] == move.User {
			t.apply(move)
		}
	}
}

func (t *textWire) receive(now time.Time, datagram []byte) {
	line, accepted := strings.CutSuffix(string(datagram), ";s")
	if !accepted {
		var refused bool
		if line, refused = strings.CutSuffix(line, ";f"); !refused {
			return
		}
	}
	command, err := protocol.ParseText(line)
	if err != nil { // a newer server's command
		return
	}
	own := command.Head().User == t.options.User
	if t.state == Connecting {
		if own && command.ID() == protocol.IDPlayerJoin {
			t.answered(now, accepted)
		}
		return
	}
	t.heard = now
	switch id := command.ID(); {
	case id == protocol.IDPing || own && id == protocol.IDPlayerJoin:
	case own && id == protocol.IDPlayerLeave && !t.left && slices.Contains(t.joinTimes[:len(t.joinTimes)-1], command.Head().Time):
		t.rejoin(now, errors.New("an earlier attempt to join has taken the seat"))
	case own && id == protocol.IDPlayerLeave:
		if accepted {
			t.apply(command)
		}
		t.dismissed(errors.New("the player was kicked, was idle for too long, or joined from elsewhere"))
	case !accepted:
		t.refused(now, command)
	case own && t.forget(command) && t.repeatsCreate(command):
	default:
		t.dropOtherLock(command)
		t.apply(command)
	}
	t.assumeMoves()
}

// refused also finds out whether the server still knows this address, as a refusal does not say.
func (t *textWire) refused(now time.Time, command protocol.Command) {
	id := command.ID()
	if t.forget(command); id != protocol.IDPlayerMove || !t.probing {
		t.refuse(command, CodeRefused, "the server's log has the reason")
	}
	switch {
	case id == protocol.IDMapReady || id == protocol.IDPlayerMove: // any player may send these
		t.rejoin(now, errors.New("the server no longer knows this player"))
	case !now.Before(t.probeAt):
		// Standing where it stands changes nothing, and is refused only to a stranger.
		t.probeAt, t.probing = now.Add(askEvery), true
		t.write(t.stamp(now, &protocol.PlayerMove{Header: protocol.Header{Time: t.pose.Time}, Position: t.pose.Position, Rotation: t.pose.Rotation}))
	}
}

// dropOtherLock makes up for a lost AssetDeselect, as a text client holds only one object.
func (t *textWire) dropOtherLock(command protocol.Command) {
	if m, ok := command.(*protocol.AssetSelect); ok && m.User == t.options.User {
		t.mirror.hold(m.Header, slices.DeleteFunc(t.mirror.Selection(m.User), func(id string) bool { return id == m.Object }), false)
	}
}

// repeatsCreate recognises the answer to a repeated AssetCreate, which does not move the object back.
func (t *textWire) repeatsCreate(command protocol.Command) bool {
	create, ok := command.(*protocol.AssetCreate)
	return ok && t.mirror.Objects[create.Object].Asset != ""
}

func (t *textWire) answered(now time.Time, accepted bool) {
	if !accepted {
		t.dismissed(errors.New("the join was refused; the server's log has the reason"))
		return
	}
	t.mirror.doubt(true)
	t.joined(now)
	for i := range t.awaited {
		if entry := &t.awaited[i]; entry.sentAt.IsZero() {
			entry.sentAt = now
			t.write(entry.command)
		}
	}
	t.assumeMoves()
}

// forget takes the command that this one answers off the list, and reports whether there was one.
func (t *textWire) forget(answer protocol.Command) bool {
	i := slices.IndexFunc(t.awaited, func(a awaited) bool {
		return a.command.ID() == answer.ID() && a.command.Head().Time == answer.Head().Time && protocol.Text(a.command) == protocol.Text(answer)
	})
	if i >= 0 {
		t.awaited = slices.Delete(t.awaited, i, i+1)
	}
	return i >= 0
}

func (t *textWire) refuse(command protocol.Command, code, reason string) {
	t.emit(Event{Kind: Refused, Refusal: &Refusal{ID: command.ID(), Command: command, Code: code, Reason: reason}})
}

// rejoin stays on this socket, as a join from the same address keeps the lock.
func (t *textWire) rejoin(now time.Time, cause error) {
	t.Disconnect(cause)
	t.Connect(now, t.token)
}

func (t *textWire) flush(now time.Time) {
	unanswered := false
	for len(t.awaited) > 0 && now.Sub(t.awaited[0].sentAt) >= answerWithin {
		t.refuse(t.awaited[0].command, CodeUnanswered, "no answer came, so it may or may not have been applied")
		t.awaited = slices.Delete(t.awaited, 0, 1)
		t.assumeMoves()
		unanswered = true
	}
	switch {
	case unanswered || now.Sub(t.heard) >= textSilence:
		t.rejoin(now, errSilent)
	case now.Before(t.askAt):
	case t.left:
		_ = t.submit(now, t.stamp(now, &protocol.PlayerLeave{}))
	case t.syncing:
		_ = t.submit(now, t.stamp(now, &protocol.MapReady{}))
	}
}

func (t *textWire) deadline() time.Time {
	due := t.heard.Add(textSilence)
	if len(t.awaited) > 0 {
		due = earliest(due, t.awaited[0].sentAt.Add(answerWithin))
	}
	if t.left || t.syncing {
		due = earliest(due, t.askAt)
	}
	return due
}
