package client

import (
	"cmp"
	"fmt"
	"slices"
	"time"

	"github.com/mapweave/mapweave/internal/link"
	"github.com/mapweave/mapweave/protocol"
)

const (
	serialStep = 1 << 32 // between numbered commands; the moves of a drag count in between
	// settleAfter leaves a coarse timer some room within the protocol's 100 ms.
	settleAfter     = 75 * time.Millisecond
	repeatPoseAfter = 250 * time.Millisecond
	reportEvery     = time.Second
)

// ownPoses is the client's last pose, and its count of those of others.
type ownPoses struct {
	last     protocol.Pose
	moved    bool
	repeatAt time.Time

	received, reported uint32
	reportedAt         time.Time
}

// owesReport is true once it is time to tell the count, with the next datagram outside the stream.
func (p *ownPoses) owesReport(now time.Time) bool {
	return p.received != p.reported && now.Sub(p.reportedAt) >= reportEvery
}

// outbox numbers commands, and keeps them until the server is done with them.
type outbox struct {
	kept   []protocol.Command // by serial
	serial uint64
	motion protocol.Motion // that may continue the last numbered command, or zero

	loose    protocol.Command // the newest move that has not been on the reliable stream
	settleAt time.Time
}

// keep numbers the command, and reports whether it is a motion that continues a drag.
func (o *outbox) keep(command protocol.Command) (drag bool) {
	motion, moves := protocol.MotionOf(command)
	if selects, ok := command.(*protocol.AssetSelect); ok {
		motion, _ = protocol.MotionOf(&protocol.AssetMove{Object: selects.Object})
	}
	drag, o.motion = moves && motion == o.motion, motion
	if last := len(o.kept) - 1; drag && last >= 0 && o.kept[last].Head().Serial > o.serial-o.serial%serialStep {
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
		b.poses.last = protocol.Pose{Stamp: uint16(move.Time), Position: move.Position, Rotation: move.Rotation}
		b.poses.moved, b.poses.repeatAt = true, now.Add(repeatPoseAfter)
		b.sendOutside(now, &b.poses.last)
		return nil
	}
	if !command.Spec().Text { // Those with a text form are small.
		size := len(command.AppendFrame(nil))
		if message, ok := command.(*protocol.PlayerMessage); ok && message.Unreliable && size <= link.MaxSegment {
			b.sendOutside(now, message)
			return nil
		} else if size > protocol.MaxRequest {
			return fmt.Errorf("%v: %w: %d bytes, and the limit is %d", command.ID(), protocol.ErrTooLarge, size, protocol.MaxRequest)
		}
	}
	logged := command.Spec().Logged
	if !logged && b.channel.link.Room() == 0 {
		return ErrBusy // MaxPending bounds only what is kept
	}
	drag := logged && b.outbox.keep(command)
	switch {
	case b.state != Online:
	case drag:
		b.flushLink(now) // The server drops a move that overtakes its AssetSelect.
		b.sendOutside(now, command)
		if b.outbox.loose == nil {
			b.outbox.settleAt = now.Add(settleAfter)
		}
		b.outbox.loose = command
	default:
		b.settleMotion()
		b.queue(command)
	}
	return nil
}

// settleMotion repeats the newest move of a drag on the reliable stream.
func (b *binaryWire) settleMotion() {
	if b.outbox.loose != nil {
		b.queue(b.outbox.loose)
		b.outbox.loose, b.outbox.settleAt = nil, time.Time{}
	}
}

// repeatPose puts the last pose on the reliable stream, so that its loss leaves no lasting error.
func (b *binaryWire) repeatPose() {
	if b.poses.repeatAt = (time.Time{}); b.poses.moved {
		b.queue(&b.poses.last)
	}
}

func (b *binaryWire) queue(packet protocol.Packet) {
	frame := appendAnonymous(b.frames[:0], packet)
	if b.channel.link.Queue(frame); len(frame) <= link.MaxFrames {
		b.frames = frame
	}
}

// appendAnonymous leaves out a command's user, whom the connection implies.
func appendAnonymous(dst []byte, packet protocol.Packet) []byte {
	if command, ok := packet.(protocol.Command); ok {
		head := command.Head()
		defer func(user string) { head.User = user }(head.User)
		head.User = ""
	}
	return packet.AppendFrame(dst)
}
