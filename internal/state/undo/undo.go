// Package undo keeps each user's steps on one map, within a budget of bytes.
// It is part of the fold of a log, so nothing in it depends on settings or on chance.
package undo

import "github.com/mapweave/mapweave/scene"

const (
	// MaxStepBytes is the most that one edit may add. A longer gesture becomes several steps.
	MaxStepBytes = 32 << 20
	maxBytes     = 64 << 20
	maxSteps     = 100
	// userOverhead is the memory of a user without steps.
	userOverhead = 512
)

// History is the steps of all users.
type History struct {
	users  map[string]*stacks
	bytes  int
	budget int
}

// New returns a history without steps.
func New() *History { return &History{users: map[string]*stacks{}, budget: maxBytes} }

// Bytes is about the history's memory, and at least the bytes that it takes in a snapshot.
func (h *History) Bytes() int { return h.bytes + userOverhead*len(h.users) }

// change keeps the count of bytes, and forgets a user of whom nothing is left to know.
func (h *History) change(user string, do func(*stacks)) {
	s := h.users[user]
	if s == nil {
		s = &stacks{}
		h.users[user] = s
	}
	h.bytes -= s.size()
	do(s)
	h.bytes += s.size()
	if s.size() == 0 && !s.gesture && !s.open.exists() {
		delete(h.users, user)
	}
}

// Record makes the edit a new step, or part of the open one.
func (h *History) Record(user string, at int64, edit Edit) {
	h.change(user, func(s *stacks) {
		s.record(edit)
		s.usedAt = at
	})
	if h.bytes > h.budget && !edit.More {
		h.trim()
	}
}

// trim takes from whoever has most, so that one user's huge steps do not cost the others theirs.
// It frees more than it must, since finding that user takes a search.
func (h *History) trim() {
	for h.bytes > h.budget-h.budget/8 {
		largest, most := "", -1
		for user, s := range h.users {
			if size := s.size(); size > most || size == most && user < largest {
				largest, most = user, size
			}
		}
		h.change(largest, (*stacks).dropOne)
	}
}

// Begin makes one step of the user's edits until End, or until an Undo or a Redo.
func (h *History) Begin(user, label string, at int64) {
	h.change(user, func(s *stacks) {
		s.close()
		s.gesture, s.label, s.usedAt = true, label, at
	})
}

// End closes the user's open step.
func (h *History) End(user string) {
	if h.users[user] != nil {
		h.change(user, (*stacks).endGesture)
	}
}

// EndMoves closes a step of AssetMoves, but not a gesture.
func (h *History) EndMoves(user string) {
	if s := h.users[user]; s != nil && !s.gesture {
		h.End(user)
	}
}

// Next returns the step that an Undo (Back) or a Redo (Forward) would retrace,
// once edits that are not yet recorded have been.
func (h *History) Next(user string, direction Direction, pending []scene.Edit) (Step, bool) {
	s := h.users[user]
	if s == nil {
		s = &stacks{}
	}
	if len(pending) > 0 {
		s = s.clone()
		s.record(Edit{Objects: pending})
	}
	return s.next(direction)
}

// Retrace moves the next step to the other stack or, without keep, drops it.
func (h *History) Retrace(user string, direction Direction, keep bool, at int64) {
	h.change(user, func(s *stacks) {
		s.retrace(direction, keep)
		s.usedAt = at
	})
}

// Forget drops the steps of users who have not edited since the time.
func (h *History) Forget(before int64) {
	for user, s := range h.users {
		if s.usedAt < before {
			h.change(user, func(s *stacks) { *s = stacks{} })
		}
	}
}

// Clone returns an independent copy.
func (h *History) Clone() *History {
	c := &History{users: make(map[string]*stacks, len(h.users)), bytes: h.bytes, budget: h.budget}
	for user, s := range h.users {
		c.users[user] = s.clone()
	}
	return c
}
