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
	for _, s := range slices.Backward(v.stretches) {
		if s.To <= g.after && !slices.ContainsFunc(g.begun, func(begin uint64) bool { return begin <= s.To }) {
			break
		}
		mayWipe := wipes.mayPick(&s.summary)
		if !mayWipe && !theirs.mayPick(&s.summary) {
			continue
		}
		steps, err := v.stepsOf(ctx, s)
		if err != nil {
			return g.Work, err
		}
		// Most stretches count whole, and their lines need not be read.
		if !mayWipe && s.From >= g.after && !slices.ContainsFunc(s.Continued, func(begin uint64) bool { return begin <= g.after }) {
			g.add(steps[user])
			continue
		}
		lines, err := v.linesOf(ctx, s)
		if err != nil {
			return g.Work, err
		}
		g.sift(lines.Parts, steps[user])
	}
	return g.Work, nil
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
