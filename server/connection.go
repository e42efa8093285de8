package server

import (
	"errors"
	"io"
	"time"

	"github.com/mapweave/mapweave/commands"
	"github.com/mapweave/mapweave/internal/link"
	"github.com/mapweave/mapweave/internal/state"
	"github.com/mapweave/mapweave/internal/udp"
	"github.com/mapweave/mapweave/protocol"
)

// connection is the binary protocol's part of a session.
type connection struct {
	id      uint64
	connect protocol.Connect

	link *link.Link // nil on a WebSocket
	// open is false until the join is accepted, and while a client that may reconnect is away.
	open     bool
	joinedAt time.Time
	rights   *protocol.Rights

	answered, done uint64 // serials: the highest answered, and the highest with all before it answered
	owesDone       bool
	move           protocol.PlayerMove // reused for each Pose
}

// reconnect puts a new connection of the same client in place of the old, unless it is a repeat or a straggler.
func (r *room) reconnect(old, s *session) bool {
	switch {
	case old.isText() || old.user != s.user:
		r.close(s, refusedConnect(&s.binary.connect, errWrongClient))
	case s.binary.connect.Attempt > old.binary.connect.Attempt:
		if old.stream != nil {
			old.stream.Close()
		}
		r.forget(old)
		return true
	case s.stream != nil:
		r.close(s, &protocol.Close{Retry: true, Reason: "Attempt must grow with each reconnect"})
	case s.binary.connect.Attempt == old.binary.connect.Attempt && old.binary.open:
		r.sendAccept(old, s.Peer)
	}
	return false
}

func (r *room) accept(s *session) {
	c := s.binary
	c.open, c.joinedAt, s.heardAt = true, r.now, r.now
	if s.overUDP() {
		c.link = link.New(c.id)
		r.sendAccept(s, s.Peer)
	}
	r.enqueue(s, &notice{packet: &protocol.Welcome{Slot: s.avatar.slot, Origin: int64(r.view.Branch())}})
	if c.connect.Since != 0 && !r.view.Continues(uint64(c.connect.Origin), c.connect.Since) {
		c.connect.Since = 0
		r.enqueue(s, &notice{packet: &protocol.MapInit{Header: r.header(protocol.ServerUser)}})
	}
	r.tellRights(s)
}

func (r *room) sendAccept(s *session, to udp.Peer) {
	r.sendDatagram(to, datagramOf(&protocol.Accept{Client: s.client, Attempt: s.binary.connect.Attempt, Connection: s.binary.id, Tag: r.tag}))
}

// close ends a binary session's connection, accepted or not.
func (r *room) close(s *session, closing *protocol.Close) {
	c := s.binary
	if closing.Echo = s.client; c.open {
		closing.Echo = c.id
	}
	switch {
	case s.stream != nil:
		s.stream.Send(closing.AppendFrame(nil), true)
		s.stream.Close()
	case c.connect.Attempt != 0 || c.open:
		r.sendDatagram(s.Peer, datagramOf(closing))
	}
	c.open = false
}

// detach keeps the seat of a client whose WebSocket has ended, until it times out.
func (r *room) detach(s *session) {
	s.binary.open, s.detached, s.heardAt = false, true, r.now
	s.dropQueue()
}

func (r *room) migrate(s *session, to source) {
	if s.binary.open && s.overUDP() && s.Peer != to.Peer {
		s.noteSource(to, r.server.cfg.NodeName)
		s.heardAt = r.now
		r.reseat(s)
		r.markBusy(s)
	}
}

func (r *room) readDatagram(s *session, from udp.Peer, datagram []byte) {
	c := s.binary
	var head protocol.Data
	_, body, frames, _ := protocol.NextFrame(datagram[1:])
	if !c.open || r.sessions[s.client] != s || head.Decode(body) != nil {
		return
	}
	if from.Remote != s.Remote {
		// Smaller than any Data.
		r.sendDatagram(from, datagramOf(&protocol.Challenge{Echo: c.id, Cookie: r.server.door.cookie(from.Remote, c.id, r.now)}))
		return
	}
	s.Peer, s.heardAt = from, r.now
	if len(s.queue) > maxQueue || head.Segment != 0 && (s.waiting >= maxPlayerRequests || len(r.unanswered) >= maxRoomRequests) {
		// Left unacknowledged, the segment comes again and the sender slows down.
		head.Segment, frames = 0, nil
	}
	c.link.Receive(r.now, &head, frames, func(segment []byte) { r.readSegment(s, segment, true) })
	if head.Segment == 0 {
		r.readSegment(s, frames, false)
	}
	if len(s.queue) > 0 || !c.link.Deadline().IsZero() {
		r.markBusy(s)
	}
}

// readFrames takes frames from a WebSocket, which may come before its join has been answered.
func (r *room) readFrames(s *session, frames []byte) {
	if r.sessions[s.client] == s {
		r.readSegment(s, frames, true)
	}
}

func (r *room) readSegment(s *session, frames []byte, reliable bool) {
	for {
		id, body, rest, err := protocol.NextFrame(frames)
		if err != nil {
			if !errors.Is(err, io.EOF) {
				r.server.counts.malformed.Inc()
			}
			return
		}
		frames = rest
		switch {
		case id == protocol.IDPose:
			r.readPose(s, body)
		case reliable || id == protocol.IDAssetMove:
			r.readCommand(s, id, body, reliable)
		default:
			r.server.counts.malformed.Inc()
		}
	}
}

func (r *room) readPose(s *session, body []byte) {
	var pose protocol.Pose
	if pose.Decode(body) != nil || s.avatar == nil {
		r.server.counts.malformed.Inc()
		return
	}
	// The stamp is the low bits of a clock that read the join's time when it joined.
	estimate := s.join.Time + r.now.Sub(s.binary.joinedAt).Milliseconds()
	stamp := estimate + int64(int16(pose.Stamp-uint16(estimate)))
	if stamp < 0 {
		stamp = int64(pose.Stamp)
	}
	move, last := &s.binary.move, &s.avatar.move
	if stamp == last.Time && pose.Position == last.Position && pose.Rotation == last.Rotation {
		return
	}
	*move = protocol.PlayerMove{Header: protocol.Header{User: s.user, Time: stamp}, Position: pose.Position, Rotation: pose.Rotation}
	if move.Validate() != nil {
		r.server.counts.malformed.Inc()
		return
	}
	r.handle(s, move)
}

func (r *room) readCommand(s *session, id protocol.ID, body []byte, reliable bool) {
	packet, err := protocol.Decode(id, body)
	command, isCommand := packet.(protocol.Command)
	switch {
	case err != nil:
		r.refuse(s, &protocol.Unknown{Frame: id}, 0, commands.AsRefusal(err))
		return
	case !isCommand || id == protocol.IDPlayerJoin:
		r.refuse(s, packet, 0, commands.ErrUnknownCommand)
		return
	}
	head := command.Head()
	head.User = s.user
	switch {
	case !command.Spec().Logged:
		head.Serial = 0
	case head.Serial == 0:
		r.refuse(s, command, 0, errNoSerial)
		return
	case head.Serial <= s.serial, !reliable && head.Serial>>state.CommandBits != s.serial>>state.CommandBits:
		// A repeat, or a move that has overtaken its own AssetSelect. Its reliable copy is still to come.
		return
	default:
		s.serial = head.Serial
	}
	if err := command.Validate(); err != nil {
		r.refuse(s, command, head.Serial, commands.AsRefusal(err))
		return
	}
	r.handle(s, command)
}
