package client

import (
	"fmt"
	"time"

	"github.com/mapweave/mapweave/protocol"
)

// takeStream handles the next bytes of the reliable stream.
func (b *binaryWire) takeStream(now time.Time, bytes []byte) {
	err := b.channel.stream.Feed(bytes, func(frame []byte) error {
		id, body, _, err := protocol.NextFrame(frame)
		if b.options.NoAvatars && (id == protocol.IDAvatar || id == protocol.IDPoses) {
			return nil
		}
		var packet protocol.Packet
		if err == nil {
			packet, err = protocol.Decode(id, body)
		}
		if err == nil && (b.state == Connecting || b.state == Online) {
			b.takePacket(now, packet)
		}
		return err
	})
	if err != nil { // skipping it would leave the scene wrong for good
		b.end(fmt.Errorf("the server sent a bad frame: %w", err))
	}
}

func (b *binaryWire) takePacket(now time.Time, packet protocol.Packet) {
	in := b.channel.scene
	if in != nil && in.take(packet) {
		return
	}
	switch p := packet.(type) {
	case *protocol.SceneBegin:
		b.channel.scene = newIncomingScene(p)
	case *protocol.SceneEnd:
		if in != nil {
			b.channel.scene, b.connect.Branch, b.connect.Since = nil, b.branch, in.begin.Seq
			b.applyScene(now, in)
		}
	case *protocol.Welcome:
		b.welcome(now, p)
	case *protocol.NewBranch:
		b.branch = p.Branch
	case *protocol.Avatar:
		b.avatar(now, p)
	case *protocol.Poses:
		b.takePoses(now, p)
	case *protocol.RosterEnd:
		b.applyMissed(b.mirror.sweepAvatars(now.UnixMilli()))
	case *protocol.Rights:
		if b.mirror.Rights != *p {
			b.mirror.Rights = *p
			b.emit(Event{Kind: RightsChanged})
		}
	case *protocol.Done:
		b.outbox.done(p.Serial)
		b.drags.done(p.Serial)
	case *protocol.Refusal:
		if protocol.ID(p.Command) == protocol.IDMapReady {
			b.syncing = false
		}
		if command := b.outbox.refused(p.Serial); !b.drags.mends(p.Serial) {
			b.emit(Event{Kind: Refused, Refusal: &Refusal{
				ID: protocol.ID(p.Command), Command: command, Code: p.Code, Reason: p.Reason, Object: p.Object, Holder: p.Holder,
			}})
		}
	case protocol.Command:
		b.takeCommand(p)
	}
}

func (b *binaryWire) welcome(now time.Time, welcome *protocol.Welcome) {
	if b.state != Connecting {
		return
	}
	b.branch, b.slots = welcome.Branch, newSlots()
	b.mirror.doubt(false)
	b.outbox.loose, b.outbox.settleAt = nil, time.Time{}
	if b.poses = (ownPoses{last: b.poses.last, moved: b.poses.moved}); b.unsentPose == nil {
		b.poses.last.Stamp = uint16(now.UnixMilli())
		b.repeatPose()
	}
	b.joined(now)
	if b.look.HasPosition {
		b.queue(&b.look)
	}
	b.drags.reconnect(b.outbox.kept)
	for _, command := range b.outbox.kept {
		b.queue(command)
	}
}

func (b *binaryWire) avatar(now time.Time, avatar *protocol.Avatar) {
	if b.slots == nil { // before the Welcome
		return
	}
	if !b.options.NoScene {
		b.slots.fill(avatar.Slot, avatar.User)
	}
	delete(b.mirror.States, avatar.User) // it follows, if there is any
	head := protocol.Header{User: avatar.User, Time: now.UnixMilli()}
	b.apply(&protocol.PlayerJoin{Header: head, Nickname: avatar.Nickname, Map: b.options.Map})
	if avatar.HasPose {
		b.apply(&protocol.PlayerMove{Header: head, Position: avatar.Position, Rotation: avatar.Rotation})
	}
}

func (b *binaryWire) takeCommand(command protocol.Command) {
	switch command.(type) {
	case *protocol.AssetCreate, *protocol.AssetMove, *protocol.AssetDelete, *protocol.Batch, *protocol.MapInit, *protocol.MapReady:
		if serial := command.Head().Serial; serial != 0 {
			b.connect.Branch, b.connect.Since = b.branch, serial
		}
	case *protocol.PlayerLeave:
		b.slots.vacate(command.Head().User)
	}
	if !b.mirror.hasNewer(command) {
		b.apply(command)
	}
}

// takeOutside handles a frame outside the stream, which may have overtaken anything on it, or be late.
func (b *binaryWire) takeOutside(now time.Time, id protocol.ID, body []byte) {
	if id == protocol.IDPoses {
		if b.poses.received++; b.options.NoAvatars {
			return
		}
	}
	packet, err := protocol.Decode(id, body)
	if err != nil {
		return
	}
	switch p := packet.(type) {
	case *protocol.Poses:
		b.takePoses(now, p)
	case *protocol.Close:
		b.closed(p)
	case *protocol.PlayerMessage:
		if b.state == Online {
			b.apply(p)
		}
	case *protocol.Challenge:
		b.sendOutside(now, &protocol.Migrate{Cookie: p.Cookie, Client: b.connect.Client})
	case protocol.Command:
		// What the stream has passed, a later event may have ended.
		if b.state == Online && b.channel.scene == nil && p.Head().Serial > b.connect.Since && (b.options.NoScene || b.mirror.canTakeEarly(p)) {
			b.apply(p)
		}
	}
}

func (b *binaryWire) takePoses(now time.Time, poses *protocol.Poses) {
	if b.state != Online {
		return
	}
	// The server's time is taken to be the one with these low bits that is nearest to ours.
	local := now.UnixMilli()
	sent := local + int64(int16(poses.Time-uint16(local)))
	_ = poses.Each(func(pose *protocol.UnpackedPose) { // What cannot be read is as good as lost.
		if user := b.slots.user(pose.Slot, poses.Tick); user != "" {
			head := protocol.Header{User: user, Time: sent - int64(pose.Age)}
			b.apply(&protocol.PlayerMove{Header: head, Position: pose.Position, Rotation: pose.Rotation})
		}
	})
}
