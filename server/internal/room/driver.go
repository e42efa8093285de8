package room

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/mapweave/mapweave/commands"
	"github.com/mapweave/mapweave/internal/journal"
	"github.com/mapweave/mapweave/internal/state"
	"github.com/mapweave/mapweave/server/internal/cluster"
	"github.com/mapweave/mapweave/server/internal/random"
	"github.com/mapweave/mapweave/server/internal/replica"
	"github.com/mapweave/mapweave/server/internal/tasks"
	"github.com/mapweave/mapweave/store"
)

// retryPause spaces the attempts to read a gap.
const retryPause = 200 * time.Millisecond

// driver does a replica's I/O beside the room, so that avatars keep moving, and brings the results back.
type driver struct {
	*replica.Replica
	*Services
	clock *Clock
	post  func(func())
	err   error // the replica is of no more use
}

// openDriver finds the map's owner, and loads the map.
func openDriver(r *Room, here bool, known uint64) (*driver, error) {
	ctx, cancel := r.WhileStoreAnswers()
	defer cancel()
	won, err := elect(ctx, r.Services, r.Map, here, known)
	if errors.Is(err, journal.ErrDeleted) {
		return nil, commands.ErrNoMap
	} else if err != nil {
		return nil, err
	}
	var view *state.State
	if won.Taken != nil {
		view = won.Taken.State.Clone()
	} else {
		loaded, err := r.Opener.Follow(ctx, r.Map)
		if err != nil {
			return nil, err
		}
		if view = loaded.State; loaded.DeletedAfter(known) {
			return nil, commands.ErrNoMap
		}
	}
	r.Clock.Now = time.Now()
	cfg := replica.Config{Map: r.Map, Node: r.Node, ID: random.ID(), Rules: r.Rules, Announce: r.Roster.announce}
	d := &driver{Replica: replica.New(cfg, view, r.Clock.Now), Services: r.Services, clock: &r.Clock, post: r.Post}
	d.Elected(won, r.Clock.Now)
	return d, nil
}

var errElsewhere = errors.New("another server on this database has the map open")

// elect finds the map's owner, and takes the log if that is this node.
func elect(ctx context.Context, s *Services, mapID string, here bool, known uint64) (replica.Election, error) {
	node, err := s.Leases.Claim(ctx, mapID, here)
	if err == nil && node != s.Node && s.alone() {
		err = fmt.Errorf("%w: %s", errElsewhere, node)
	}
	if err != nil {
		return replica.Election{}, err
	}
	won := replica.Election{Node: node}
	if node != s.Node {
		return won, nil
	}
	if err := tasks.Catch(func() error {
		loaded, writer, err := s.Opener.Take(ctx, mapID, known)
		won.Taken = &replica.Taken{State: loaded.State, Writer: writer, Snapshot: loaded.Snapshot, Bytes: loaded.Bytes}
		return err
	}); err != nil {
		// Another node may do better. A lone server keeps the lease, by which its next start finds the players.
		if !s.alone() {
			s.Leases.Release(ctx, mapID)
		}
		return replica.Election{}, err
	}
	return won, nil
}

// work starts what the replica needs done.
func (d *driver) work() {
	w := d.Work(d.clock.Now, d.StoreAway(d.clock.Now))
	if w.Err != nil {
		d.err = w.Err
		return
	}
	if w.Append != nil {
		d.append(w.Append)
	}
	if w.Forward != nil {
		d.Others.Send(cluster.Node(d.Owner()), w.Forward)
	}
	for _, outcome := range w.Outcomes {
		d.Others.Send(cluster.Map(d.Map), outcome)
	}
	if encode := w.Snapshot; encode != nil {
		d.Tasks.Go(func() { d.saveSnapshot(d.Tasks.Life, encode) })
	}
	if w.Elect {
		d.elect()
	}
	if w.Read != nil {
		d.fill(*w.Read)
	}
	d.clock.WakeAt(w.Due)
}

func (d *driver) append(run *store.Run) {
	d.Writer.Submit(*run, func(err error) {
		d.post(func() {
			switch {
			case err == nil:
				d.Committed(run)
			case errors.Is(err, journal.ErrFenced):
				d.Tally.Log.Warn("another server has written to the map", "map", d.Map)
				d.Fenced(run, d.clock.Now)
			default:
				d.err = err
			}
		})
	})
}

// beside runs a job on another goroutine, and then passes its result to the room's.
func beside[T any](d *driver, job func(context.Context) (T, error), then func(T, error)) {
	d.Tasks.Go(func() {
		ctx, cancel := d.WhileStoreAnswers()
		defer cancel()
		var result T
		err := tasks.Catch(func() (err error) {
			result, err = job(ctx)
			return err
		})
		d.post(func() { then(result, err) })
	})
}

func (d *driver) elect() {
	known := d.View().Seq
	beside(d, func(ctx context.Context) (replica.Election, error) { return elect(ctx, d.Services, d.Map, true, known) }, func(won replica.Election, err error) {
		if errors.Is(err, journal.ErrDeleted) {
			d.err = commands.ErrMapDeleted
		} else if errors.Is(err, errElsewhere) || isLasting(err) {
			d.err = err
		} else if err != nil {
			d.Tally.Log.Warn("cannot find the map's owner", "map", d.Map, "cause", err)
		}
		d.Elected(won, d.clock.Now)
	})
}

// checkLease is for an owner that is off the bus, and so would not hear that another node has taken the map.
func (d *driver) checkLease() {
	beside(d, func(ctx context.Context) (string, error) { return d.Leases.Claim(ctx, d.Map, true) }, func(node string, err error) {
		if err == nil && node != d.Node {
			d.Follow(node, d.clock.Now)
		}
	})
}

func (d *driver) fill(gap replica.Gap) {
	beside(d, func(ctx context.Context) (missed []*state.Event, err error) {
		_, err = journal.Read(ctx, d.Store, d.Map, gap.After, journal.AtSeq(gap.Until), func(e *state.Event) { missed = append(missed, e) })
		if err != nil || len(missed) == 0 {
			tasks.Sleep(d.Tasks.Life, retryPause)
		}
		return missed, err
	}, func(missed []*state.Event, err error) {
		if isLasting(err) {
			d.err = err
			return
		}
		if err != nil {
			d.Tally.Log.Warn("cannot read the records that this node has missed", "map", d.Map, "cause", err)
		}
		d.Filled(missed, d.clock.Now)
	})
}

// isLasting reports whether trying again would give the same error.
func isLasting(err error) bool {
	return errors.Is(err, journal.ErrPruned) || errors.Is(err, store.ErrDamaged) || errors.Is(err, state.ErrNewer) || errors.Is(err, tasks.ErrPanic)
}

func (d *driver) saveSnapshot(ctx context.Context, encode func() store.Snapshot) {
	if err := tasks.Catch(func() error { return d.Store.SaveSnapshot(ctx, d.Map, encode()) }); err != nil && ctx.Err() == nil {
		d.Tally.Log.Warn("cannot save a snapshot; the log still has everything", "map", d.Map, "cause", err)
	}
}

// unload gives up an empty map.
func (d *driver) unload() {
	if !d.Owns() {
		return
	}
	ctx, cancel := d.WhileStoreAnswers()
	defer cancel()
	if encode := d.LastSnapshot(); encode != nil {
		d.saveSnapshot(ctx, encode)
	}
	d.Leases.Release(ctx, d.Map)
}
