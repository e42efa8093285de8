package demo

import (
	"sync"

	"github.com/mapweave/mapweave/client"
)

// yard is the crates that bots may carry: the village's own, until a visitor changes them.
type yard struct {
	mu   sync.Mutex
	left map[string]client.Transform // where each one was put down
}

// take returns a crate that is as it was left, and keeps it from other bots until it is put back.
func (y *yard) take(s *client.Scene) (id string, crate client.Object, found bool) {
	y.mu.Lock()
	defer y.mu.Unlock()
	for id, place := range y.left {
		if isUntouched(s, id, place) {
			delete(y.left, id)
			return id, s.Objects[id], true
		}
	}
	return "", crate, false
}

func (y *yard) put(id string, place client.Transform) {
	y.mu.Lock()
	defer y.mu.Unlock()
	y.left[id] = place
}

func isUntouched(s *client.Scene, id string, place client.Transform) bool {
	crate, exists := s.Objects[id]
	return exists && crate.Transform == place && s.Locks[id] == "" && s.Parent(id) == "" && len(s.Properties(id)) == 0
}
