package server_test

import (
	"bytes"
	"errors"
	"flag"
	"fmt"
	"maps"
	"math/rand/v2"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/mapweave/mapweave/client"
	"github.com/mapweave/mapweave/internal/admin"
	"github.com/mapweave/mapweave/internal/journal"
	"github.com/mapweave/mapweave/internal/mapmodel"
	"github.com/mapweave/mapweave/internal/state"
	"github.com/mapweave/mapweave/internal/testenv"
	"github.com/mapweave/mapweave/protocol"
	"github.com/mapweave/mapweave/scene"
)

var editingSeeds = flag.Uint64("editing.seeds", 2, "how many runs TestEditingThroughFaults makes")

// witnesses are objects that only ever change together, so a batch that is seen in part shows in them.
var witnesses = []string{"901", "902", "903"}

// workshop is editors of both protocols on three nodes.
type workshop struct {
	*clusterWorld
	random   *rand.Rand
	requests sync.Map // each batch as it was asked for, by its label
	batches  int
}

// craftsman is a binary client that checks its scene at every event.
type craftsman struct {
	*client.Client
	user   string
	editor mapmodel.Editor

	mu     sync.Mutex
	screen mapmodel.Screen // what its Asset events add up to
}

func TestEditingThroughFaults(t *testing.T) {
	t.Parallel()
	for seed := range *editingSeeds {
		t.Run(fmt.Sprint(seed), func(t *testing.T) {
			t.Parallel()
			simulateCluster(t, seed, func(cluster *clusterWorld) {
				w := &workshop{clusterWorld: cluster, random: rand.New(rand.NewPCG(seed, 3))}
				w.editTogether()
				w.undoAlone()
			})
		})
	}
}

func (w *workshop) newEditor(text bool) mapmodel.Editor {
	return mapmodel.Editor{Random: rand.New(rand.NewPCG(w.random.Uint64(), 0)), IDs: 14, Text: text}
}

func (w *workshop) hire(user string, node int) *craftsman {
	c := &craftsman{user: user, editor: w.newEditor(false), screen: mapmodel.Screen{}}
	var joined atomic.Bool
	c.Client = w.binary(user, node, func(o *client.Options) {
		o.OnEvent = func(event client.Event) {
			c.mu.Lock()
			defer c.mu.Unlock()
			if c.screen.Hear(event.Command); joined.Load() && !event.Derived {
				c.View(func(s *client.Scene) { w.checkWhole(user, s) })
			}
		}
	})
	joined.Store(true)
	return c
}

func (w *workshop) checkWhole(user string, s *client.Scene) {
	for _, id := range witnesses {
		if s.Objects[id] != s.Objects[witnesses[0]] || s.Properties(id).Get("n") != s.Properties("").Get("n") {
			w.Errorf("%s sees a part of a batch", user)
		}
	}
	for id := range s.Objects {
		if _, there := s.Objects[s.Parent(id)]; !there && s.Parent(id) != "" {
			w.Errorf("%s sees %s without its parent", user, id)
		}
	}
}

func (w *workshop) witnessBatch() *client.Batch {
	b, at := &client.Batch{}, client.Transform{Position: client.Vector{X: float32(w.batches)}}
	for _, id := range witnesses {
		if w.batches == 0 {
			b.Create(id, client.Object{Asset: "witness", Type: "prop"})
		}
		// The padding makes the batch span datagrams.
		b.Move(id, at).Set(id, "n", w.batches).Set(id, "padding", strings.Repeat(fmt.Sprint(w.batches%10), 600))
	}
	return b.Set("", "n", w.batches)
}

func (w *workshop) work(c *craftsman) {
	var command protocol.Command
	c.View(func(s *client.Scene) {
		command = c.editor.Next(s.Selection(c.user))
		if m, ok := command.(*protocol.AssetDelete); ok && s.Objects[m.Object].Asset == "" {
			command = &protocol.Deselect{} // as deleting an id that may never have existed cannot be undone
		}
	})
	if w.batches == 0 || c.editor.Random.IntN(15) == 0 {
		command = &protocol.Batch{Changes: w.witnessBatch().Changes}
	}
	if batch, ok := command.(*protocol.Batch); ok {
		w.batches++
		batch.Label = fmt.Sprint(w.batches)
		w.requests.Store(batch.Label, batch)
	}
	if err := c.Send(w.Context(), command); err != nil {
		w.Error(err)
	}
}

