package wide

import (
	"fmt"
	"net/http"
	"net/url"
	"testing"
	"time"

	"github.com/mapweave/mapweave/client"
	"github.com/mapweave/mapweave/internal/must"
	"github.com/mapweave/mapweave/internal/testenv"
	"github.com/mapweave/mapweave/store"
)

var seven = url.Values{"map": {"7"}}

// BenchmarkDurableEdits has two creators on each of 64 maps place objects, and then a loop commit one edit at a time to the same kind of store.
func BenchmarkDurableEdits(b *testing.B) {
	const creators, each = 128, 2000
	eachStore(b, func(b *testing.B, fresh func(*testing.B) testenv.Config) {
		for _, way := range ways {
			b.Run(way, func(b *testing.B) {
				users := make([]string, creators)
				for i := range users {
					users[i] = fmt.Sprintf("creator%03d", i)
				}
				r, players := start(b, fresh(b), testenv.Config{"Admins": users}), make([]*player, creators)
				for i, user := range users {
					players[i] = r.join(way, user, fmt.Sprint(i/2))
				}
				started := time.Now()
				atOnce(creators, func(i int) { players[i].place(i*each, each) })
				rate := creators * each / time.Since(started).Seconds()
				r.Stop()
				loop := oneAtATime(b, openStore(b, fresh(b)))
				b.ReportMetric(rate, "edits/s")
				b.ReportMetric(loop, "loop-edits/s")
				b.ReportMetric(rate/loop, "times")
			})
		}
	})
}

func oneAtATime(b *testing.B, to store.Store) (perSecond float64) {
	defer to.Close()
	started, seq := time.Now(), uint64(0)
	for time.Since(started) < 2*time.Second {
		seq++
		record := store.Record{Seq: seq, At: 1, Data: make([]byte, 80)}
		must.Get(to.Append(b.Context(), []store.Run{{Map: "7", Writer: 1, Records: []store.Record{record}}}))
	}
	return float64(seq) / time.Since(started).Seconds()
}

// open restarts the server with the map closed, and times a join up to its answer.
func (r rig) open() {
	testenv.Eventually(r.b, "the map is unloaded", func() bool { return r.metric("mapweave_maps") == 0 })
	r.Stop()
	r.Start()
	r.time("open", func() { testenv.DialText(r.b, r.Addr(), "first").Join("7") })
}

func BenchmarkLargeScene(b *testing.B) {
	grid(b, []string{"objects"}, 20_000, func(r rig, _ string, objects int) {
		file := sceneFile(objects)
		var report any
		r.time("import", func() { report = r.call(http.MethodPut, "scene", url.Values{"map": {"7"}, "owner": {"first"}}, file) })
		r.time("export", func() { r.call(http.MethodGet, "scene", seven, "") })
		r.open()
		var creator *client.Client
		r.time("replay", func() { creator = r.dial("binary", "first", "7") })
		r.b.ReportMetric(r.megabytes(), "MB")
		r.time("MapInit", func() { must.Do(creator.Clear(r.b.Context())); must.Do(creator.Wait(r.b.Context())) })
		before := url.Values{"map": {"7"}, "seq": {fmt.Sprintf("%.0f", report.(map[string]any)["seq"])}}
		r.time("restore", func() { r.call(http.MethodPost, "restore", before, "") })
	})
}

// BenchmarkHistory makes its edits as players do, one by one, on a map of 10,000 objects.
func BenchmarkHistory(b *testing.B) {
	grid(b, []string{"edits"}, 100_000, func(r rig, _ string, edits int) {
		const objects, editors = 10_000, 50
		ctx := r.b.Context()
		r.furnish("7", objects)
		atOnce(editors, func(i int) {
			user := fmt.Sprint("editor", i)
			r.call(http.MethodPut, "creators", url.Values{"map": {"7"}, "user": {user}}, "")
			// It never asks for the scene, so it is spared the others' edits.
			editor := r.dial("binary", user, "7", func(o *client.Options) { o.DeferReady, o.MaxPending = true, 48 })
			for n := range edits / editors {
				id := fmt.Sprint(i + editors*(n/40%(objects/editors)))
				if n%40 == 0 {
					must.Do(editor.Wait(ctx))
					must.Do(editor.Select(ctx, id))
					must.Do(editor.Wait(ctx))
				}
				must.Do(editor.MoveObject(ctx, id, client.Transform{Position: client.Vector{X: float32(n)}}))
			}
			must.Do(editor.Close())
		})
		// A kill leaves the records since the last snapshot to be read.
		r.Kill()
		r.time("start-and-open", r.Start)
		r.b.ReportMetric(r.megabytes(), "MB")
		last := r.call(http.MethodGet, "scene", seven, "").(map[string]any)["seq"].(float64)
		r.b.ReportMetric(last, "records")
		r.time("history", func() { r.call(http.MethodGet, "history", seven, "") })
		var preview, restore time.Duration
		for tenth := range 10 {
			moment := url.Values{"map": {"7"}, "seq": {fmt.Sprintf("%.0f", last*(float64(tenth)+0.77)/10)}}
			preview = max(preview, r.time("preview", func() { r.call(http.MethodGet, "scene", moment, "") }))
			restore = max(restore, r.time("restore", func() { r.call(http.MethodPost, "restore", moment, "") }))
		}
		r.b.ReportMetric(milliseconds(preview), "preview-ms")
		r.b.ReportMetric(milliseconds(restore), "restore-ms")
		r.open()
	})
}

func BenchmarkStoredMaps(b *testing.B) {
	grid(b, []string{"maps"}, 1000, func(r rig, _ string, count int) {
		r.time("make", func() {
			atOnce(50, func(worker int) {
				for i := worker; i < count; i += 50 {
					r.furnish(fmt.Sprint(i), 5)
				}
			})
		})
		r.open()
		r.Stop()
		r.time("start", r.Start)
		r.b.ReportMetric(r.megabytes(), "MB")
		r.time("list", func() { r.call(http.MethodGet, "maps", nil, "") })
		r.time("history", func() { r.call(http.MethodGet, "history", url.Values{"map": {"8"}}, "") })
	})
}

// BenchmarkMemory has 50 maps, each of 100 players and 2,000 objects.
func BenchmarkMemory(b *testing.B) {
	eachStore(b, func(b *testing.B, fresh func(*testing.B) testenv.Config) {
		for _, way := range ways[:2] {
			b.Run(way, func(b *testing.B) {
				r := start(b, fresh(b), testenv.Config{"ReplayRate": 10_000})
				before := r.cpu()
				time.Sleep(5 * time.Second)
				b.ReportMetric((r.cpu()-before)*1000, "idle-cpu-ms/5s")
				b.ReportMetric(r.megabytes(), "idle-MB")
				most := 0.0
				for m := range 50 {
					r.furnish(fmt.Sprint(m), 2000)
					atOnce(100, func(i int) {
						player := r.dial(way, fmt.Sprint("player", m, "-", i), fmt.Sprint(m), func(o *client.Options) { o.DeferReady = i >= 10 })
						must.Do(player.Move(client.Vector{X: float32(i)}, client.Vector{}))
					})
					most = max(most, r.megabytes())
				}
				b.ReportMetric(r.metric("mapweave_players"), "players")
				b.ReportMetric(most, "most-MB")
			})
		}
	})
}
