package cluster

import (
	"sync"
	"time"

	"github.com/mapweave/mapweave/server/internal/tasks"
)

// Memory connects the nodes of one process. It blocks only on channels and timers, so it can run in simulated time.
type Memory struct {
	// Route decides each message's fate, one at a time. A message is never overtaken by a later one to the same listener.
	Route func(from, to string, bytes int) (delay time.Duration, lost bool)
	// Reachable says whether a node is on the bus at all.
	Reachable func(node string) bool

	mu        sync.Mutex
	listeners map[Topic][]*listener
}

type listener struct {
	node    string
	bell    tasks.Bell
	queue   []delayed // guarded by the Memory's mutex
	stopped bool
}

type delayed struct {
	message []byte
	due     time.Time
}

// Bus returns one node's connection.
func (m *Memory) Bus(node string) Bus { return memoryBus{m, node} }

type memoryBus struct {
	*Memory
	node string
}

func (b memoryBus) Connected() bool { return b.Reachable(b.node) }

func (b memoryBus) Send(to Topic, message []byte) {
	b.mu.Lock()
	defer b.mu.Unlock()
	for _, l := range b.listeners[to] {
		if l.stopped || l.node == b.node || !b.Connected() || !b.Reachable(l.node) {
			continue
		}
		if delay, lost := b.Route(b.node, l.node, len(message)); !lost {
			l.queue = append(l.queue, delayed{message, time.Now().Add(delay)})
			l.bell.Ring()
		}
	}
}

func (b memoryBus) Listen(topic Topic, receive func([]byte)) (stop func()) {
	l := &listener{node: b.node, bell: tasks.NewBell()}
	b.mu.Lock()
	defer b.mu.Unlock()
	if b.listeners == nil {
		b.listeners = map[Topic][]*listener{}
	}
	b.listeners[topic] = append(b.listeners[topic], l)
	life := tasks.NewGroup()
	go func() {
		for range l.bell {
			b.mu.Lock()
			queue := l.queue
			l.queue = nil
			b.mu.Unlock()
			for _, d := range queue {
				if tasks.Sleep(life.Life, time.Until(d.due)) {
					receive(d.message)
				}
			}
		}
	}()
	return func() {
		life.End()
		b.mu.Lock()
		defer b.mu.Unlock()
		l.stopped = true
		close(l.bell)
	}
}
