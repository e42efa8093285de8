package history

import (
	"context"
	"slices"
)

// Page is part of a map's history, the newest line first.
type Page struct {
	Lines       []Line
	Next        uint64 // the following page has the lines before this position; zero if there are none
	First, Last int64  // the times of the oldest and the newest record
}

func (v *view) page(ctx context.Context, filter Filter, before uint64, limit int) (page Page, err error) {
	if page.First, err = v.firstTime(ctx); err != nil || len(v.stretches) == 0 {
		return page, err
	}
	page.Last = v.stretches[len(v.stretches)-1].LastAt
	goesOn := map[uint64]bool{} // the lines that have a later part, by Begin
	for _, s := range slices.Backward(v.stretches) {
		if s.From+1 < before && filter.mayPick(&s.summary) {
			lines, err := v.linesOf(ctx, s)
			if err != nil {
				return Page{}, err
			}
			for i := len(lines.Parts) - 1; i >= 0; i-- {
				p := &lines.Parts[i]
				replaced := goesOn[p.Begin]
				if p.Begin != p.End {
					goesOn[p.Begin] = true
				}
				line, picked := filter.pick(p)
				if !picked || replaced || p.End >= before || p.End <= v.extent.Start {
					continue
				}
				if len(page.Lines) == limit {
					page.Next = p.End + 1
					return page, nil
				}
				page.Lines = append(page.Lines, line)
			}
		}
		for _, first := range s.Continued {
			goesOn[first] = true
		}
	}
	return page, nil
}
