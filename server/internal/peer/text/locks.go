package text

import (
	"maps"
	"slices"

	"github.com/mapweave/mapweave/internal/state"
	"github.com/mapweave/mapweave/lock"
	"github.com/mapweave/mapweave/protocol"
	"github.com/mapweave/mapweave/server/internal/peer"
)

// locks is those that one client has been told of. No message of the protocol clears them all.
type locks struct {
	known map[string]string // the holder, by object
}

func lockMessage(by protocol.Header, object string, taken bool) protocol.Command {
	if by.Text = ""; taken {
		return &protocol.AssetSelect{Header: by, Object: object}
	}
	return &protocol.AssetDeselect{Header: by, Object: object}
}

func selects(held []lock.Lock) (commands []protocol.Command) {
	for _, l := range held {
		commands = append(commands, lockMessage(protocol.Header{User: l.User, Time: l.Touched}, l.Object, true))
	}
	return commands
}

// note takes each message that is sent.
func (l *locks) note(sent protocol.Packet) {
	switch m := sent.(type) {
	case *protocol.AssetSelect:
		if l.known == nil {
			l.known = map[string]string{}
		}
		l.known[m.Object] = m.User
	case *protocol.AssetDeselect:
		delete(l.known, m.Object)
	case *protocol.AssetDelete:
		delete(l.known, m.Object)
	}
}

// assume is for a client from before a restart.
func (l *locks) assume(view *state.State) {
	for _, command := range selects(view.Locks.All()) {
		l.note(command)
	}
}

// towards yields what makes the client's locks, once it gets this far, those that the view has now. With all, it names every one.
func (l *locks) towards(view *state.State, all bool) peer.Packets {
	wanted, at := view.Locks.All(), view.At
	var messages peer.Packets
	return func() protocol.Packet {
		if messages != nil {
			return messages()
		}
		stale := maps.Clone(l.known)
		wanted = slices.DeleteFunc(wanted, func(held lock.Lock) bool {
			known := stale[held.Object] == held.User
			if known {
				delete(stale, held.Object)
			}
			return known && !all
		})
		var changes []protocol.Command
		for _, object := range slices.Sorted(maps.Keys(stale)) {
			changes = append(changes, lockMessage(protocol.Header{User: stale[object], Time: at}, object, false))
		}
		messages = peer.List(append(changes, selects(wanted)...)...)
		return messages()
	}
}
