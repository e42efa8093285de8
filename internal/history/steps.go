package history

import (
	"context"
	"slices"

	"github.com/mapweave/mapweave/internal/revert"
)

// gatherer collects a user's steps in the lines that end after a position, from the newest stretch back.
type gatherer struct {
	revert.Work
	start, after uint64
	begun        []uint64 // the lines that count although they began earlier, by Begin
	wiped        bool     // someone else's MapInit has been passed
}

func (v *view) workOf(ctx context.Context, user string, after uint64) (revert.Work, error) {
	g := gatherer{Work: revert.Work{User: user}, start: v.extent.Start, after: max(after, v.extent.Start)}
	theirs, wipes := Filter{User: user}, Filter{Action: wipe}
	var candidates []*stretch
	oldest := g.after + 1
	for _, s := range slices.Backward(v.stretches) {
		if s.To < oldest {
			break
		}
		if s.To > g.after && len(s.Continued) > 0 {
			oldest = min(oldest, slices.Min(s.Continued))
		}
		if wipes.mayPick(&s.summary) || theirs.mayPick(&s.summary) {
			candidates = append(candidates, s)
		}
	}
	type contents struct {
		steps revert.Steps
		lines *lines
	}
	err := readAhead(ctx, candidates, func(ctx context.Context, s *stretch) (read contents, err error) {
		all, err := v.stepsOf(ctx, s)
		read.steps = slices.Clone(all[user])
		// Most stretches count whole, and their lines need not be read.
		begunEarlier := func(begin uint64) bool { return begin <= g.after }
		if err == nil && (wipes.mayPick(&s.summary) || s.From < g.after || slices.ContainsFunc(s.Continued, begunEarlier)) {
			read.lines, err = v.linesOf(ctx, s)
		}
		return read, err
	}, func(_ *stretch, read contents) bool {
		if read.lines == nil {
			g.add(read.steps)
		} else {
			g.sift(read.lines.Parts, read.steps)
		}
		return true
	})
	return g.Work, err
}

func (g *gatherer) sift(parts []part, steps revert.Steps) {
	for _, p := range slices.Backward(parts) {
		if p.User != g.User {
			g.wiped = g.wiped || p.Action == wipe
			continue
		}
		if p.End > g.after && p.Begin <= g.after {
			g.begun = append(g.begun, p.Begin)
		}
		if p.End > g.after || p.End > g.start && slices.Contains(g.begun, p.Begin) {
			g.add(steps[:p.StepBytes])
		}
		steps = steps[p.StepBytes:]
	}
}

func (g *gatherer) add(steps revert.Steps) {
	if g.wiped {
		g.Wiped = append(g.Wiped, steps)
	} else {
		g.Steps = append(g.Steps, steps)
	}
}
