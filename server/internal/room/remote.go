package room

import (
	"math"
	"slices"
	"time"

	"github.com/mapweave/mapweave/protocol"
	"github.com/mapweave/mapweave/server/internal/cluster"
	"github.com/mapweave/mapweave/server/internal/fanout"
	"github.com/mapweave/mapweave/server/internal/internode"
)

// The players of a dead node keep their seats this long: one that roams moves to
// another node, and any other can only wait for its own to restart.
const (
	roamingGrace = 6 * time.Second
	fixedGrace   = 30 * time.Second
)

const (
	repeatEvery  = 3 * time.Second
	maxStrangers = 1024
)

// remote is a room's players on other nodes. What is not logged goes straight to them, and not through the owner.
type remote struct {
	room        *Room
	lane        *fanout.Lane
	nodes       []string             // that have players here; never changed in place
	absentSince map[string]time.Time // on the owner: those of them that do not have the map open
	strangers   internode.Relays     // from users whose join has not arrived
	repeatAt    time.Time
}

// relay takes a command of a player on this node.
func (r *remote) relay(from *fanout.Avatar, command protocol.Command) {
	switch {
	case len(r.nodes) == 0:
	case command.ID() == protocol.IDPlayerMove:
		r.lane.Gather(from)
	case command.ID() == protocol.IDPlayerState:
		r.send(wholeState(from))
	default:
		r.send(command)
	}
}

// send passes on the gathered moves, and then these commands.
func (r *remote) send(more ...protocol.Command) {
	var relays internode.Relays
	for _, a := range r.lane.Take(r.room.Clock.Now, math.MaxInt) {
		relays = append(relays, &a.Move)
	}
	if relays = append(relays, more...); len(relays) > 0 {
		r.room.Others.Send(cluster.Map(r.room.Map), relays)
	}
}

// wholeState is how a player's state goes between nodes, so that any later one makes up for a lost one.
func wholeState(a *fanout.Avatar) protocol.Command {
	return &protocol.PlayerState{Header: protocol.Header{User: a.Join.User}, Values: a.State}
}

// repeat sends the pose and the state of each player here, for a node that lacks them.
func (r *remote) repeat() {
	if r.repeatAt = r.room.Clock.Now.Add(repeatEvery); len(r.nodes) == 0 {
		return
	}
	var states []protocol.Command
	for _, m := range r.room.Roster.seated {
		if m.Avatar.Moved {
			r.lane.Gather(m.Avatar)
		}
		if m.Avatar.HadState {
			states = append(states, wholeState(m.Avatar))
		}
	}
	r.send(states...)
}

// receive takes what another node's players have sent.
func (r *remote) receive(relays internode.Relays) {
	for _, command := range relays {
		user := command.Head().User
		from := r.room.Crowd.Get(user)
		if from == nil && len(r.strangers) < maxStrangers {
			r.strangers = append(r.strangers, command)
		}
		if from == nil || r.room.Roster.Seated(user) != nil || from.HasMade(command) {
			continue
		}
		if whole, ok := command.(*protocol.PlayerState); ok {
			whole.Time = r.room.Clock.Now.UnixMilli()
			if whole.Values = from.StateChanges(whole.Values); len(whole.Values) == 0 {
				continue
			}
		}
		r.room.Roster.relay(from, command)
	}
}

// meet passes on what a newcomer has sent that overtook its join.
func (r *remote) meet() {
	early := r.strangers
	r.strangers = nil
	r.receive(early)
}

// arrive takes the node of a player who has joined elsewhere, which may have just opened the map.
func (r *remote) arrive(node string) {
	if !slices.Contains(r.nodes, node) {
		r.setNodes(append(slices.Clip(r.nodes), node))
		r.repeat()
	}
}

func (r *remote) setNodes(nodes []string) { r.nodes, r.lane.Receivers = nodes, len(nodes) }

func (r *remote) sweep() {
	room := r.room
	var nodes []string
	absent := map[string]time.Time{}
	for _, a := range room.Crowd.All() {
		seat := &room.View().Player(a.Join.User).Seat
		if room.IsMine(seat) {
			continue
		}
		if !slices.Contains(nodes, seat.Node) {
			nodes = append(nodes, seat.Node)
			if room.driver.Owns() && !slices.Contains(room.driver.Listeners(), seat.Node) {
				absent[seat.Node] = r.wake(seat.Node)
			}
		}
		since, isAbsent := absent[seat.Node]
		if gone := room.Clock.Now.Sub(since); isAbsent && (gone >= fixedGrace || gone >= roamingGrace && seat.Roams) {
			room.submitLeave(a.Join.User, seat.Client, nil)
		}
	}
	r.setNodes(nodes)
	r.absentSince, r.strangers = absent, nil
	if !room.Clock.Now.Before(r.repeatAt) {
		r.repeat()
	}
}

// wake reminds a node of its players, and returns since when it has been dead.
func (r *remote) wake(node string) time.Time {
	room := r.room
	room.Others.Send(cluster.Node(node), &internode.Wake{Map: room.Map})
	// A node that has only lost the bus is still alive in the store.
	if since, known := r.absentSince[node]; known && !room.Leases.IsLive(node) && !room.StoreAway(room.Clock.Now) {
		return since
	}
	return room.Clock.Now
}
