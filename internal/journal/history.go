package journal

import (
	"context"
	"slices"

	"github.com/mapweave/mapweave/internal/state"
	"github.com/mapweave/mapweave/protocol"
	"github.com/mapweave/mapweave/scene"
	"github.com/mapweave/mapweave/store"
)

const (
	firstChunk = 2_000
	// pageBudget bounds the records read for one page, which is then short if the log is all drags or joins.
	pageBudget = 100_000
)

// Entry is one line of a map's history. A drag or a restore is one entry of Count records.
type Entry struct {
	Seq, FirstSeq uint64
	At            int64
	User          string
	Action        string
	Object        string // or the user whom a creator change is about
	Count         int
}

// Page is part of a map's history, the newest entry first.
type Page struct {
	Entries     []Entry
	Next        uint64 // where the following page ends; zero if there is none
	First, Last int64  // the times of the oldest and the newest moment that can be restored
}

// History returns up to limit entries that precede a position, or the end if it is zero.
func History(ctx context.Context, from store.Store, mapID string, before uint64, limit int) (Page, error) {
	kept, err := findSpan(ctx, from, mapID)
	if err != nil {
		return Page{}, err
	}
	page := Page{First: kept.first.At, Last: kept.last.At}
	end := kept.last.Seq
	if before != 0 {
		end = min(end, before-1)
	}
	var entries []Entry
	start := end
	// Each round reads a longer stretch afresh, since entries form from their oldest record on.
	for size := uint64(firstChunk); start > kept.first.Seq && len(entries) <= limit && end-start < pageBudget; size *= 8 {
		start = max(kept.first.Seq, end-min(size, end))
		var list entryList
		if _, err := Read(ctx, from, mapID, start, AtSeq(end), list.add); err != nil {
			return Page{}, err
		}
		entries = list.entries
	}
	if len(entries) > limit {
		entries = entries[len(entries)-limit:]
		page.Next = entries[0].FirstSeq
	} else if start > kept.first.Seq {
		page.Next = start + 1
		if len(entries) > 0 {
			page.Next = min(page.Next, entries[0].FirstSeq)
		}
	}
	slices.Reverse(entries)
	page.Entries = entries
	return page, nil
}

type span struct{ first, last Moment }

// findSpan returns the stretch of the log that has no holes. Before it lie only pinned records.
func findSpan(ctx context.Context, from store.Store, mapID string) (span, error) {
	var kept span
	snapshot, err := from.Snapshot(ctx, mapID, Now.Seq, Now.At)
	if err != nil {
		return kept, err
	}
	if snapshot != nil {
		kept.last = Moment{snapshot.Seq, snapshot.At}
	}
	err = from.Scan(ctx, mapID, kept.last.Seq, Now.Seq, func(r store.Record) error {
		kept.last = Moment{r.Seq, r.At}
		return nil
	})
	if err != nil {
		return kept, err
	}
	// Pruning ends at a snapshot, and an import begins with one.
	kept.first = kept.last
	expected, found := uint64(1), false
	err = from.Scan(ctx, mapID, 0, kept.last.Seq, func(r store.Record) error {
		if !found || r.Seq != expected {
			kept.first, found = Moment{r.Seq - 1, r.At}, true
		}
		if expected = r.Seq + 1; !r.Pinned {
			return store.ErrStop
		}
		return nil
	})
	return kept, err
}

// entryList gathers records into entries.
type entryList struct {
	entries []Entry
	drags   map[string]int // by user: the entry that its next move extends
}

var causeActions = map[state.Cause]string{state.ByUndo: "undo", state.ByRedo: "redo", state.ByRestore: "restore", state.ByImport: "import"}

func (l *entryList) add(e *state.Event) {
	entry := Entry{Seq: e.Seq, FirstSeq: e.Seq - uint64(e.Part), At: e.At, User: e.User(), Count: 1}
	entry.Object, _ = scene.Target(e.Command)
	extends := -1
	switch m := e.Command.(type) {
	case *protocol.AssetCreate:
		entry.Action = "create"
	case *protocol.AssetMove:
		entry.Action = "move"
	case *protocol.AssetDelete:
		entry.Action = "delete"
	case *protocol.MapInit:
		entry.Action = "clear"
	case *protocol.ManagerEdit:
		entry.Action, entry.Object = "remove-creator", m.Target
		if m.Action == state.AddCreator {
			entry.Action = "add-creator"
		}
	}
	if e.Parts != 0 {
		entry.Seq = entry.FirstSeq + uint64(e.Parts) - 1
	}
	if e.Cause != state.ByPlayer {
		entry.Action, entry.User = causeActions[e.Cause], e.Causer
		if last := len(l.entries) - 1; last >= 0 && l.entries[last].FirstSeq == entry.FirstSeq {
			extends = last
		}
		if e.Bulk() {
			entry.Object = ""
		}
	}
	if drag, ok := l.drags[entry.User]; ok && entry.Action == "move" {
		extends = drag
	}
	switch {
	case extends >= 0:
		old := &l.entries[extends]
		old.Seq, old.At, old.Count = entry.Seq, entry.At, old.Count+1
		return
	case entry.Action == "move":
		if l.drags == nil {
			l.drags = map[string]int{}
		}
		l.drags[entry.User] = len(l.entries)
	default:
		delete(l.drags, entry.User)
	}
	if entry.Action != "" {
		l.entries = append(l.entries, entry)
	}
}
