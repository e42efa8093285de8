package client

import (
	"errors"
	"fmt"
	"io"
	"time"

	"github.com/mapweave/mapweave/protocol"
)

// slot is what a Pose refers to.
type slot struct {
	user  string
	tick  uint32
	posed bool
}

// takeStream handles one segment of the reliable stream.
func (b *binaryWire) takeStream(now time.Time, frames []byte) {
	for b.state == Connecting || b.state == Online {
		id, body, rest, err := protocol.NextFrame(frames)
		if errors.Is(err, io.EOF) {
			return
		}
		var packet protocol.Packet
		if err == nil {
			packet, err = protocol.Decode(id, body)
		}
		if err != nil { // skipping it would leave the scene wrong for good
			b.end(fmt.Errorf("the server sent a bad %v frame: %w", id, err))
			return
		}
		b.takePacket(now, packet)
		frames = rest
	}
}

func (b *binaryWire) takePacket(now time.Time, packet protocol.Packet) {
	switch p := packet.(type) {
	case *protocol.Welcome:
		b.welcome(now, p)
	case *protocol.Avatar:
		b.avatar(now, p)
	case *protocol.Rights:
		if b.mirror.Rights != *p {
			b.mirror.Rights = *p
			b.emit(Event{Kind: RightsChanged})
		}
	case *protocol.Done:
		b.outbox.done(p.Serial)
	case *protocol.Refusal:
		if protocol.ID(p.Command) == protocol.IDMapReady {
			b.syncing = false
		}
		b.emit(Event{Kind: Refused, Refusal: &Refusal{protocol.ID(p.Command), b.outbox.refused(p.Serial), p.Code, p.Reason}})
	case *protocol.Close:
		b.closed(p)
	case protocol.Command:
		b.takeCommand(p)
	}
}

func (b *binaryWire) welcome(now time.Time, welcome *protocol.Welcome) {
	if b.state != Connecting {
		return
	}
	if welcome.Origin != b.origin && b.cursor != 0 {
		// The server's MapInit says the same, but another outage may come first.
		b.apply(&protocol.MapInit{Header: protocol.Header{User: protocol.ServerUser, Time: now.UnixMilli()}})
		b.cursor = 0
	}
	b.origin, b.slots, b.slotOf = welcome.Origin, map[uint16]*slot{}, map[string]uint16{}
	b.mirror.doubt(false)
	b.outbox.loose, b.outbox.settleAt = nil, time.Time{}
	b.joined(now)
	for _, command := range b.outbox.kept {
		b.queue(command)
	}
}

func (b *binaryWire) avatar(now time.Time, avatar *protocol.Avatar) {
	if b.slots == nil { // before the Welcome
		return
	}
	if !b.options.NoScene {
		b.vacate(avatar.User)
		b.slots[avatar.Slot], b.slotOf[avatar.User] = &slot{user: avatar.User}, avatar.Slot
	}
	head := protocol.Header{User: avatar.User, Time: now.UnixMilli()}
	b.apply(&protocol.PlayerJoin{Header: head, Nickname: avatar.Nickname, Map: b.options.Map})
	if avatar.HasPose {
		b.apply(&protocol.PlayerMove{Header: head, Position: avatar.Position, Rotation: avatar.Rotation})
	}
}

func (b *binaryWire) vacate(user string) {
	if number, ok := b.slotOf[user]; ok && b.slots[number] != nil && b.slots[number].user == user {
		delete(b.slots, number)
	}
	delete(b.slotOf, user)
}

func (b *binaryWire) takeCommand(command protocol.Command) {
	switch command.(type) {
	case *protocol.AssetCreate, *protocol.AssetMove, *protocol.AssetDelete, *protocol.MapInit, *protocol.MapReady:
		if serial := command.Head().Serial; serial != 0 {
			b.cursor = serial
		}
	case *protocol.PlayerLeave:
		b.vacate(command.Head().User)
	}
	if move, ok := command.(*protocol.AssetMove); ok {
		if version, known := b.mirror.versions[move.Object]; known && move.Serial <= version {
			return
		}
	}
	b.apply(command)
}

// takeMoves handles a Moves datagram, which may have overtaken anything on the stream, or be late.
func (b *binaryWire) takeMoves(now time.Time, tick uint32, frames []byte) {
	for b.state == Online {
		id, body, rest, err := protocol.NextFrame(frames)
		if err != nil {
			return
		}
		frames = rest
		switch id {
		case protocol.IDPose:
			var pose protocol.Pose
			if pose.Decode(body) == nil {
				b.takePose(now, tick, &pose)
			}
		case protocol.IDAssetMove:
			move := new(protocol.AssetMove)
			if move.Decode(body) != nil {
				continue
			}
			if _, live := b.mirror.Objects[move.Object]; b.options.NoScene || live && move.Serial > b.mirror.versions[move.Object] {
				b.apply(move)
			}
		}
	}
}

func (b *binaryWire) takePose(now time.Time, tick uint32, pose *protocol.Pose) {
	slot := b.slots[pose.Slot]
	if slot == nil || slot.posed && int32(tick-slot.tick) <= 0 {
		return
	}
	slot.tick, slot.posed = tick, true
	// The sender's time is taken to be the one with these low bits that is nearest to ours.
	local := now.UnixMilli()
	head := protocol.Header{User: slot.user, Time: local + int64(int16(pose.Stamp-uint16(local)))}
	b.apply(&protocol.PlayerMove{Header: head, Position: pose.Position, Rotation: pose.Rotation})
}
