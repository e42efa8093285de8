package sdk_test

import (
	"flag"
	"strconv"
	"strings"
	"testing"

	"github.com/mapweave/mapweave/client"
	"github.com/mapweave/mapweave/internal/testenv"
)

var timing = flag.Bool("timing", false, "time each client on a 100,000-object join and a 1,000-object drag")

func TestTiming(t *testing.T) {
	if !*timing {
		t.Skip("only on request: -timing")
	}
	const objects, dragged, perBatch = 100_000, 1000, 10_000
	server := testenv.StartServer(t, nil)
	builder := dialGoAs(t, server, "ann", "")
	var ids []string
	for len(ids) < objects {
		var b client.Batch
		for range perBatch {
			at := client.Transform{Position: client.Vector{X: float32(len(ids) % 300), Z: float32(len(ids) / 300)}}
			ids = append(ids, strconv.Itoa(len(ids)+1))
			b.Create(ids[len(ids)-1], client.Object{Asset: "crate", Type: "prop", Transform: at})
		}
		check(t, builder.Apply(t.Context(), &b))
	}
	for _, k := range kinds(t, "-optimize") {
		check(t, builder.SetCreator(t.Context(), k.name, true))
		check(t, builder.Wait(t.Context()))
		address := server.Addr()
		if k.webSocket {
			address = server.URL()
		}
		r := k.join(t, address, mapID, k.name)
		if got := r.ask("count"); got != strconv.Itoa(objects) {
			t.Fatalf("%s has %s objects", k.name, got)
		}
		r.ask("select " + strings.Join(ids[:dragged], " "))
		testenv.Eventually(t, "the selection is held", func() bool { return len(strings.Fields(r.ask("durable selection "+k.name))) == dragged })
		t.Logf("%-10s joins in %.0f ms, and drags in %.2f ms a frame", k.name, number(t, r.joined), number(t, r.ask("time-drag 300")))
		ids = ids[dragged:]
	}
}
