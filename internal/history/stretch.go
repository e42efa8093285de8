package history

import (
	"slices"
	"sync/atomic"

	"github.com/mapweave/mapweave/internal/revert"
	"github.com/mapweave/mapweave/internal/state"
)

// A stretch is full at any of these. They bound what a page or a time has to read.
var (
	stretchLines          = 1024
	stretchEdits   uint64 = 8192
	stretchRecords        = 16384
)

// stretch is part of the index. It does not change, and has its contents only until it is saved.
type stretch struct {
	summary
	lines *lines
	steps steps
	stale atomic.Bool
}

// steps is each user's edits in a stretch, the newest first.
type steps map[string]revert.Steps

type lines struct {
	Parts []part // by End
	Open  []part // the lines that may go on
}

// builder grows the newest stretch.
type builder struct {
	summary
	parts []part
	steps steps
	notes *notebook
}

// after returns the builder of the stretch that follows a position.
func after(position uint64, notes *notebook) *builder {
	return &builder{summary: summary{From: position, To: position}, notes: notes}
}

// add takes an event that has been applied to s.
func (b *builder) add(e *state.Event, s *state.State) {
	if b.To == b.From {
		b.FirstAt, b.Earliest, b.Latest = e.At, e.At, e.At
	}
	b.To, b.LastAt, b.Earliest, b.Latest = e.Seq, e.At, min(b.Earliest, e.At), max(b.Latest, e.At)
	b.Weight += uint64(b.notes.add(e, s))
	b.Full = e.Last() && (len(b.parts)+len(b.notes.changed) >= stretchLines || b.Weight >= stretchEdits || b.To-b.From >= uint64(stretchRecords))
}

func (b *builder) finish() *stretch {
	parts, made := b.notes.takeChanged()
	s := &stretch{summary: b.summary, lines: &lines{Parts: slices.Concat(b.parts, parts), Open: b.notes.openParts()}, steps: steps{}}
	for i, p := range slices.Backward(parts) {
		s.steps[p.User] = append(s.steps[p.User], made[i]...)
	}
	for user, earlier := range b.steps {
		s.steps[user] = append(s.steps[user], earlier...)
	}
	words := map[word]struct{}{}
	s.Continued = nil
	for i := range s.lines.Parts {
		p := &s.lines.Parts[i]
		if addWords(words, p); p.Begin <= s.From && !slices.Contains(s.Continued, p.Begin) {
			s.Continued = append(s.Continued, p.Begin)
		}
	}
	s.Words = newBloom(words)
	return s
}
