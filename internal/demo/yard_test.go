package demo

import (
	"errors"
	"testing"

	"github.com/mapweave/mapweave/client"
	"github.com/mapweave/mapweave/internal/webtest"
)

func TestBotsTakeOnlyCratesThatVisitorsHaveLeftAlone(t *testing.T) {
	ann, err := client.Dial(t.Context(), client.Options{Addresses: []string{webtest.Start(t).UDP}, User: "ann", Map: Map})
	if err != nil {
		t.Fatal(err)
	}
	defer ann.Close()
	crate, y := piece("crate", 1, 1, 0, 1, 1), &yard{left: map[string]client.Transform{}}
	var batch client.Batch
	for _, id := range []string{"untouched", "moved", "held", "deleted", "grouped", "named"} {
		batch.Create(id, crate)
		y.put(id, crate.Transform)
	}
	batch.Create("placed", crate)
	batch.Move("moved", piece("crate", 2, 1, 0, 1, 1).Transform)
	batch.Delete("deleted")
	batch.SetParent("grouped", "placed")
	batch.Set("named", "name", "mine")
	if err := errors.Join(ann.Apply(t.Context(), &batch), ann.Select(t.Context(), "held"), ann.Wait(t.Context())); err != nil {
		t.Fatal(err)
	}
	scene := ann.Scene()
	for _, want := range []string{"untouched", ""} {
		if got, _, _ := y.take(&scene); got != want {
			t.Errorf("took %q, want %q", got, want)
		}
	}
}
