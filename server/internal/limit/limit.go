// Package limit bounds how often something may happen. docs/operations.md lists the limits for operators.
package limit

import (
	"hash/maphash"
	"time"

	"golang.org/x/time/rate"
)

// Rate is a steady pace, and how far a burst may run ahead of it.
type Rate struct {
	PerSecond float64
	Burst     int
}

// Limiter returns a limiter that allows a whole burst.
func (r Rate) Limiter() *rate.Limiter { return rate.NewLimiter(rate.Limit(r.PerSecond), r.Burst) }

// Shared limits each of any number of keys, and their total, in fixed memory: keys that collide share a limiter.
type Shared[K comparable] struct {
	seed  maphash.Seed
	each  [1024]*rate.Limiter
	total *rate.Limiter
}

// NewShared returns limits that are safe for concurrent use.
func NewShared[K comparable](each, total Rate) *Shared[K] {
	l := &Shared[K]{seed: maphash.MakeSeed(), total: total.Limiter()}
	for i := range l.each {
		l.each[i] = each.Limiter()
	}
	return l
}

// Allow counts one event, unless that would pass a limit.
func (l *Shared[K]) Allow(key K, now time.Time) bool {
	return l.each[maphash.Comparable(l.seed, key)%uint64(len(l.each))].AllowN(now, 1) && l.total.AllowN(now, 1)
}