// throughFaults repeats the step while datagrams are lost, the owner is killed, and other things go wrong.
func (w *workshop) throughFaults(faults int, every time.Duration, step func()) {
	w.network.SetFaults(testenv.Faults{Loss: 0.1, Jitter: 20 * time.Millisecond})
	stop := meanwhile(every, step)
	time.Sleep(2 * time.Second)
	owner := w.owner()
	owner.kill()
	time.Sleep(5 * time.Second)
	owner.start()
	for range faults {
		time.Sleep(time.Duration(2000+w.random.IntN(4000)) * time.Millisecond)
		w.disturb(w.random)
	}
	time.Sleep(3 * time.Second)
	stop()
	w.network.SetFaults(testenv.Faults{})
	w.pass(30 * time.Second)
}

func (w *workshop) editTogether() {
	first := w.hire("first", 0)
	w.work(first)
	crew := []*craftsman{first}
	var typists, watchers []*textClient
	for i, n := range w.nodes {
		binary, text := fmt.Sprint("binary", i), fmt.Sprint("text", i)
		w.must(first.SetCreator(w.Context(), binary, true), first.SetCreator(w.Context(), text, true), first.SetCreator(w.Context(), "solo", true), first.Wait(w.Context()))
		crew, typists, watchers = append(crew, w.hire(binary, i)), append(typists, w.watch(text, n)), append(watchers, w.watch(fmt.Sprint("watcher", i), n))
	}
	typing, held, turn := w.newEditor(true), make([][]string, len(typists)), 0
	w.throughFaults(3, 40*time.Millisecond, func() {
		turn++
		w.work(crew[turn%len(crew)])
		if i := turn % 8; i < len(typists) {
			command := typing.Next(held[i])
			if m, ok := command.(*protocol.AssetSelect); ok {
				held[i] = []string{m.Object}
			}
			*command.Head() = protocol.Header{User: typists[i].user, Time: time.Now().UnixMilli()}
			_, _ = typists[i].conn.Write(command.AppendText(nil))
		}
	})

	want := w.modelOfTheLog()
	crew, watchers = append(crew, w.hire("late", 1)), append(watchers, w.watch("late text", w.nodes[2]))
	w.pass(5 * time.Second)
	w.check("the export", want.Shown().Compare(w.exported()))
	for _, c := range crew {
		s := c.Scene()
		c.mu.Lock()
		w.check(c.user, want.Shown().Compare(modelOfClient(&s)), want.Shown().CompareScreen(c.screen), c.Err())
		c.mu.Unlock()
		if other := first.Scene(); !maps.Equal(s.Objects, other.Objects) || !maps.Equal(s.Locks, other.Locks) {
			w.Errorf("%s differs in some bit or lock from the first client", c.user)
		}
	}
	for _, c := range watchers {
		screen := mapmodel.Screen{}
		for _, m := range c.heard() {
			if command, err := protocol.ParseText(strings.TrimSuffix(m.text, ";s")); err == nil {
				screen.Hear(command)
			}
		}
		w.check(c.user, want.Shown().CompareScreen(screen))
	}
	for _, c := range crew {
		w.check(c.user, c.Close())
	}
	for _, c := range typists {
		c.send("PlayerLeave")
	}
	w.pass(time.Second)
}

func (w *workshop) watch(user string, n *simulatedNode) *textClient {
	c := w.dialAt(user, n.address)
	c.do("PlayerJoin", "", mapID)
	c.send("MapReady")
	return c
}

func (w *workshop) check(what string, errs ...error) {
	w.Helper()
	if err := errors.Join(errs...); err != nil {
		w.Errorf("%s: %v", what, err)
	}
}

