package node

import (
	"context"
	"sync"
	"time"

	"github.com/mapweave/mapweave/server/internal/bans"
	"github.com/mapweave/mapweave/server/internal/cluster"
	"github.com/mapweave/mapweave/server/internal/internode"
	"github.com/mapweave/mapweave/server/internal/random"
	"github.com/mapweave/mapweave/server/internal/replica"
	"github.com/mapweave/mapweave/server/internal/room"
)

const askTimeout = time.Second

// otherNodes deals with what the rest of a cluster says to this node as a whole.
type otherNodes struct {
	*room.Services
	rooms     *room.Directory
	bans      *bans.List
	questions sync.Map // to a channel for the answer
}

func (o *otherNodes) listen() {
	for _, topic := range []cluster.Topic{cluster.Everyone, cluster.Node(o.Node)} {
		context.AfterFunc(o.Tasks.Life, o.Others.Listen(topic, o.receive))
	}
}

// receive needs no answer for a room that does not open: the sender repeats itself, and finds another owner if this one is gone.
func (o *otherNodes) receive(message any) {
	switch m := message.(type) {
	case *replica.Forward:
		if o.rooms.ForNode(m.Map, m.Seq, func(r *room.Room) { r.Offer(func() { r.Receive(m) }) }) == room.ErrTooManyMaps {
			// The sender gave the lease to this node, and would wait on it for ever.
			ctx, cancel := context.WithTimeout(o.Tasks.Life, askTimeout)
			defer cancel()
			o.Leases.Release(ctx, m.Map)
		}
	case *internode.Wake:
		_ = o.rooms.ForNode(m.Map, 0, func(*room.Room) {})
	case *internode.Joined:
		if old := o.rooms.Seated(m.User); old != nil && old.Room.Map != m.Map {
			old.Replace()
		}
	case *internode.Gone:
		o.Leases.Remove(m.Node)
		for _, r := range o.rooms.Rooms() {
			r.Post(func() { r.Receive(m) })
		}
	case *internode.BansChanged:
		go readBans(o.Services, o.bans)
	case *internode.AskMaps:
		o.Others.Send(cluster.Node(m.Node), &internode.OwnedMaps{Question: m.Question, Maps: o.ownMaps()})
	case *internode.OwnedMaps:
		if answer, asked := o.questions.LoadAndDelete(m.Question); asked {
			answer.(chan []internode.OwnedMap) <- m.Maps
		}
	}
}

// ownedMaps returns the maps that any node owns, if it answers.
func (o *otherNodes) ownedMaps(ctx context.Context, node string) (maps []internode.OwnedMap, answered bool) {
	if node == o.Node {
		return o.ownMaps(), true
	}
	question, answer := random.ID(), make(chan []internode.OwnedMap, 1)
	o.questions.Store(question, answer)
	defer o.questions.Delete(question)
	o.Others.Send(cluster.Node(node), &internode.AskMaps{Node: o.Node, Question: question})
	select {
	case maps = <-answer:
		return maps, true
	case <-time.After(askTimeout):
	case <-ctx.Done():
	}
	return nil, false
}

func (o *otherNodes) ownMaps() (maps []internode.OwnedMap) {
	for _, r := range o.rooms.Rooms() {
		if s := r.Status(); s.Owned {
			maps = append(maps, internode.OwnedMap{Map: r.Map, Players: uint32(s.Players), Objects: uint32(s.Objects), Nodes: s.Nodes})
		}
	}
	return maps
}
