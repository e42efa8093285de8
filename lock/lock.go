// Package lock records who holds which objects of a tree, and since when.
package lock

import (
	"cmp"
	"maps"
	"slices"
)

// Lock is one user's hold on one object, and so on its subtree.
type Lock struct {
	Object  string
	User    string
	Touched int64 // when the holder last selected or edited, in Unix milliseconds
}

// Table gives each object at most one holder. It also knows who holds something
// below each object, so that no check has to search a subtree.
type Table struct {
	holds      map[string]hold
	selections map[string]*selection
	below      map[string]map[string]int // by object, then user: how many of its descendants they hold
}

type hold struct {
	user      string
	ancestors []string
}

type selection struct {
	objects map[string]struct{}
	touched int64
}

// NewTable returns a table without locks.
func NewTable() *Table {
	return &Table{holds: map[string]hold{}, selections: map[string]*selection{}, below: map[string]map[string]int{}}
}

// Take adds an object with these ancestors to the user's selection, in place of any earlier lock on it.
func (t *Table) Take(taken Lock, ancestors []string) {
	t.Release(t.Holder(taken.Object), taken.Object)
	own := t.selections[taken.User]
	if own == nil {
		own = &selection{objects: map[string]struct{}{}}
		t.selections[taken.User] = own
	}
	own.objects[taken.Object], own.touched = struct{}{}, taken.Touched
	t.holds[taken.Object] = hold{user: taken.User, ancestors: ancestors}
	for _, ancestor := range ancestors {
		if t.below[ancestor] == nil {
			t.below[ancestor] = map[string]int{}
		}
		t.below[ancestor][taken.User]++
	}
}

// Release frees the object, if the user holds it.
func (t *Table) Release(user, object string) {
	if !t.Holds(user, object) {
		return
	}
	for _, ancestor := range t.holds[object].ancestors {
		counts := t.below[ancestor]
		if counts[user]--; counts[user] == 0 {
			delete(counts, user)
		}
		if len(counts) == 0 {
			delete(t.below, ancestor)
		}
	}
	delete(t.holds, object)
	if delete(t.selections[user].objects, object); t.Count(user) == 0 {
		delete(t.selections, user)
	}
}

// Touch renews all of the user's locks.
func (t *Table) Touch(user string, at int64) {
	if own := t.selections[user]; own != nil {
		own.touched = at
	}
}

// Touched returns when the user's locks were last renewed.
func (t *Table) Touched(user string) int64 {
	if own := t.selections[user]; own != nil {
		return own.touched
	}
	return 0
}

// Holder returns who has selected this very object, or "".
func (t *Table) Holder(object string) string { return t.holds[object].user }

// Holds reports whether the user has selected this very object.
func (t *Table) Holds(user, object string) bool {
	held, ok := t.holds[object]
	return ok && held.user == user
}

// HoldersBelow returns, sorted, who holds a descendant of the object.
func (t *Table) HoldersBelow(object string) []string {
	if t.below[object] == nil {
		return nil
	}
	return slices.Sorted(maps.Keys(t.below[object]))
}

// Len counts the locks.
func (t *Table) Len() int { return len(t.holds) }

// Count returns the size of the user's selection.
func (t *Table) Count(user string) int {
	if own := t.selections[user]; own != nil {
		return len(own.objects)
	}
	return 0
}

// Selection returns the user's objects, sorted.
func (t *Table) Selection(user string) []string {
	if own := t.selections[user]; own != nil {
		return slices.Sorted(maps.Keys(own.objects))
	}
	return nil
}

// Holders returns the users who hold anything, the longest idle first.
func (t *Table) Holders() []string {
	return slices.SortedFunc(maps.Keys(t.selections), func(a, b string) int {
		return cmp.Or(cmp.Compare(t.Touched(a), t.Touched(b)), cmp.Compare(a, b))
	})
}

// All returns the locks, in the order of Holders and Selection.
func (t *Table) All() []Lock {
	locks := make([]Lock, 0, len(t.holds))
	for _, user := range t.Holders() {
		for _, object := range t.Selection(user) {
			locks = append(locks, Lock{Object: object, User: user, Touched: t.Touched(user)})
		}
	}
	return locks
}

// Clone returns an independent copy.
func (t *Table) Clone() *Table {
	c := NewTable()
	for object, held := range t.holds {
		c.Take(Lock{Object: object, User: held.user, Touched: t.Touched(held.user)}, held.ancestors)
	}
	return c
}
