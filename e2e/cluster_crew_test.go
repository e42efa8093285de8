package e2e

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"github.com/mapweave/mapweave/client"
	"github.com/mapweave/mapweave/internal/journal"
	"github.com/mapweave/mapweave/internal/state"
	"github.com/mapweave/mapweave/internal/testenv"
	"github.com/mapweave/mapweave/protocol"
)

const crewMap = "7"

// crew edits one map from every node: binary clients that fight over a few
// objects and place new ones, and text clients that each hold a lock and watch.
type crew struct {
	*rig
	editors  []*editor
	watchers []*testenv.TextClient
	stop     func()
	serial   atomic.Int64 // makes every edit unique
}

type editor struct {
	*client.Client
	user string

	mu       sync.Mutex
	placed   []string  // ids that it asked to create
	heard    []string  // edits, as editKey
	lastOwn  time.Time // when one of its creates last came back
	worstGap time.Duration
}

func editKey(command protocol.Command) string {
	switch m := command.(type) {
	case *protocol.AssetCreate:
		return "create " + m.Object
	case *protocol.AssetMove:
		return fmt.Sprint("move ", m.Object, " ", m.Position.X)
	}
	return ""
}

func startCrew(r *rig) *crew {
	c := &crew{rig: r}
	for i, node := range r.nodes {
		c.watchers = append(c.watchers, node.joined(fmt.Sprint("watcher", i), crewMap))
	}
	for i, watcher := range c.watchers {
		c.watchers[0].Do("ManagerEdit", watcher.User, "Add")
		c.watchers[0].Do("ManagerEdit", fmt.Sprint("editor", i), "Add")
		c.watchers[0].Do("AssetCreate", placing(fmt.Sprint(i), "0/0/0")...)
		c.watchers[0].Do("AssetCreate", placing(fmt.Sprint(10+i), "0/0/0")...)
		watcher.Do("AssetSelect", fmt.Sprint(10+i))
	}
	ctx, cancel := context.WithCancel(r.t.Context())
	var working sync.WaitGroup
	for i := range r.nodes {
		e := &editor{user: fmt.Sprint("editor", i)}
		var err error
		e.Client, err = client.Dial(ctx, client.Options{
			StayOnNode: true,
			Addresses:  []string{r.nodes[i].Addr(), r.nodes[(i+1)%3].Addr(), r.nodes[(i+2)%3].Addr()},
			User:       e.user, Map: crewMap, OnEvent: e.hear,
		})
		noError(r.t, err)
		r.t.Cleanup(func() { _ = e.Close() })
		c.editors = append(c.editors, e)
		working.Go(func() { c.edit(ctx, e, rand.New(rand.NewPCG(1, uint64(i)))) })
	}
	c.stop = func() { cancel(); working.Wait() }
	r.t.Cleanup(c.stop)
	c.awaitProgress(0, 1, 2)
	return c
}

func (c *crew) edit(ctx context.Context, e *editor, random *rand.Rand) {
	for ctx.Err() == nil {
		fresh, shared := fmt.Sprint(100+c.serial.Add(1)), fmt.Sprint(random.IntN(3))
		if e.Create(ctx, fresh, client.Object{Asset: "chair", Type: "prop", MeshCollider: true, Rigidbody: true}) == nil {
			e.mu.Lock()
			e.placed = append(e.placed, fresh)
			e.mu.Unlock()
		}
		err := e.Select(ctx, shared)
		for range 3 {
			time.Sleep(10 * time.Millisecond)
			err = errors.Join(err, e.MoveObject(ctx, shared, client.Transform{Position: client.Vector{X: float32(c.serial.Add(1))}}))
		}
		if err = errors.Join(err, e.Deselect(ctx, shared)); err != nil && ctx.Err() == nil {
			c.t.Errorf("%s: %v", e.user, err)
			return
		}
	}
}

func (e *editor) hear(event client.Event) {
	if event.Kind != client.Applied || editKey(event.Command) == "" {
		return
	}
	e.mu.Lock()
	defer e.mu.Unlock()
	e.heard = append(e.heard, editKey(event.Command))
	if event.Command.Head().User == e.user && event.Command.ID() == protocol.IDAssetCreate {
		if !e.lastOwn.IsZero() {
			e.worstGap = max(e.worstGap, time.Since(e.lastOwn))
		}
		e.lastOwn = time.Now()
	}
}

