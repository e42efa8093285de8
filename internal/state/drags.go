package state

import (
	"maps"
	"slices"

	"github.com/mapweave/mapweave/protocol"
)

// drags is each user's open drag, which is its newest frame, and the number of the last one that has ended.
type drags struct {
	open  map[string]*protocol.Drag
	ended map[string]endedDrag
}

func (d *drags) end(user string, at int64) {
	if frame := d.open[user]; frame != nil {
		d.ended[user] = endedDrag{User: user, Number: frame.Number, At: at}
		delete(d.open, user)
	}
}

func (d *drags) endAll(at int64) {
	for user := range d.open {
		d.end(user, at)
	}
}

func (d *drags) forget(before int64) {
	maps.DeleteFunc(d.ended, func(_ string, ended endedDrag) bool { return ended.At < before })
}

func (d *drags) clone() drags { return drags{open: maps.Clone(d.open), ended: maps.Clone(d.ended)} }

func byUser[V any](values map[string]V) []V {
	sorted := make([]V, 0, len(values))
	for _, user := range slices.Sorted(maps.Keys(values)) {
		sorted = append(sorted, values[user])
	}
	return sorted
}
