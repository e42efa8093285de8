package text

import (
	"cmp"
	"maps"
	"slices"

	"github.com/mapweave/mapweave/internal/state"
	"github.com/mapweave/mapweave/lock"
	"github.com/mapweave/mapweave/protocol"
	"github.com/mapweave/mapweave/server/internal/fanout"
	"github.com/mapweave/mapweave/server/internal/peer"
	"github.com/mapweave/mapweave/server/internal/room"
)

// absences reads from the log what clients have missed of players and locks. Those who have missed the same share one reading.
type absences struct {
	room *room.Room
	read map[[2]uint64]*absence // by the positions on either side
}

// absence is what still matters of the missed events. Selects must follow the objects that they name.
type absence struct {
	ready           bool
	others, selects []protocol.Command
}

// subject is what an event is about. Only the last event of each counts.
type subject struct {
	command     protocol.ID
	user, other string
}

func (as *absences) since(heard uint64) *absence {
	span := [2]uint64{heard, as.room.View().Seq}
	if known := as.read[span]; known != nil {
		return known
	}
	if as.read == nil {
		as.read = map[[2]uint64]*absence{}
	}
	missed, last := &absence{}, map[subject]protocol.Command{}
	as.read[span] = missed
	// What happens while the log is read is queued behind it.
	locks, avatars := as.room.View().Locks.Clone(), as.room.Crowd.All()
	as.room.ReadLog(heard, func(e *state.Event) {
		for _, command := range asText(e) {
			if about, ok := subjectOf(command); ok && !e.Silent {
				last[about] = command
			}
		}
	}, func(err error) {
		bySeq := func(a, b protocol.Command) int { return cmp.Compare(a.Head().Serial, b.Head().Serial) }
		missed.keep(slices.SortedFunc(maps.Values(last), bySeq), locks, avatars)
		if err != nil {
			as.room.Tally.Log.Warn("cannot read who came and went while text clients were away", "map", as.room.Map, "cause", err)
			missed.selects = selects(locks.All())
		}
	})
	return missed
}

func (as *absences) forget() { as.read = nil }

func asText(e *state.Event) (commands []protocol.Command) {
	if e.Command.Spec().Text {
		return []protocol.Command{e.Command}
	}
	objects, taken := e.Locks()
	for _, id := range objects {
		commands = append(commands, lockMessage(*e.Command.Head(), id, taken))
	}
	return commands
}

func subjectOf(command protocol.Command) (subject, bool) {
	about := subject{command: command.ID(), user: command.Head().User}
	switch m := command.(type) {
	case *protocol.PlayerJoin, *protocol.PlayerLeave:
	case *protocol.AssetSelect:
		about.other = m.Object
	case *protocol.AssetDeselect:
		about.other = m.Object
	case *protocol.ManagerEdit:
		about.other = m.Target
	default:
		return about, false
	}
	return about, true
}

func (a *absence) keep(missed []protocol.Command, locks *lock.Table, avatars []*fanout.Avatar) {
	present := make(map[string]bool, len(avatars))
	for _, avatar := range avatars {
		present[avatar.Join.User] = true
	}
	a.ready = true
	for _, command := range missed {
		list, user, stillTrue := &a.others, command.Head().User, true
		switch m := command.(type) {
		case *protocol.AssetSelect:
			list, stillTrue = &a.selects, locks.Holds(user, m.Object)
		case *protocol.AssetDeselect:
			stillTrue = !locks.Holds(user, m.Object)
		case *protocol.PlayerJoin:
			stillTrue = present[user]
		case *protocol.PlayerLeave:
			stillTrue = !present[user]
		}
		if stillTrue {
			*list = append(*list, command)
		}
	}
}

// feed yields one of the absence's lists, once it has been read. A join is put as the client needs it, or left out if that is nil.
func (a *absence) feed(list *[]protocol.Command, heard uint64, shape func(*protocol.PlayerJoin) protocol.Packet) *peer.Feed {
	at := 0
	return &peer.Feed{Since: &heard, Ready: func() bool { return a.ready }, Next: func() (next protocol.Packet) {
		for ; next == nil && at < len(*list); at++ {
			if next = (*list)[at]; next.ID() == protocol.IDPlayerJoin {
				next = shape(next.(*protocol.PlayerJoin))
			}
		}
		return next
	}}
}
