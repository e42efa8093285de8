package client

import (
	"cmp"
	"slices"
	"time"

	"github.com/mapweave/mapweave/protocol"
)

const (
	serialStep = 1 << 32 // between numbered commands; the moves of a drag count in between
	// settleAfter leaves a coarse timer some room within the protocol's 100 ms.
	settleAfter = 75 * time.Millisecond
)

// outbox numbers commands, and keeps them until the server is done with them.
type outbox struct {
	kept    []protocol.Command // by serial
	serial  uint64
	dragged string // the object of the last numbered command, if that was a select or a move

	loose    protocol.Command // the newest move that has not been on the reliable stream
	settleAt time.Time
}

// keep numbers the command, and reports whether it is a move that continues a drag.
func (o *outbox) keep(command protocol.Command) (drag bool) {
	switch c := command.(type) {
	case *protocol.AssetSelect:
		o.dragged = c.Object
	case *protocol.AssetMove:
		drag, o.dragged = o.dragged == c.Object, c.Object
	default:
		o.dragged = ""
	}
	if last := len(o.kept) - 1; drag && last >= 0 && o.kept[last].Head().Serial%serialStep != 0 {
		o.kept = o.kept[:last] // superseded
	}
	if drag {
		o.serial++
	} else {
		o.serial = (o.serial/serialStep + 1) * serialStep
	}
	command.Head().Serial = o.serial
	o.kept = append(o.kept, command)
	return drag
}

func (o *outbox) find(serial uint64) (index int, found bool) {
	return slices.BinarySearchFunc(o.kept, serial, func(c protocol.Command, serial uint64) int {
		return cmp.Compare(c.Head().Serial, serial)
	})
}

func (o *outbox) done(serial uint64) {
	n, found := o.find(serial)
	if found {
		n++
	}
	clear(o.kept[:n])
	o.kept = o.kept[n:]
}

// refused forgets the command with this serial, and returns it if it was still kept.
func (o *outbox) refused(serial uint64) protocol.Command {
	i, found := o.find(serial)
	if !found {
		return nil
	}
	command := o.kept[i]
	o.kept = slices.Delete(o.kept, i, i+1)
	return command
}

func (b *binaryWire) pending() int { return len(b.outbox.kept) }

func (b *binaryWire) submit(now time.Time, command protocol.Command) error {
	if move, ok := command.(*protocol.PlayerMove); ok {
		pose := protocol.Pose{Stamp: uint16(move.Time), Position: move.Position, Rotation: move.Rotation}
		b.sendUnreliable(now, pose.AppendFrame(b.link.AppendUnreliable(b.scratch[:0])))
		return nil
	}
	logged := command.Spec().Logged
	if !logged && !b.link.Hungry() {
		return ErrBusy // MaxPending bounds only what is kept
	}
	drag := logged && b.outbox.keep(command)
	switch {
	case b.state != Online:
	case drag:
		b.flushLink(now) // The server drops a move that overtakes its AssetSelect.
		b.sendUnreliable(now, b.appendCommand(b.link.AppendUnreliable(b.scratch[:0]), command))
		if b.outbox.loose == nil {
			b.outbox.settleAt = now.Add(settleAfter)
		}
		b.outbox.loose = command
	default:
		b.settleMove()
		b.queue(command)
	}
	return nil
}

// settleMove repeats the newest move of a drag on the reliable stream.
func (b *binaryWire) settleMove() {
	if b.outbox.loose != nil {
		b.queue(b.outbox.loose)
		b.outbox.loose, b.outbox.settleAt = nil, time.Time{}
	}
}

func (b *binaryWire) queue(command protocol.Command) {
	b.scratch = b.appendCommand(b.scratch[:0], command)
	b.link.Queue(b.scratch) // a valid command always fits
}

// appendCommand leaves out the user, whom the connection implies.
func (b *binaryWire) appendCommand(dst []byte, command protocol.Command) []byte {
	command.Head().User = ""
	dst = command.AppendFrame(dst)
	command.Head().User = b.options.User
	return dst
}
