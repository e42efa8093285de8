package load

import (
	"context"
	"errors"
	"fmt"
	"runtime"
	"time"
)

const (
	// quietAfter is how long deliveries must have stopped before the missing ones count as lost.
	// A server takes up to 2.4 s to send the exact poses of those who have stopped.
	quietAfter = 3 * time.Second
	// stoppedAfter is a little less than a server waits before it takes an avatar to have stopped.
	stoppedAfter = 300 * time.Millisecond
	// The wait for them grows with the crowd, as a budget pays for only so many exact poses a second.
	drainLimit, drainPerPlayer = 20 * time.Second, 20 * time.Millisecond
	// pairsPerLook bounds the work of sampling staleness, which is done lookHz times a second.
	pairsPerLook, lookHz = 10_000, 47
)

// activity is a schedule and what to do at each turn.
type activity struct {
	*Schedule
	act func(now time.Time, sender, round int)
}

// play takes every turn as close to its time as this process can.
func (r *run) play(ctx context.Context, activities ...activity) error {
	for readAt := (time.Time{}); ; {
		var next *activity
		for i := range activities {
			if a := &activities[i]; !a.Finished() && (next == nil || a.Due().Before(next.Due())) {
				next = a
			}
		}
		if next == nil {
			return nil
		}
		now, due := time.Now(), next.Due()
		if !now.Before(due) {
			r.lateness.Add(uint32(now.Sub(due).Microseconds()))
			sender, round := next.Take()
			next.act(now, sender, round)
		}
		// Even when it cannot catch up, the load must read about as much as it writes.
		if now.Before(due) || now.After(readAt) {
			if err := r.pump(ctx, due); err != nil {
				return err
			}
			readAt = time.Now().Add(100 * time.Microsecond)
		}
	}
}

func (r *run) walking(start time.Time, duration time.Duration) activity {
	return activity{NewSchedule(start, len(r.seats), r.Hz, duration), func(now time.Time, sender, _ int) { r.seats[sender].walk(now) }}
}

func (r *run) looking(start time.Time) activity {
	next := 0
	return activity{NewSchedule(start, 1, lookHz, r.Duration), func(now time.Time, _, _ int) {
		for range min(len(r.observers), max(1, pairsPerLook/(r.Players+Nearest*Nearest/4))) {
			r.observers[next%len(r.observers)].look(now.UnixMicro())
			next++
		}
	}}
}

func (r *run) warmUp(ctx context.Context) error {
	r.status = func() string { return "warming up" }
	runtime.GC() // now rather than on the clock
	return r.play(ctx, r.walking(time.Now(), r.Warmup))
}

func (r *run) measure(ctx context.Context) error {
	for _, b := range r.bots {
		b.watching = make([]watch, r.Editors)
	}
	for _, seat := range r.seats {
		r.seen.from = append(r.seen.from, seat.walker.newest)
	}
	r.seen.counting, r.lateness, r.poller.drops = true, Histogram{}, 0
	r.notify(true)
	bytes, start := meter(r.seats), time.Now()
	r.status = func() string {
		return fmt.Sprintf("%.0f of %.0f s: %d avatar moves observed, p99 %s", time.Since(start).Seconds(), r.Duration.Seconds(),
			r.seen.latency.Count(), millis(r.seen.latency.Quantile(0.99)))
	}
	dragging := activity{NewSchedule(start, len(r.editors()), r.DragHz, r.Duration), func(now time.Time, sender, _ int) {
		if r.Group > 0 {
			r.bots[sender].dragGroup(now)
		} else {
			r.bots[sender].drag(now)
		}
	}}
	r.dragRounds = dragging.Rounds()
	crowd := &visitors{}
	visiting := activity{NewSchedule(start, 1, r.Churn, r.Duration), func(_ time.Time, _, round int) { crowd.send(ctx, r, round) }}
	walking := r.walking(start, r.Duration)
	r.report.AvatarMoves.Expected = uint64(walking.Rounds() * len(r.observers) * (r.Players - 1))

	err := r.play(ctx, walking, dragging, visiting, r.looking(start))
	r.report.Bytes, r.report.OwnDrops = bytes(), r.poller.drops
	r.seen.until = time.Now().Add(stoppedAfter).UnixMicro()
	r.notify(false)
	if err == nil {
		r.status = func() string { return "waiting for the last moves" }
		err = r.drain(ctx, crowd)
	}
	crowd.wait.Wait()
	r.report.Visits = Delivery{Expected: uint64(visiting.Rounds()), Delivered: crowd.succeeded.Load()}
	r.summarize()
	return err
}

// drain reads on until everything has arrived, or nothing has for a while.
func (r *run) drain(ctx context.Context, crowd *visitors) error {
	var arrived uint64
	var checkAt, arrivedAt time.Time
	err := r.pumpUntil(ctx, drainLimit+time.Duration(r.Players)*drainPerPlayer, func() bool {
		now := time.Now()
		if now.Before(checkAt) {
			return false
		}
		checkAt = now.Add(5 * tickEvery)
		r.summarize()
		var all Delivery
		for _, d := range []Delivery{r.report.LastPoses, r.report.Edits, r.report.LastMoves} {
			all = Delivery{all.Expected + d.Expected, all.Delivered + d.Delivered}
		}
		if all.Delivered != arrived || arrivedAt.IsZero() {
			arrived, arrivedAt = all.Delivered, now
		}
		return (all.Share() == 1 || now.Sub(arrivedAt) > quietAfter) && r.editorsIdle() && crowd.present.Load() == 0
	})
	if errors.Is(err, errStalled) {
		return nil // the report shows what is missing
	}
	return err
}

func (r *run) notify(measuring bool) {
	if r.Measuring != nil {
		r.Measuring(measuring)
	}
}