// awaitProgress waits until these editors have each had a create accepted that they asked for from now on.
func (c *crew) awaitProgress(editors ...int) {
	c.t.Helper()
	since := c.serial.Load() + 100
	for _, i := range editors {
		e := c.editors[i]
		testenv.Eventually(c.t, e.user+" edits", func() bool {
			e.mu.Lock()
			defer e.mu.Unlock()
			return slices.ContainsFunc(e.placed, func(id string) bool {
				var n int64
				_, _ = fmt.Sscan(id, &n)
				return n > since && slices.Contains(e.heard, "create "+id)
			})
		})
	}
}

// finish holds everyone against the log. The watchers named are those whose nodes lived throughout.
func (c *crew) finish(survivors ...int) {
	c.t.Helper()
	c.awaitProgress(0, 1, 2)
	c.stop()
	ctx, cancel := context.WithTimeout(c.t.Context(), testenv.Patience)
	defer cancel()
	for _, e := range c.editors {
		if err := e.Wait(ctx); err != nil && !errors.As(err, new(*client.Refusal)) {
			c.t.Fatalf("%s: %v", e.user, err)
		}
	}
	logged, final := c.readLog()
	want := map[string]float32{}
	for _, o := range final.Scene.Objects() {
		want[o.ID] = o.Position.X
	}
	for _, e := range c.editors {
		testenv.Eventually(c.t, e.user+" has the log's scene", func() bool {
			return maps.EqualFunc(e.Scene().Objects, want, func(o client.Object, x float32) bool { return o.Position.X == x })
		})
		e.mu.Lock()
		for _, edit := range e.heard {
			if !logged[edit] {
				c.t.Errorf("%s heard of %s, which is not in the log", e.user, edit)
			}
		}
		c.t.Logf("%s waited at most %v for an edit", e.user, e.worstGap.Round(time.Millisecond))
		e.mu.Unlock()
	}
	for _, i := range survivors {
		c.checkWatcher(c.watchers[i], logged, want)
		if !final.Locks.Holds(c.watchers[i].User, fmt.Sprint(10+i)) {
			c.t.Errorf("%s has lost its lock", c.watchers[i].User)
		}
	}
}

func (c *crew) readLog() (edits map[string]bool, final *state.State) {
	edits, final = map[string]bool{}, state.New()
	_, err := journal.Read(c.t.Context(), c.store, crewMap, 0, journal.Now, func(e *state.Event) {
		if m, ok := e.Command.(*protocol.AssetSelect); ok {
			if holder := final.Locks.Holder(m.Object); holder != "" && holder != m.User {
				c.t.Errorf("record %d gives object %s a second holder", e.Seq, m.Object)
			}
		}
		if key := editKey(e.Command); key != "" && edits[key] {
			c.t.Errorf("record %d repeats %s", e.Seq, key)
		}
		edits[editKey(e.Command)] = true
		final.Apply(e)
	})
	noError(c.t, err)
	return edits, final
}

// checkWatcher follows all that a text client has been sent, which must end in the log's scene.
func (c *crew) checkWatcher(watcher *testenv.TextClient, logged map[string]bool, want map[string]float32) {
	c.t.Helper()
	seen, heard, read := newPicture(), map[string]bool{}, 0
	testenv.Eventually(c.t, watcher.User+" has the log's scene", func() bool {
		for _, text := range watcher.Received()[read:] {
			read++
			m := splitMessage(text)
			if holder := seen.holders[slices.Concat(m.args, []string{""})[0]]; m.command == "AssetSelect" && holder != "" && holder != m.user {
				c.t.Fatalf("%s hears %s while %s holds the object", watcher.User, text, holder)
			}
			if command, err := protocol.ParseText(m.String()); err == nil && editKey(command) != "" {
				if key := editKey(command); heard[key] || logged[key] != (m.status == "s") {
					c.t.Fatalf("%s hears %s; heard before: %t, logged: %t", watcher.User, text, heard[key], logged[key])
				}
				heard[editKey(command)] = true
			}
			if m.status == "s" {
				seen.apply(m)
			}
		}
		return maps.EqualFunc(seen.positions, want, func(position string, x float32) bool { return position == fmt.Sprintf("%v/0/0", x) })
	})
}