func (w *workshop) undoAlone() {
	solo, turns := w.hire("solo", 2), 0
	start := w.export()
	w.throughFaults(1, 200*time.Millisecond, func() {
		if turns++; turns < 100 { // which is as far as undo goes
			w.work(solo)
		}
	})
	_ = solo.Wait(w.Context()) // many were wrong
	if bytes.Equal(start, w.export()) {
		w.Fatal("the lone editor has changed nothing")
	}
	var err error
	for ; err == nil; err = solo.Wait(w.Context()) {
		w.must(solo.Undo(w.Context()))
	}
	if why, _ := errors.AsType[*client.Refusal](err); why == nil || why.Code != "nothing_to_undo" || !bytes.Equal(start, w.export()) {
		w.Errorf("undoing ends with %q, at\n%s\nand not at\n%s", err, w.export(), start)
	}
}

// export returns the scene file of the live objects.
func (w *workshop) export() []byte {
	now, err := w.server.SceneAt(w.Context(), mapID, journal.Now)
	w.must(err)
	live := admin.Scene{Properties: now.Properties}
	for _, o := range now.Objects {
		if o.Live() {
			live.Objects = append(live.Objects, o)
		}
	}
	var file bytes.Buffer
	w.must(admin.WriteScene(&file, admin.SceneHead{}, live))
	return file.Bytes()
}

func (w *workshop) exported() mapmodel.Scene {
	read, err := admin.ReadScene(bytes.NewReader(w.export()), w.config.MaxObjects)
	w.must(err)
	return mapmodel.SceneOf(read.Objects, read.Properties)
}

func modelOfClient(s *client.Scene) mapmodel.Scene {
	var objects []*scene.Object
	for id, o := range s.Objects {
		model := scene.Model{Asset: o.Asset, Type: o.Type, MeshCollider: o.MeshCollider, Rigidbody: o.Rigidbody}
		objects = append(objects, &scene.Object{ID: id, Model: model, Parent: s.Parent(id), Transform: scene.Transform(s.Local(id)), Properties: s.Properties(id)})
	}
	return mapmodel.SceneOf(objects, s.Properties(""))
}

// modelOfTheLog gives the model each request in the order of the log. It must accept them all, and come to the same results.
func (w *workshop) modelOfTheLog() *mapmodel.Map {
	model, folded, counts := mapmodel.NewMap(), state.New(), map[string]int{}
	_, err := journal.Read(w.Context(), w.store, mapID, 0, journal.Now, func(e *state.Event) {
		folded.Apply(e)
		command, kind := e.Command, e.Command.Spec().Name
		if batch, ok := command.(*protocol.Batch); ok {
			switch asked, _ := w.requests.Load(batch.Label); {
			case batch.Drop:
				command, kind = &protocol.Drop{Cancel: len(e.Edits()) == 0}, "Drop"
			case asked == nil || e.Cause != state.ByPlayer:
				command = &protocol.Undo{} // or another that the model does not know
			default:
				command = asked.(protocol.Command)
			}
		}
		if counts[kind]++; e.Branch != 0 {
			counts["owner"]++
		}
		if e.Silent || kind == "PlayerJoin" || kind == "ManagerEdit" {
			return
		}
		if accepted, known := model.Do(e.User(), command, nil); !known {
			model.Adopt(mapmodel.SceneOf(folded.Scene.Objects(), folded.Scene.Properties()), folded.Locks.All(), folded.Drags())
		} else if !accepted {
			w.Fatalf("record %d should have been refused: %+v", e.Seq, command)
		}
		if err := errors.Join(model.Shown().Compare(mapmodel.SceneOf(folded.Shown(), folded.Scene.Properties())), model.CompareLocks(folded.Locks.All())); err != nil {
			w.Fatalf("after record %d, %+v: %v", e.Seq, command, err)
		}
	})
	w.must(err)
	for _, kind := range []string{"owner", "Batch", "Drop", "Drag", "Select", "Undo", "AssetMove"} {
		if counts[kind] < 2 {
			w.Errorf("the log has too little of %s: %v", kind, counts)
		}
	}
	return model
}
