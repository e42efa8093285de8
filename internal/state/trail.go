package state

import (
	"slices"

	"github.com/mapweave/mapweave/protocol"
	"github.com/mapweave/mapweave/scene"
)

// maxSteps is how far a user can undo.
const maxSteps = 100

// Direction picks one of a user's two stacks of steps.
type Direction int

// The directions.
const (
	Back Direction = iota
	Forward
)

// Step is one undoable change. Before is nil if only the map server knew the object.
type Step struct {
	Before, After *scene.Object
}

// trail is one user's undo history.
type trail struct {
	stacks   [2][]Step
	dragging bool // the next move extends the newest step
	at       int64
}

func (t *trail) clone() *trail {
	c := *t
	c.stacks = [2][]Step{slices.Clone(t.stacks[Back]), slices.Clone(t.stacks[Forward])}
	return &c
}

// NextStep returns the step that an Undo (Back) or a Redo (Forward) by the user would retrace.
func (s *State) NextStep(user string, direction Direction) (Step, bool) {
	t := s.trails[user]
	if t == nil || len(t.stacks[direction]) == 0 {
		return Step{}, false
	}
	return t.stacks[direction][len(t.stacks[direction])-1], true
}

func (s *State) remember(e *Event, step Step) {
	id := e.Command.ID()
	moves := id == protocol.IDAssetMove
	if moves && step.Before != nil && scene.Same(step.Before, step.After) {
		return
	}
	if id == protocol.IDAssetCreate {
		step.Before = scene.Gone(step.After.ID)
	}
	t := s.trails[e.User()]
	if t == nil {
		t = &trail{}
		s.trails[e.User()] = t
	}
	steps := t.stacks[Back]
	if last := len(steps) - 1; moves && t.dragging && steps[last].After.ID == step.After.ID {
		step.Before, steps = steps[last].Before, steps[:last]
	}
	// A drag that is back where it began is no step.
	t.dragging = moves && !scene.Same(step.Before, step.After)
	if t.dragging || !moves {
		steps = append(slices.Delete(steps, 0, max(0, len(steps)+1-maxSteps)), step)
	}
	t.stacks, t.at = [2][]Step{Back: steps}, e.At
}

func (s *State) endDrag(user string) {
	if t := s.trails[user]; t != nil {
		t.dragging = false
	}
}

// retrace moves a step to the other stack. A silent event drops it instead: it can no longer be taken.
func (s *State) retrace(e *Event, direction Direction) {
	step, ok := s.NextStep(e.User(), direction)
	if !ok {
		return
	}
	t := s.trails[e.User()]
	t.stacks[direction] = t.stacks[direction][:len(t.stacks[direction])-1]
	if !e.Silent {
		t.stacks[1-direction] = append(t.stacks[1-direction], step)
	}
	t.dragging, t.at = false, e.At
}
