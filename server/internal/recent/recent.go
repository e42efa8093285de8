// Package recent remembers things for a while.
package recent

import "time"

// Map keeps each entry for at least its lifetime, and needs no timer or walk to forget. It is not safe for concurrent use.
type Map[K comparable, V any] struct {
	lifetime     time.Duration
	newer, older map[K]V
	since        time.Time // when newer was begun
}

// NewMap returns an empty map.
func NewMap[K comparable, V any](lifetime time.Duration) *Map[K, V] {
	return &Map[K, V]{lifetime: lifetime}
}

// Put adds or replaces an entry.
func (m *Map[K, V]) Put(key K, value V, now time.Time) {
	m.age(now)
	m.newer[key] = value
}

// Get returns an entry that has not been forgotten.
func (m *Map[K, V]) Get(key K, now time.Time) (value V, found bool) {
	m.age(now)
	if value, found = m.newer[key]; !found {
		value, found = m.older[key]
	}
	return value, found
}

func (m *Map[K, V]) age(now time.Time) {
	if age := now.Sub(m.since); age >= m.lifetime {
		if m.older = m.newer; age >= 2*m.lifetime {
			m.older = nil
		}
		m.newer, m.since = map[K]V{}, now
	}
}
