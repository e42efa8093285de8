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
	// By Begin, the end of the last stretch of each line that is in several.
	newest := map[uint64]uint64{}
	var candidates []*stretch
	for _, s := range slices.Backward(v.stretches) {
		if s.From+1 < before && filter.mayPick(&s.summary) {
			candidates = append(candidates, s)
		}
		for _, begin := range s.Continued {
			newest[begin] = max(newest[begin], s.To)
		}
	}
	err = readAhead(ctx, candidates, v.linesOf, func(s *stretch, read *lines) bool {
		seen := map[uint64]bool{}
		for i := len(read.Parts) - 1; i >= 0; i-- {
			p := &read.Parts[i]
			replaced := seen[p.Begin] || newest[p.Begin] > s.To
			if p.Begin != p.End {
				seen[p.Begin] = true
			}
			line, picked := filter.pick(p)
			if !picked || replaced || p.End >= before || p.End <= v.extent.Start {
				continue
			}
			if len(page.Lines) == limit {
				page.Next = p.End + 1
				return false
			}
			page.Lines = append(page.Lines, line)
		}
		return true
	})
	return page, err
}
