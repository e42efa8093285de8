package server_test

import (
	"errors"
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/mapweave/mapweave/client"
)

func TestOneUserCannotFillTheServerWithMaps(t *testing.T) {
	simulate(t, nil, func(w *world) {
		vandal := w.dial("vandal")
		for i := range 3500 {
			vandal.send("PlayerJoin", "vandal", fmt.Sprint("made-up-", i))
			w.pass(time.Second / 3500)
		}
		if maps := w.server.Load().Maps; maps < 2 || maps > 101 {
			w.Errorf("%d maps are open", maps)
		}
		w.join("ann").do("AssetCreate", placing(1, 0)...)
		w.pass(5 * time.Second)
		vandal.do("PlayerJoin", "vandal", "another")
	})
}

func TestJoiningAndLeavingInALoopIsSlowedDown(t *testing.T) {
	simulate(t, nil, func(w *world) {
		ann, joins := w.join("ann"), 0
		start := time.Now()
		for range 400 {
			if vandal := w.dial("vandal"); vandal.try("PlayerJoin", "vandal", mapID) {
				joins++
				vandal.do("PlayerLeave")
			}
		}
		if most := 201 + int(time.Since(start).Seconds()); joins < 200 || joins > most {
			w.Errorf("%d joins were accepted, of at most %d", joins, most)
		}
		ann.do("AssetCreate", placing(1, 0)...)
	})
}

func TestWhatAUserLogsIsBoundedAcrossConnections(t *testing.T) {
	simulate(t, nil, func(w *world) {
		vandal, large := w.binary("vandal"), new(client.Batch)
		for i := range 60 {
			large.Create(fmt.Sprint(i), client.Object{Asset: "a", Type: "t"}).Set(fmt.Sprint(i), "k", strings.Repeat("x", 60_000))
		}
		w.must(vandal.Apply(w.Context(), large), vandal.Wait(w.Context()))
		var err error
		rounds := 0
		for ; err == nil && rounds < 100; rounds++ {
			err = errors.Join(vandal.Undo(w.Context()), vandal.Redo(w.Context()), vandal.Wait(w.Context()))
		}
		if refusal, _ := errors.AsType[*client.Refusal](err); refusal == nil || refusal.Code != "rate_limited" || rounds < 60 {
			w.Fatalf("after %d rounds: %v", rounds, err)
		}
		w.must(vandal.Close())
		again := w.join("vandal")
		again.isRefused("AssetCreate", placing(100, 0)...)
		w.pass(2 * time.Minute)
		again.do("AssetCreate", placing(100, 0)...)
	})
}
