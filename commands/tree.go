package commands

import (
	"slices"

	"github.com/mapweave/mapweave/protocol"
	"github.com/mapweave/mapweave/scene"
)

// treeCheck finds orphans, cycles and branches that are too deep among a draft's changes. It visits each object once.
type treeCheck struct {
	draft    *draft
	depths   map[string]int // of parents
	searched map[string]bool
}

func newTreeCheck(d *draft) *treeCheck {
	return &treeCheck{draft: d, depths: map[string]int{}, searched: map[string]bool{}}
}

// check returns the depth of an object that is live afterwards. A root's is one.
func (c *treeCheck) check(edit scene.Edit) (depth int, err error) {
	o := edit.After
	switch {
	case o.ID == "":
		return 0, nil
	case o.Deleted:
		if orphans := c.draft.childrenOf(o.ID); len(orphans) > 0 {
			return 0, ErrDeleted.about(o.ID)
		}
		return 0, nil
	case o.Parent == "":
		return 1, nil
	}
	if depth, err = c.depthOf(o); err != nil {
		return 0, err
	}
	if edit.Before == nil || edit.Before.Parent != o.Parent {
		return depth, c.searchBelow(o.ID, depth)
	}
	return depth, nil
}

func (c *treeCheck) depthOf(o *scene.Object) (int, error) {
	if depth, known := c.depths[o.Parent]; known {
		return depth + 1, nil
	}
	above, err := ancestorsUnder(c.draft, o.ID, o.Parent)
	c.depths[o.Parent] = above
	return above + 1, err
}

func (c *treeCheck) searchBelow(id string, depth int) error {
	if c.searched[id] {
		return nil
	}
	c.searched[id] = true
	for _, child := range c.draft.childrenOf(id) {
		if depth >= protocol.MaxDepth {
			return ErrTooDeep.about(child)
		}
		if err := c.searchBelow(child, depth+1); err != nil {
			return err
		}
	}
	return nil
}

// ancestorsUnder counts the ancestors that an object has under the parent, if it can stand there.
func ancestorsUnder(d *draft, id, parentID string) (int, error) {
	switch parent := d.get(parentID); {
	case parent == nil:
		return 0, ErrUnknownObject.about(parentID)
	case parent.Deleted:
		return 0, ErrDeleted.about(parentID)
	case parent.External():
		return 0, errSavedObject.about(parentID)
	}
	above := append([]string{parentID}, scene.Ancestors(d.get, parentID)...)
	switch {
	case slices.Contains(above, id):
		return 0, ErrCycle.about(id)
	case len(above) < protocol.MaxDepth:
		return len(above), nil
	case slices.Contains(above[:len(above)-1], above[len(above)-1]):
		return 0, ErrCycle.about(above[len(above)-1])
	}
	return 0, ErrTooDeep.about(id)
}
