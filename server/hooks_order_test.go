package server_test

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/mapweave/mapweave/hook"
	"github.com/mapweave/mapweave/protocol"
)

// slowly agrees after a while.
func slowly[T any](d time.Duration) func(context.Context, T) error {
	return func(context.Context, T) error {
		time.Sleep(d)
		return nil
	}
}

func (w *world) hasPlayers(count int) {
	w.Helper()
	if players, _ := w.server.Players(w.Context(), mapID); len(players) != count {
		w.Errorf("the players are %+v, and not %d", players, count)
	}
}

// dragFrame is sent as it is, where a client's own drag would wait for its selection, and drop the one before.
func dragFrame(drag uint32, x float32) *protocol.Drag {
	return &protocol.Drag{Number: drag, Translation: protocol.Vector{X: x}}
}

func TestTheEditHookSeesADragFromWhereTheLastOneEnded(t *testing.T) {
	simulateHooks(t, hook.Hooks{Edit: nothingBelowZero}, func(w *world) {
		ann, ctx := w.binary("ann"), w.Context()
		w.answers(ann, "", ann.Create(ctx, "1", crateAt(10)), ann.SetSelection(ctx, "1"), ann.Send(ctx, dragFrame(1, -9)))
		w.answers(ann, "denied", ann.Send(ctx, dragFrame(2, -9)))
	})
}

func TestAFrameThatGaveWayToARefusedOneIsDone(t *testing.T) {
	slowZone := func(ctx context.Context, edit hook.Edit) error {
		time.Sleep(time.Second)
		return nothingBelowZero(ctx, edit)
	}
	simulateHooks(t, hook.Hooks{Edit: slowZone}, func(w *world) {
		ann, ctx := w.binary("ann"), w.Context()
		w.must(ann.Create(ctx, "1", crateAt(10)), ann.SetSelection(ctx, "1"), ann.Send(ctx, dragFrame(1, -1)), ann.Send(ctx, dragFrame(1, -20)))
		ctx, cancel := context.WithTimeout(ctx, time.Minute)
		defer cancel()
		if err := ann.Wait(ctx); err == nil || errors.Is(err, context.DeadlineExceeded) {
			w.Errorf("the answer is %v", err)
		}
	})
}

func TestEveryJoinThatSeatsHasPassedTheHook(t *testing.T) {
	polite := func(_ context.Context, join hook.Join) error {
		if time.Sleep(10 * time.Millisecond); join.Nickname == "rude" {
			return errors.New("choose another name")
		}
		return nil
	}
	simulateHooks(t, hook.Hooks{Join: polite}, func(w *world) {
		ann, bo, cy := w.join("ann"), w.join("bo"), w.dial("cy")
		bo.send("PlayerLeave")
		bo.send("PlayerJoin", "rude", mapID)
		cy.send("PlayerJoin", "cy", mapID)
		cy.send("PlayerJoin", "rude", mapID)
		w.pass(moment)
		if heard := fmt.Sprint(ann.heard()); strings.Contains(heard, "rude") {
			w.Errorf("ann heard %s", heard)
		}
		w.hasPlayers(2)
	})
}

func TestAPlayerWhoGoesWhileTheJoinHookRunsGetsNoSeat(t *testing.T) {
	simulateHooks(t, hook.Hooks{Join: slowly[hook.Join](time.Second)}, func(w *world) {
		ann, bo := w.attachHolder(1), w.attach()
		ann.Binary([]byte{0}) // an empty frame ends a connection
		bo.Text([]byte("PlayerJoin$bo;1;Bo;" + mapID))
		w.pass(moment)
		bo.Close()
		w.pass(time.Minute)
		w.hasPlayers(0)
	})
}

func TestEditsOutliveTheirWebSocketWhileTheHookRuns(t *testing.T) {
	simulateHooks(t, hook.Hooks{Edit: slowly[hook.Edit](time.Second)}, func(w *world) {
		ann := w.attach()
		ann.Text([]byte("PlayerJoin$ann;1;Ann;" + mapID))
		ann.Text([]byte("AssetCreate$ann;2;" + strings.Join(placing(1, 0), ";")))
		w.pass(moment)
		ann.Close()
		w.pass(5 * time.Second)
		if w.hasPlayers(0); len(w.truth().xs) != 1 {
			w.Error("the edit is lost")
		}
	})
}

func TestABinaryClientOutwaitsASlowJoinHook(t *testing.T) {
	simulateHooks(t, hook.Hooks{Join: slowly[hook.Join](1900 * time.Millisecond)}, func(w *world) {
		w.binary("ann")
		w.hasPlayers(1)
	})
}

func TestCommandsBehindADeniedReconnectAreNotCarriedOut(t *testing.T) {
	var joins atomic.Int32
	once := func(context.Context, hook.Join) error {
		if time.Sleep(10 * time.Millisecond); joins.Add(1) > 1 {
			return errors.New("not again")
		}
		return nil
	}
	simulateHooks(t, hook.Hooks{Join: once}, func(w *world) {
		w.furnish(2, 0)
		w.attachHolder(1)
		w.pass(moment)
		w.attach().Binary(append([]byte{protocol.Magic}, frames(
			&protocol.Connect{Version: protocol.Version, Client: 1, Attempt: 2},
			&protocol.PlayerJoin{Header: protocol.Header{User: "ann"}, Nickname: "ann", Map: mapID},
			&protocol.AssetDelete{Header: numbered(2), Object: "1"},
		)...))
		if w.pass(moment); joins.Load() != 2 || len(w.truth().xs) != 2 {
			w.Errorf("after %d joins the map is %v", joins.Load(), w.truth())
		}
	})
}

func TestAStopFinishesWhatWaitsForHooks(t *testing.T) {
	var heard atomic.Int32
	count := func(ctx context.Context, _ hook.Edit) {
		if time.Sleep(300 * time.Millisecond); ctx.Err() == nil {
			heard.Add(1)
		}
	}
	simulateHooks(t, hook.Hooks{Edit: slowly[hook.Edit](200 * time.Millisecond), Committed: count}, func(w *world) {
		ann := w.join("ann")
		for i := range 5 {
			ann.send("AssetCreate", placing(i, 0)...)
		}
		w.pass(moment)
		w.restart()
		if w.pass(time.Second); heard.Load() != 5 || len(w.truth().xs) != 5 {
			w.Errorf("of 5 edits, %d were made and %d heard", len(w.truth().xs), heard.Load())
		}
		ann.hasTheScene()
	})
}

func TestWhatWaitsForAHookIsBounded(t *testing.T) {
	simulateHooks(t, hook.Hooks{Edit: slowly[hook.Edit](time.Second)}, func(w *world) {
		ann := w.attachHolder(1)
		large := []protocol.Change{{Object: "1", Properties: []protocol.Property{{Key: "k", Value: strings.Repeat("1", 1<<20)}}}}
		ann.Binary(frames(&protocol.Batch{Header: numbered(2), Changes: []protocol.Change{{Properties: []protocol.Property{{Key: "k", Value: "1"}}}}}))
		for i := range uint64(40) {
			ann.Binary(frames(&protocol.Batch{Header: numbered(3 + i), Changes: large}))
			w.pass(10 * time.Millisecond)
		}
		if !strings.Contains(string(ann.received()), "overloaded") {
			w.Error("40 MB were taken while the hook ran")
		}
		w.pass(time.Second)
	})
}
