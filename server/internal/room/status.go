package room

import (
	"slices"
	"sync/atomic"

	"github.com/mapweave/mapweave/internal/state"
)

// Status is a room as of its last round, before any player heard of that.
type Status struct {
	Owned            bool
	Players, Objects int
	Nodes            []string // the others that have players here
}

// OpenMap is a map that some node owns.
type OpenMap struct {
	Node             string
	Players, Objects int
}

// gauges is what any goroutine may read of a room.
type gauges struct {
	status   atomic.Pointer[Status]
	position atomic.Uint64
}

// Status may be a round old.
func (g *gauges) Status() Status { return *g.status.Load() }

// Position is how far the view has read the log, as of the last round.
func (g *gauges) Position() uint64 { return g.position.Load() }

func (g *gauges) clearStatus() { g.status.Store(&Status{}) }

func (g *gauges) publish(view *state.State, owned bool, nodes []string) {
	g.position.Store(view.Seq)
	players, objects := view.PlayerCount(), view.Scene.Live()
	if old := g.status.Load(); old.Owned != owned || old.Players != players || old.Objects != objects || !slices.Equal(old.Nodes, nodes) {
		g.status.Store(&Status{Owned: owned, Players: players, Objects: objects, Nodes: nodes})
	}
}
