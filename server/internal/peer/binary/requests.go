package binary

import (
	"time"

	"github.com/mapweave/mapweave/commands"
	"github.com/mapweave/mapweave/internal/state"
	"github.com/mapweave/mapweave/protocol"
)

// awaitsAnswer is how long after a command its sender does not wait for its turn in a crowd.
const awaitsAnswer = time.Second

var errNoSerial = &commands.Refusal{Code: "malformed", Reason: "a logged command needs a serial"}

// requests turns one client's frames into its member's commands.
type requests struct {
	peer    *Peer
	serial  uint64 // of its newest numbered command
	askedAt time.Time

	// The client's clock read joinTime at joinedAt.
	joinTime int64
	joinedAt time.Time
	move     protocol.PlayerMove // reused for each Pose
}

func (r *requests) read(id protocol.ID, body []byte, reliable bool) {
	switch {
	case id == protocol.IDPose:
		r.readPose(body, reliable)
	case id == protocol.IDLook || id == protocol.IDPosesReceived:
		if packet, err := protocol.DecodeRequest(id, body); err != nil || r.peer.member.Avatar == nil || !r.peer.sight.read(packet) {
			r.peer.member.Room.Tally.Malformed.Inc()
		}
	case id.IsCommand():
		r.askedAt = r.peer.member.Room.Clock.Now
		r.readCommand(id, body, reliable)
	}
}

func (r *requests) readPose(body []byte, reliable bool) {
	m := r.peer.member
	var pose protocol.Pose
	if pose.Decode(body) != nil || m.Avatar == nil {
		m.Room.Tally.Malformed.Inc()
		return
	}
	estimate := r.joinTime + m.Room.Clock.Now.Sub(r.joinedAt).Milliseconds()
	stamp := estimate + int64(int16(pose.Stamp-uint16(estimate)))
	if stamp < 0 {
		stamp = int64(pose.Stamp)
	}
	if reliable && r.peer.connection.isLossy() && stamp < r.move.Time {
		return // the repeat of a last pose, which a new one has overtaken
	}
	r.move = protocol.PlayerMove{Header: protocol.Header{User: m.User, Time: stamp}, Position: pose.Position, Rotation: pose.Rotation}
	if r.move.Validate() != nil {
		m.Room.Tally.Malformed.Inc()
	} else if !m.Avatar.HasMade(&r.move) {
		m.Send(&r.move)
	}
}

func (r *requests) readCommand(id protocol.ID, body []byte, reliable bool) {
	m := r.peer.member
	packet, err := protocol.DecodeRequest(id, body)
	command, known := packet.(protocol.Command)
	if !known {
		command = &protocol.UnknownCommand{Frame: id}
		command.Head().Serial = packet.(*protocol.Unknown).Serial
	}
	head := command.Head()
	head.User = m.User
	_, moves := protocol.MotionOf(command)
	message, isMessage := command.(*protocol.PlayerMessage)
	switch {
	case !reliable && !moves && (!isMessage || !message.Unreliable):
		m.Room.Tally.Malformed.Inc()
		return
	case !known || id == protocol.IDPlayerJoin:
		err = commands.ErrUnknownCommand
	case err != nil:
	case !command.Spec().Logged:
		head.Serial = 0
	case head.Serial == 0:
		err = errNoSerial
	case head.Serial <= r.serial, !reliable && head.Serial>>state.CommandBits != r.serial>>state.CommandBits:
		// A repeat, or a move that has overtaken the command before it. Its reliable copy is still to come.
		return
	default:
		r.serial = head.Serial
	}
	if err == nil {
		err = command.Validate()
	}
	if err != nil {
		m.Refuse(command, commands.AsRefusal(err))
	} else {
		m.Send(command)
	}
}
