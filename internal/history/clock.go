package history

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/mapweave/mapweave/internal/journal"
	"github.com/mapweave/mapweave/store"
)

var (
	// ErrNoMoment means that the history has no such moment, or cannot tell which is meant.
	ErrNoMoment = errors.New("the map's history has no such moment")
	// ErrBeforeMap is the ErrNoMoment of a time before the map was made.
	ErrBeforeMap = fmt.Errorf("%w", ErrNoMoment)
)

// leeway, in milliseconds, is how far another machine's clock may be ahead of ours.
const leeway = 60_000

type stamp struct {
	seq uint64
	at  int64
}

// crossing finds where a log's stamps pass a time. After a wrong clock they do so
// more than once, and the place that counts is the one whose stamp is nearest.
type crossing struct {
	time        int64
	first, last stamp
	found       bool
	best, next  stamp // on either side of the place; next is zero at the log's end
}

func (c *crossing) add(s stamp) {
	if c.last.seq == 0 {
		c.first = s
	} else if s.at > c.time {
		c.consider(s)
	}
	c.last = s
}

func (c *crossing) consider(next stamp) {
	if c.last.seq != 0 && c.last.at <= c.time && (!c.found || c.last.at >= c.best.at) {
		c.found, c.best, c.next = true, c.last, next
	}
}

// early reports whether the time precedes the log. A stamp of a clock that was behind does not make the log older.
func (c *crossing) early() bool {
	return !c.found || c.time < c.first.at && c.first.at <= c.last.at
}

func formatTime(at int64) string { return time.UnixMilli(at).UTC().Format(time.RFC3339) }

// position returns where the log stood at the end of a Unix millisecond.
func (v *view) position(ctx context.Context, at, now int64) (uint64, error) {
	c, err := v.cross(ctx, at)
	switch {
	case err != nil:
		return 0, err
	case at > now+leeway:
		return 0, fmt.Errorf("%w: %s is yet to come", ErrNoMoment, formatTime(at))
	case c.early() && v.pruned():
		return 0, fmt.Errorf("%w: it begins at %s", journal.ErrPruned, formatTime(c.first.at))
	case c.early():
		return 0, fmt.Errorf("%w: it begins at %s", ErrBeforeMap, formatTime(c.first.at))
	case c.next.at > now+leeway:
		return 0, fmt.Errorf("%w: the server's clock was wrong after position %d, so name the moment by its position", ErrNoMoment, c.best.seq)
	}
	return c.best.seq, nil
}

func (v *view) pruned() bool { return v.extent.Start > v.extent.Deleted }

func (v *view) cross(ctx context.Context, at int64) (*crossing, error) {
	c := &crossing{time: at}
	if first, err := v.firstTime(ctx); err != nil {
		return nil, err
	} else if v.pruned() && (first == 0 || at < first) {
		start, err := v.store.Snapshot(ctx, v.mapID, v.extent.Start, journal.Now.At)
		if err != nil {
			return nil, err
		}
		if start != nil {
			c.add(stamp{start.Seq, start.At})
		}
	}
	for _, s := range v.stretches {
		if s.From >= v.extent.Start && (at < s.Earliest || at >= s.Latest) {
			c.add(stamp{s.From + 1, s.FirstAt})
			c.add(stamp{s.To, s.LastAt})
		} else if err := v.store.Scan(ctx, v.mapID, s.From, s.To, func(r store.Record) error {
			c.add(stamp{r.Seq, r.At})
			return nil
		}); err != nil {
			return nil, err
		}
	}
	c.consider(stamp{})
	return c, nil
}
