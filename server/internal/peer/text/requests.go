package text

import (
	"time"

	"github.com/mapweave/mapweave/commands"
	"github.com/mapweave/mapweave/internal/state"
	"github.com/mapweave/mapweave/protocol"
	"github.com/mapweave/mapweave/server/internal/room"
)

// ownerPatience is how long edits wait for a map to find its owner, before new ones are refused.
const ownerPatience = 6 * time.Second

// requests turns one client's lines into its member's commands.
type requests struct {
	peer   *Peer
	serial uint64 // of its newest logged command
}

func (r *requests) read(line string) {
	p, m := r.peer, r.peer.member
	command, err := protocol.ParseText(line)
	if err == nil && (command.Head().User != m.User || !m.Present()) {
		err = commands.ErrNotJoined
	}
	if err != nil {
		m.Room.Tally.Refused(commands.AsRefusal(err), "command", commandName(line), "user", m.User, "map", m.Room.Map)
		p.sendSoon(verbatim(refusedLine(line)), nil)
		return
	}
	if command.Head().Comma && !p.writer.commas.Swap(true) {
		r.noteCommas()
	}
	if command.Spec().Logged {
		r.order(command)
		return
	}
	if command.ID() == protocol.IDMapReady && p.isUnity() && m.Avatar != nil {
		// Other nodes can offer its peer by the time that it is answered.
		p.loading.asked = true
		p.noteProgress()
	}
	m.Send(command)
}

func (r *requests) noteCommas() {
	p := r.peer
	if p.member.Reseat(); !p.isUnity() || p.member.Avatar == nil {
		return
	}
	if p.greeter.repeatPoses(); p.loading.sentAny || p.queue.HasScene() {
		p.loading.resend()
	}
}

// order gives a logged command the serial that the client cannot.
func (r *requests) order(command protocol.Command) {
	p, m, head := r.peer, r.peer.member, command.Head()
	moves := command.ID() == protocol.IDAssetMove
	switch {
	case moves && p.objectMoves.Overtaken(head.Time):
		m.Room.Tally.Overtaken.Inc()
	case p.doubles.isDouble(command):
	case m.Swamped():
		m.Refuse(command, room.ErrOverloaded)
	case command.Spec().Edit && m.Room.OwnerSilence() > ownerPatience:
		m.Refuse(command, commands.ErrStoreAway)
	default:
		if head.Serial = state.NextCommand(r.serial); moves {
			head.Serial = r.serial + 1
		}
		r.serial = head.Serial
		m.Send(command)
	}
}
