package journal

import (
	"errors"
	"sync/atomic"
	"time"
)

// AwayAfter is how long the store may leave a call unanswered before new edits are refused.
const AwayAfter = 2 * time.Second

var errSilent = errors.New("the store does not answer")

// Channel is a kind of call to the store that is made one at a time, and repeated until it succeeds.
type Channel int

// The channels. They fail apart: a full disk stops appends alone, and heartbeats notice an outage when nobody edits.
const (
	Appends Channel = iota
	Heartbeats
)

// Health says whether the store is away. The zero value is ready for use.
type Health struct {
	waiting [2]atomic.Pointer[wait]
}

type wait struct {
	since time.Time
	err   error
}

// Watch makes the call, and counts the time from its start until the channel next succeeds.
func (h *Health) Watch(channel Channel, call func() error) error {
	current := h.waiting[channel].Load()
	if current == nil {
		current = &wait{since: time.Now(), err: errSilent}
		h.waiting[channel].Store(current)
	}
	err := call()
	if err == nil {
		h.waiting[channel].Store(nil)
	} else {
		h.waiting[channel].Store(&wait{since: current.since, err: err})
	}
	return err
}

// Trouble returns the cause if the store has been away for AwayAfter, else nil.
func (h *Health) Trouble(now time.Time) error {
	for i := range h.waiting {
		if current := h.waiting[i].Load(); current != nil && now.Sub(current.since) >= AwayAfter {
			return current.err
		}
	}
	return nil
}
