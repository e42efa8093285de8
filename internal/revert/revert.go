// Package revert works out how to take back one user's edits and keep everyone else's.
//
// It goes through the edits from the newest to the oldest, as undo would, and
// reverses whatever is still as the user left it.
package revert

import (
	"cmp"
	"maps"
	"math"
	"slices"

	"github.com/mapweave/mapweave/internal/state"
	"github.com/mapweave/mapweave/protocol"
	"github.com/mapweave/mapweave/scene"
)

// Reason says why some of a user's work on an object stays.
type Reason string

// The reasons.
const (
	ChangedSince Reason = "changed_since" // someone has changed the same thing since
	BuiltOn      Reason = "built_on"      // it is the parent of an object that stays
	ParentGone   Reason = "parent_gone"   // someone has deleted its earlier parent
	TooDeep      Reason = "too_deep"      // its earlier parent is now below it, or too far down
	TooLarge     Reason = "too_large"     // the earlier properties no longer fit
	OnlySaved    Reason = "only_saved"    // only the map server knows how it was
)

// Left is an object on which some of the user's work stays. The empty id is the map's properties.
type Left struct {
	Object, Asset string
	Reason        Reason
	LastBy        string // who changed it last
}

// Plan is the outcome. Both lists are sorted by id.
type Plan struct {
	Objects []*scene.Object // those that must change, as they are to be
	Left    []Left
}

// course follows one object back in time.
type course struct {
	now, wanted *scene.Object
	lastLive    *scene.Object // as it was when the revert came to delete it
	unhindered  *scene.Object // as it would be if every step were reversed; set with reason
	reason      Reason
}

// Work is what a user has done.
type Work struct {
	User  string
	Steps []Steps // the newest first
	Wiped []Steps // follows Steps: those that came before a MapInit by someone else
}

// Make plans the revert of the work, and of the drag that its user is in.
func Make(s *state.State, work Work) (Plan, error) {
	t := tree{now: make(map[string]*scene.Object, s.Scene.Known()+1), courses: map[string]*course{}}
	for _, o := range append(s.Shown(), s.Scene.Get("")) {
		t.now[o.ID] = o
	}
	var dragged Steps
	for _, id := range s.Locks.Selection(work.User) {
		if o := s.Scene.Get(id); o != nil {
			dragged = dragged.Append(scene.Edit{Before: o, After: t.now[id]})
		}
	}
	for i, some := range slices.Concat([]Steps{dragged}, work.Steps, work.Wiped) {
		if err := some.each(func(s *step) { t.course(s.Done.Object).reverse(s, i > len(work.Steps)) }); err != nil {
			return Plan{}, err
		}
	}
	t.mend()
	var plan Plan
	for _, id := range slices.Sorted(maps.Keys(t.courses)) {
		c := t.courses[id]
		if c.fitProperties(); !scene.Same(c.now, c.wanted) {
			plan.Objects = append(plan.Objects, c.wanted)
		}
		if c.reason == OnlySaved || c.reason != "" && !scene.Same(c.wanted, c.unhindered) {
			asset := cmp.Or(c.wanted.Asset, c.unhindered.Asset)
			plan.Left = append(plan.Left, Left{id, asset, c.reason, c.now.LastChange().User})
		}
	}
	return plan, nil
}

func (c *course) reverse(s *step, wiped bool) {
	if !s.Reversible {
		c.hinder(OnlySaved)
		return
	}
	undo, some, all := s.standing(c.wanted, wiped)
	if !all {
		c.hinder(ChangedSince)
	}
	if c.unhindered != nil && (c.unhindered.Live() || s.Undone.Kind != protocol.ChangeUpdate) {
		c.unhindered = scene.After(c.unhindered, &s.Undone, &scene.Stamp{})
	}
	switch {
	case some:
		if undo.Kind == protocol.ChangeDelete {
			c.lastLive = c.wanted
		}
		c.wanted = scene.After(c.wanted, &undo, &scene.Stamp{Seq: s.Deletion})
	case c.wanted.Deleted && c.wanted.Removed.Seq == 0:
		// A wipe has forgotten who deleted it, but it was not this user.
		c.wanted = scene.After(c.wanted, &protocol.Change{Kind: protocol.ChangeDelete}, &scene.Stamp{Seq: math.MaxUint64})
	}
}

func (c *course) hinder(why Reason) {
	c.reason, c.unhindered = why, cmp.Or(c.unhindered, c.wanted)
}

func (c *course) fitProperties() {
	if p := c.wanted.Properties; len(p) > protocol.MaxPropertyKeys || p.Bytes() > protocol.MaxPropertyBytes {
		c.hinder(TooLarge)
		c.wanted = c.wanted.At(c.wanted.Parent, c.wanted.Transform)
		c.wanted.Properties = c.now.Properties
	}
}
