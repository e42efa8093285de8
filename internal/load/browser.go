package load

import (
	"cmp"
	"errors"
	"math/rand/v2"
	"time"

	"github.com/mapweave/mapweave/protocol"
)

// streamMagic opens the binary protocol on a WebSocket.
const streamMagic = 0xFE

// browser is a Mapweave player that walks over a WebSocket. It neither edits nor reconnects.
type browser struct {
	*Seat
	socket   *WebSocket
	greeting []byte // until it is sent
	frames   protocol.Reassembler
	slots    map[uint16]int // the index of each slot's player
	joined   bool
	err      error

	poses   protocol.Poses
	scratch []byte
}

func (r *run) newBrowser(seat *Seat) (Bot, error) {
	options, err := r.clientOptions(seat.Map, seat.User)
	if err != nil {
		return nil, err
	}
	head := protocol.Header{User: seat.User, Time: time.Now().UnixMilli()}
	b := &browser{Seat: seat, frames: protocol.Reassembler{Limit: protocol.MaxFrame}, slots: map[uint16]int{}, greeting: []byte{streamMagic}}
	for _, packet := range []protocol.Packet{
		&protocol.Connect{Version: protocol.Version, Client: rand.Uint64() | 1, Attempt: 1},
		&protocol.PlayerJoin{Header: head, Nickname: seat.User, Map: seat.Map, HasPeer: true, HasToken: options.Token != "", Token: options.Token},
	} {
		b.greeting = packet.AppendFrame(b.greeting)
	}
	b.socket, err = DialWebSocket(seat, "/ws")
	return b, err
}

func (b *browser) send(packet protocol.Packet) {
	b.scratch = packet.AppendFrame(b.scratch[:0])
	b.socket.Send(b.scratch)
}

func (b *browser) Move(now time.Time, position, rotation protocol.Vector) {
	b.send(&protocol.Pose{Stamp: uint16(now.UnixMilli()), Position: position, Rotation: rotation})
}

func (b *browser) Tick(time.Time) (bool, error) { return b.joined, cmp.Or(b.err, b.socket.Err) }

func (b *browser) Leave(time.Time) {
	b.send(&protocol.PlayerLeave{Header: protocol.Header{Serial: 1 << 32}})
}

func (b *browser) Receive(_ time.Time, data []byte) {
	b.socket.Receive(data, func(payload []byte) { b.err = cmp.Or(b.frames.Feed(payload, b.take), b.err) })
	if b.socket.Open && b.greeting != nil {
		b.socket.Send(b.greeting)
		b.greeting = nil
	}
}

func (b *browser) take(frame []byte) error {
	id, body, _, err := protocol.NextFrame(frame)
	switch {
	case id == protocol.IDWelcome:
		b.send(&protocol.MapReady{})
	case id == protocol.IDMapReady:
		b.joined = true
	case id == protocol.IDClose:
		var closed protocol.Close
		return cmp.Or(closed.Decode(body), errors.New(closed.Reason))
	case id == protocol.IDAvatar && b.Observes():
		var avatar protocol.Avatar
		if err = avatar.Decode(body); avatar.HasPose {
			b.Heard(b.IndexOf(avatar.User), avatar.Position, avatar.Rotation)
		}
		b.slots[avatar.Slot] = b.IndexOf(avatar.User)
	case id == protocol.IDPoses && b.Observes():
		return cmp.Or(b.poses.Decode(body), b.poses.Each(func(pose *protocol.UnpackedPose) {
			if index, met := b.slots[pose.Slot]; met {
				b.Heard(index, pose.Position, pose.Rotation)
			}
		}))
	}
	return err
}
