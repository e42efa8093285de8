package filestore

import (
	"slices"
	"sync"
)

// write is a call that waits for a commit.
type write struct {
	maps    []string
	prepare func(catalogue) ([]change, error)
	done    chan error
}

// queue is the writes that wait.
type queue struct {
	mu      sync.Mutex
	waiting []*write
}

func (q *queue) add(w *write) {
	q.mu.Lock()
	defer q.mu.Unlock()
	q.waiting = append(q.waiting, w)
}

// nextGroup takes one write for each map, as a write does not see the others of its commit.
func (q *queue) nextGroup() (group []*write) {
	q.mu.Lock()
	defer q.mu.Unlock()
	busy := map[string]bool{}
	q.waiting = slices.DeleteFunc(q.waiting, func(w *write) bool {
		free := !slices.ContainsFunc(w.maps, func(id string) bool { return busy[id] })
		for _, id := range w.maps {
			busy[id] = true
		}
		if free {
			group = append(group, w)
		}
		return free
	})
	return group
}
