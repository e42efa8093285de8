package load

import (
	"context"
	"errors"
	"fmt"
	"runtime"
	"time"
)

// quietAfter is how long deliveries must have stopped before the missing ones count as lost.
const quietAfter = time.Second

// activity is a schedule and what to do at each turn.
type activity struct {
	*Schedule
	act func(now time.Time, sender, round int)
}

// play takes every turn as close to its time as this process can.
func (r *run) play(ctx context.Context, activities ...activity) error {
	for {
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
		// Even when it cannot catch up, the load must read now and then.
		if now.Before(due) || now.After(r.tickAt) {
			if err := r.pump(ctx, due); err != nil {
				return err
			}
		}
	}
}

func (r *run) walking(start time.Time, duration time.Duration, counted bool) activity {
	return activity{NewSchedule(start, len(r.seats), r.Hz, duration), func(now time.Time, sender, round int) {
		seat := r.seats[sender]
		mark := Mark{Mover: uint32(seat.Index), Stamp: stamp(now)}
		if counted {
			mark.Count = uint32(round)
			r.report.AvatarMoves.Expected += uint64(r.Players - 1)
		}
		seat.bot.Move(now, seat.walk(round), mark.rotation())
	}}
}

func (r *run) warmUp(ctx context.Context) error {
	r.status = func() string { return "warming up" }
	for _, seat := range r.seats {
		seat.startCounting()
	}
	runtime.GC() // now rather than on the clock
	return r.play(ctx, r.walking(time.Now(), r.Warmup, false))
}

func (r *run) measure(ctx context.Context) error {
	for _, b := range r.bots {
		b.watching = make([]watch, r.Editors)
	}
	r.lateness, r.poller.drops = Histogram{}, 0
	r.notify(true)
	start := time.Now()
	r.status = func() string {
		r.summarize()
		return fmt.Sprintf("%.0f of %.0f s: %d moves delivered, p99 %s", time.Since(start).Seconds(), r.Duration.Seconds(),
			r.report.Moves.Delivered, millis(r.report.Latency.P99))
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

	err := r.play(ctx, r.walking(start, r.Duration, true), dragging, visiting)
	if err == nil {
		err = r.drain(ctx, start.Add(r.Duration), crowd)
	}
	r.notify(false)
	crowd.wait.Wait()
	r.report.Visits = Delivery{Expected: uint64(visiting.Rounds()), Delivered: crowd.succeeded.Load()}
	r.summarize()
	return err
}

// drain reads on until everything has arrived, or nothing has for a while.
func (r *run) drain(ctx context.Context, end time.Time, crowd *visitors) error {
	var arrived uint64
	var checkAt, arrivedAt time.Time
	err := r.pumpUntil(ctx, time.Until(end)+2*patience, func() bool {
		now := time.Now()
		if now.Before(checkAt) || now.Before(end) {
			return false
		}
		checkAt = now.Add(tickEvery)
		r.summarize()
		moves, edits, last := r.report.Moves, r.report.Edits, r.report.LastMoves
		if total := moves.Delivered + edits.Delivered + last.Delivered; total != arrived || arrivedAt.IsZero() {
			arrived, arrivedAt = total, now
		}
		complete := arrived == moves.Expected+edits.Expected+last.Expected
		return (complete || now.Sub(arrivedAt) > quietAfter) && r.editorsIdle() && crowd.present.Load() == 0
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
