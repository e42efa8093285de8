// Package lock records who holds which object, and since when.
package lock

import (
	"cmp"
	"maps"
	"slices"
)

// Lock is one user's hold on one object.
type Lock struct {
	Object  string
	User    string
	Touched int64 // when the holder last selected or moved it, in Unix milliseconds
}

// Table gives each object at most one holder, and each user at most one object.
type Table struct {
	byObject map[string]Lock
	byUser   map[string]string
}

// NewTable returns a table without locks.
func NewTable() *Table {
	return &Table{byObject: map[string]Lock{}, byUser: map[string]string{}}
}

// On returns the object's lock.
func (t *Table) On(object string) (Lock, bool) {
	held, ok := t.byObject[object]
	return held, ok
}

// HeldBy returns the user's lock.
func (t *Table) HeldBy(user string) (Lock, bool) {
	object, ok := t.byUser[user]
	if !ok {
		return Lock{}, false
	}
	return t.On(object)
}

// Holds reports whether the user holds the object.
func (t *Table) Holds(user, object string) bool {
	held, ok := t.byObject[object]
	return ok && held.User == user
}

// Take sets the lock, in place of the object's and the user's earlier ones.
func (t *Table) Take(taken Lock) {
	if old, ok := t.On(taken.Object); ok {
		t.Release(old.User, old.Object)
	}
	if old, ok := t.HeldBy(taken.User); ok {
		t.Release(old.User, old.Object)
	}
	t.byObject[taken.Object] = taken
	t.byUser[taken.User] = taken.Object
}

// Touch renews the lock, if the user holds it.
func (t *Table) Touch(user, object string, at int64) {
	if t.Holds(user, object) {
		t.byObject[object] = Lock{Object: object, User: user, Touched: at}
	}
}

// Release frees the object, if the user holds it.
func (t *Table) Release(user, object string) {
	if t.Holds(user, object) {
		delete(t.byObject, object)
		delete(t.byUser, user)
	}
}

// All returns the locks, the longest untouched first.
func (t *Table) All() []Lock {
	return slices.SortedFunc(maps.Values(t.byObject), func(a, b Lock) int {
		return cmp.Or(cmp.Compare(a.Touched, b.Touched), cmp.Compare(a.Object, b.Object))
	})
}

// Clone returns an independent copy.
func (t *Table) Clone() *Table {
	return &Table{byObject: maps.Clone(t.byObject), byUser: maps.Clone(t.byUser)}
}
