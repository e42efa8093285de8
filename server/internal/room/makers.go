package room

import (
	"sync/atomic"

	"github.com/mapweave/mapweave/internal/journal"
)

// maker says on whose word a room may bring its map into being. A greater one may do all that a lesser one may.
type maker uint64

const (
	nobody maker = 0
	// anyone is a person on this node, who asks now.
	anyone = maker(1<<64 - 1)
)

// nodeAt is another node, whose message may be late. It has read the log up to a position, so it undoes no deletion after that.
func nodeAt(seq uint64) maker { return maker(min(seq, journal.Now.Seq) + 1) }

// known returns how far the maker knows the log. Nobody opens only a map that it has just found to exist.
func (m maker) known() uint64 {
	if m == nobody {
		return journal.Now.Seq
	}
	return uint64(m - 1)
}

// makers is the greatest maker that has come to a room. The directory's lock guards add and hasNews.
type makers struct {
	greatest atomic.Uint64
	tried    maker // by the room's goroutine
}

func (m *makers) add(next maker) { m.greatest.Store(max(m.greatest.Load(), uint64(next))) }

// try returns the maker with which the room is now to open its map.
func (m *makers) try() maker {
	m.tried = maker(m.greatest.Load())
	return m.tried
}

// hasNews reports whether a greater one has come since.
func (m *makers) hasNews() bool { return maker(m.greatest.Load()) > m.tried }
