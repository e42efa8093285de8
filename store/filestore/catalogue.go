package filestore

import (
	"github.com/mapweave/mapweave/store"
)

// catalogue is all that the store knows but the contents of records, snapshots
// and large documents. Since it says what each file must hold, nothing goes missing unnoticed.
type catalogue struct {
	entries   map[string]*entry // "" has the server's documents
	constants map[string][]byte
}

func newCatalogue() catalogue {
	return catalogue{entries: map[string]*entry{}, constants: map[string][]byte{}}
}

// of returns a map's entry, for reading.
func (c catalogue) of(mapID string) *entry {
	if e := c.entries[mapID]; e != nil {
		return e
	}
	return &entry{}
}

// apply makes the changes, and returns the files that are no longer needed.
func (c catalogue) apply(changes []change) (unused []fileNumber) {
	for _, next := range changes {
		switch next.kind {
		case setFormat, writeFile:
		case setConstant:
			c.constants[next.key] = clone(next.data)
		default:
			e := c.of(next.mapID)
			unused = append(unused, e.apply(next)...)
			if c.entries[next.mapID] = e; !e.exists() && e.End == 0 && e.node == "" {
				delete(c.entries, next.mapID)
			}
		}
	}
	return unused
}

// changes returns those that make this catalogue from nothing.
func (c catalogue) changes() []change {
	changes := []change{numbered(setFormat, "", store.Format)}
	for name, value := range c.constants {
		changes = append(changes, change{kind: setConstant, key: name, data: value})
	}
	for mapID, e := range c.entries {
		changes = e.appendChanges(changes, mapID)
	}
	return changes
}

func (c catalogue) files() map[fileNumber]bool {
	used := map[fileNumber]bool{}
	for _, e := range c.entries {
		for _, s := range e.segments {
			used[s.file] = true
		}
		for _, d := range e.documents {
			used[d.file] = true
		}
		for _, s := range e.snapshots {
			used[s.file] = true
		}
	}
	return used
}

// clone never returns nil.
func clone(data []byte) []byte { return append([]byte{}, data...) }
