package load

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"github.com/mapweave/mapweave/client"
)

// Visitors and late joiners are ordinary clients with a goroutine each.

const (
	visitSteps = 10
	visitStep  = 100 * time.Millisecond
)

// visitors come and go beside the bots. Each is a new user, whom the server must forget again.
type visitors struct {
	wait      sync.WaitGroup
	present   atomic.Int64
	succeeded atomic.Uint64
}

func (v *visitors) send(ctx context.Context, r *run, number int) {
	mapID := r.seats[number%r.Maps].Map
	v.present.Add(1)
	v.wait.Go(func() {
		defer v.present.Add(-1)
		guest, err := r.dial(ctx, patience, mapID, fmt.Sprintf("guest%s-%d", mapID, number))
		if err != nil {
			return
		}
		for step := 0; step < visitSteps && err == nil; step++ {
			err = guest.Move(client.Vector{X: float32(step)}, client.Vector{})
			time.Sleep(visitStep)
		}
		if errors.Join(err, guest.Close()) == nil {
			v.succeeded.Add(1)
		}
	})
}

func (r *run) dial(ctx context.Context, limit time.Duration, mapID, user string) (*client.Client, error) {
	options, err := r.clientOptions(mapID, user)
	if err != nil {
		return nil, err
	}
	ctx, cancel := context.WithTimeout(ctx, limit)
	defer cancel()
	return client.Dial(ctx, options)
}

// checkScenes compares what a late joiner gets on each map with what each editor has.
func (r *run) checkScenes(ctx context.Context) error {
	if r.Editors == 0 {
		return nil
	}
	r.status = func() string { return "checking the scenes of late joiners" }
	for number, admin := range r.seats[:r.Maps] {
		late, err := r.joinLate(ctx, admin.Map)
		if err != nil {
			return fmt.Errorf("the late joiner: %w", err)
		}
		r.report.Objects += len(late)
		r.report.Scenes.Expected += uint64(r.Editors)
		for index := range r.Editors {
			editor := r.bots[r.seatNumber(number, index)]
			if id, differs := difference(late, editor.session.Scene().Objects); differs {
				r.report.SceneDifference = fmt.Sprintf("on map %s, object %s differs between %s and a late joiner", admin.Map, id, editor.User)
			} else {
				r.report.Scenes.Delivered++
			}
		}
	}
	return nil
}

// joinLate keeps the bots running while a newcomer fetches the scene.
func (r *run) joinLate(ctx context.Context, mapID string) (map[string]client.Object, error) {
	var objects map[string]client.Object
	result := make(chan error, 1)
	go func() {
		late, err := r.dial(ctx, 4*patience, mapID, "late"+mapID)
		if err == nil {
			objects = late.Scene().Objects
			err = late.Close()
		}
		result <- err
	}()
	if err := r.pumpUntil(ctx, 5*patience, func() bool { return len(result) > 0 }); err != nil {
		return nil, err
	}
	err := <-result
	return objects, err
}

func difference(a, b map[string]client.Object) (id string, differs bool) {
	for _, id := range slices.AppendSeq(slices.Collect(maps.Keys(a)), maps.Keys(b)) {
		if a[id] != b[id] {
			return id, true
		}
	}
	return "", false
}
