package history

import (
	"cmp"
	"slices"
	"strings"
)

// Line is one step in a map's history: an edit, a whole drag or gesture, or a change of rights.
type Line struct {
	FirstSeq, Seq uint64
	At            int64
	User          string
	Action        string
	Object        string // the first of the objects, or the user whose rights changed
	Asset         string // what that object then was
	Label         string // as the user gave it to a batch or a gesture, or the reason for a ban
	Objects       int
	Count         int // of changes and frames
}

// The actions that the code looks for. Actions lists the others too.
const (
	create   = "create"
	move     = "move"
	remove   = "delete"
	reparent = "reparent"
	set      = "set"
	mixed    = "edit"
	wipe     = "clear"

	addCreator    = "add-creator"
	removeCreator = "remove-creator"
)

// Actions is everything that a line can say was done.
var Actions = []string{
	create, move, remove, reparent, set, mixed, wipe, "undo", "redo", "restore", "import", "revert",
	addCreator, removeCreator, "hand-over", "role", "ban", "unban", "make-private", "make-public",
}

// part is a line as far as one stretch of the log has it. A later part with the same Begin replaces it.
// Its Object and Asset are filled in from Things as it is picked.
type part struct {
	Line
	// Begin and End are its own first and last record. FirstSeq and Seq take in their groups, which lines may share.
	Begin, End uint64

	Kinds     []string // the actions that make up a mixed edit
	Things    string   // each object and its asset, as thing writes them
	Open      opening
	StepBytes int // its share of its user's steps in the stretch
}

// opening says what may still extend a line.
type opening uint8

const (
	closed opening = iota
	inMoves
	inDrag
	inGesture
)

// Neither separator can stand in an id.
func thing(id, asset string) string { return "\n" + id + ";" + asset }

// asset returns what one of the line's objects then was.
func (p *part) asset(id string) (asset string, found bool) {
	_, rest, found := strings.Cut(p.Things, thing(id, ""))
	asset, _, _ = strings.Cut(rest, "\n")
	return asset, found
}

func (p *part) ids(yield func(string) bool) {
	for entry := range strings.SplitSeq(p.Things, "\n") {
		if id, _, ok := strings.Cut(entry, ";"); ok && !yield(id) {
			return
		}
	}
}

// Filter picks lines. Its zero value picks all.
type Filter struct {
	User, Object, Action string
	Since, Until         int64 // in Unix milliseconds, and both included
}

// mayPick is false if the stretch certainly has no such line.
func (f *Filter) mayPick(s *summary) bool {
	user, action, object := userWord.of(f.User), actionWord.of(f.Action), objectWord.of(f.Object)
	has := func(w word) bool { return w == 0 || bloom(s.Words).mayHave(w) }
	return f.during(s.Earliest, s.Latest) && has(user+action) && has(user+object) && has(action+object)
}

func (f *Filter) during(from, to int64) bool { return to >= f.Since && from <= cmp.Or(f.Until, from) }

// pick returns the line, told from the side of the object that was asked for.
func (f *Filter) pick(p *part) (Line, bool) {
	line := p.Line
	if f.User != "" && f.User != p.User || !f.during(p.At, p.At) || f.Action != "" && !p.does(f.Action) {
		return line, false
	}
	if f.Object == "" {
		if p.Things != "" && !slices.Contains(wholeMap, p.Action) {
			first, _, _ := strings.Cut(p.Things[1:], "\n")
			line.Object, line.Asset, _ = strings.Cut(first, ";")
		}
		return line, true
	}
	asset, found := p.asset(f.Object)
	line.Object, line.Asset = f.Object, asset
	return line, found
}

func (p *part) does(action string) bool {
	return p.Action == action || p.Action == mixed && slices.Contains(p.Kinds, action)
}
