package undo

import (
	"slices"

	"github.com/mapweave/mapweave/scene"
)

// Direction picks one of a user's two stacks of steps.
type Direction int

// The directions.
const (
	Back Direction = iota
	Forward
)

// Edit is what one event did in a user's name.
type Edit struct {
	Objects []scene.Edit
	Label   string
	Move    bool // an AssetMove, which joins earlier moves of its object
	More    bool // the rest of it follows
}

// stacks is one user's steps.
type stacks struct {
	closed      [2][]Packed
	closedBytes int
	open        openStep // the newest step back

	gesture bool
	label   string // the gesture's
	moving  string // the object whose moves the open step consists of
	more    bool
	usedAt  int64
}

func (s *stacks) size() int { return s.closedBytes + s.open.bytes }

func (s *stacks) record(edit Edit) {
	moving := ""
	if edit.Move {
		moving = edit.Objects[0].After.ID
	}
	if joins := s.gesture && s.open.bytes < MaxStepBytes || s.more || moving != "" && moving == s.moving; !joins {
		s.close()
	}
	first := !s.open.exists()
	if s.open.add(edit.Objects) {
		s.drop(Forward, len(s.closed[Forward]))
	}
	if first && len(s.open.Forth) > 0 {
		if s.open.Label = edit.Label; s.label != "" {
			s.open.Label = s.label
		}
	}
	if s.moving, s.more = moving, edit.More; !s.gesture && !s.more && moving == "" {
		s.close()
	}
}

func (s *stacks) close() {
	if step, counts := s.open.net(); counts {
		s.push(Back, step.pack())
	}
	s.open, s.moving = openStep{}, ""
}

func (s *stacks) endGesture() {
	s.close()
	s.gesture, s.label = false, ""
}

func (s *stacks) push(direction Direction, step Packed) {
	s.drop(direction, max(0, len(s.closed[direction])+1-maxSteps))
	s.closed[direction] = append(s.closed[direction], step)
	s.closedBytes += step.size()
}

// drop forgets the steps that are the furthest from the present.
func (s *stacks) drop(direction Direction, count int) {
	for _, step := range s.closed[direction][:count] {
		s.closedBytes -= step.size()
	}
	clear(s.closed[direction][:count])
	s.closed[direction] = s.closed[direction][count:]
}

func (s *stacks) dropOne() {
	if len(s.closed[Back]) == 0 {
		s.close()
	}
	for direction, steps := range s.closed {
		if len(steps) > 0 {
			s.drop(Direction(direction), 1)
			return
		}
	}
}

func (s *stacks) next(direction Direction) (Step, bool) {
	open := s.open.clone()
	if step, counts := open.net(); counts && direction == Back {
		return step, true
	}
	steps := s.closed[direction]
	if len(steps) == 0 {
		return Step{}, false
	}
	return steps[len(steps)-1].unpack(), true
}

func (s *stacks) retrace(direction Direction, keep bool) {
	s.endGesture()
	last := len(s.closed[direction]) - 1
	if last < 0 {
		return
	}
	step := s.closed[direction][last]
	s.closed[direction], s.closedBytes = slices.Delete(s.closed[direction], last, last+1), s.closedBytes-step.size()
	if keep {
		s.push(1-direction, step)
	}
}

func (s *stacks) clone() *stacks {
	c := *s
	c.closed, c.open = [2][]Packed{slices.Clone(s.closed[Back]), slices.Clone(s.closed[Forward])}, s.open.clone()
	return &c
}
