package undo

import (
	"maps"
	"slices"
)

// Saved is one user's part of a snapshot.
type Saved struct {
	User         string
	UsedAt       int64
	Undos, Redos []Packed // the furthest from the present first
	Open         bool     // further edits may join the last of Undos
	Gesture      bool
	Label        string
	Moving       string
}

// Save returns all users' steps, sorted by user. Later changes leave them alone.
func (h *History) Save() []Saved {
	all := make([]Saved, 0, len(h.users))
	for _, user := range slices.Sorted(maps.Keys(h.users)) {
		s := h.users[user]
		saved := Saved{
			User: user, UsedAt: s.usedAt, Undos: slices.Clone(s.closed[Back]), Redos: slices.Clone(s.closed[Forward]),
			Open: s.open.exists(), Gesture: s.gesture, Label: s.label, Moving: s.moving,
		}
		if saved.Open {
			saved.Undos = append(saved.Undos, s.open.pack())
		}
		all = append(all, saved)
	}
	return all
}

// Load is the inverse of Save, for one user.
func (h *History) Load(saved Saved) {
	h.change(saved.User, func(s *stacks) {
		*s = stacks{usedAt: saved.UsedAt, gesture: saved.Gesture, label: saved.Label, moving: saved.Moving}
		if last := len(saved.Undos) - 1; saved.Open && last >= 0 {
			s.open, saved.Undos = reopen(saved.Undos[last]), saved.Undos[:last]
		}
		for direction, steps := range [][]Packed{Back: saved.Undos, Forward: saved.Redos} {
			for _, step := range steps {
				s.push(Direction(direction), step)
			}
		}
	})
}
