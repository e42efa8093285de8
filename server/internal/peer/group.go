package peer

import "slices"

// Group is the seated players of one audience, and which of them have something to send.
type Group[P Flusher] struct {
	// All is in the order of seating. It is never changed in place, so a player may leave during a walk through it.
	All     []P
	busy    []P
	flushed int // how many of those have been
}

// Flusher is a player.
type Flusher interface {
	comparable
	// Flush sends what it can, and reports whether there is more to do.
	Flush() (busy bool)
	// Flag returns a place that only the group uses.
	Flag() *bool
}

// Add takes a player who has been seated.
func (g *Group[P]) Add(p P) { g.All = append(g.All, p) }

// Remove takes a player who has lost its seat.
func (g *Group[P]) Remove(p P) {
	if at := slices.Index(g.All, p); at >= 0 {
		g.All = slices.Concat(g.All[:at], g.All[at+1:])
	}
}

// Wake has the player flushed in each round, until it has no more to do.
func (g *Group[P]) Wake(p P) {
	if busy := p.Flag(); !*busy {
		*busy = true
		g.busy = append(g.busy, p)
	}
}

// Busy returns the players who are awake.
func (g *Group[P]) Busy() []P { return g.busy }

// Flush flushes those who are awake.
func (g *Group[P]) Flush() {
	g.flushed = 0
	g.FlushWoken()
}

// FlushWoken flushes those who have been woken since the last flush.
func (g *Group[P]) FlushWoken() {
	kept := g.flushed
	for i := kept; i < len(g.busy); i++ { // flushing one player may wake another
		p := g.busy[i]
		if *p.Flag() = p.Flush(); *p.Flag() {
			g.busy[kept] = p
			kept++
		}
	}
	g.busy, g.flushed = slices.Delete(g.busy, kept, len(g.busy)), kept
}
