package wide

import (
	"context"
	"fmt"
	"net"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/mapweave/mapweave/client"
	"github.com/mapweave/mapweave/internal/load"
	"github.com/mapweave/mapweave/internal/must"
	"github.com/mapweave/mapweave/internal/testenv"
)

// joinAtOnce ends when each player has the names of those before it, and its MapReady.
func joinAtOnce(r rig, way string, players int) {
	before := r.cpu()
	r.time("all-in", func() { atOnce(players, func(i int) { r.join(way, fmt.Sprint("player", i), "7") }) })
	r.b.ReportMetric((r.cpu()-before)*1000, "server-cpu-ms")
}

func BenchmarkJoins(b *testing.B) { grid(b, ways, 100, joinAtOnce) }

func BenchmarkTokenJoins(b *testing.B) {
	grid(b, ways, 100, joinAtOnce, testenv.Config{"TokenSecret": strings.Repeat("s", 32)})
}

// BenchmarkReplays sends 10,000 objects to many joiners, and times the edits of a creator meanwhile.
func BenchmarkReplays(b *testing.B) {
	grid(b, ways, 8, func(r rig, way string, joiners int) {
		const objects = 10_000
		editor := r.dial("binary", "editor", "7")
		r.furnish("7", objects)
		must.Do(editor.Select(r.b.Context(), "1"))
		must.Do(editor.Wait(r.b.Context()))
		var done atomic.Bool
		waits := make(chan []time.Duration)
		go func() {
			var all []time.Duration
			for x := float32(0); !done.Load(); x++ {
				started := time.Now()
				must.Do(editor.MoveObject(r.b.Context(), "1", client.Transform{Position: client.Vector{X: x}}))
				must.Do(editor.Wait(r.b.Context()))
				all = append(all, time.Since(started))
				time.Sleep(16 * time.Millisecond)
			}
			waits <- all
		}()
		var creates atomic.Int64
		r.time("all-in", func() {
			atOnce(joiners, func(i int) { creates.Add(r.join(way, fmt.Sprint("player", i), "7").creates.Load()) })
		})
		done.Store(true)
		all := slices.Sorted(slices.Values(<-waits))
		r.b.ReportMetric(milliseconds(all[len(all)/2]), "edit-p50-ms")
		r.b.ReportMetric(milliseconds(all[len(all)-1]), "edit-max-ms")
		r.b.ReportMetric(100*float64(creates.Load())/float64(joiners*objects), "%arrived")
	})
}

func (r rig) runLoad(way string, players, editors int, addresses ...string) {
	options := load.Defaults()
	options.Addresses, options.Protocol = append(addresses, r.Addr()), client.Protocol(way)
	options.FirstMap, options.Players, options.Editors, options.Warmup, options.Duration = 7, players, editors, time.Second, 4*time.Second
	var cpu []float64
	options.Measuring = func(bool) { cpu = append(cpu, r.cpu()) }
	report := must.Get(load.Run(r.b.Context(), options))
	must.Do(report.Check(load.Goals{}))
	r.b.ReportMetric(100*report.Moves.Share(), "%arrived")
	r.b.ReportMetric(float64(report.Latency.P50)/1000, "p50-ms")
	r.b.ReportMetric(float64(report.Latency.P99)/1000, "p99-ms")
	if editors > 0 {
		r.b.ReportMetric(float64(report.ObjectLatency.P50)/1000, "drag-p50-ms")
	}
	r.b.ReportMetric(100*(cpu[1]-cpu[0])/report.Seconds, "%core")
}

func BenchmarkDrags(b *testing.B) {
	grid(b, ways[:2], 4, func(r rig, way string, drags int) { r.runLoad(way, 80, drags) })
}

// BenchmarkMixedMap measures binary players, a tenth of them dragging, beside as many who listen in another way.
func BenchmarkMixedMap(b *testing.B) {
	grid(b, []string{"text", "ws-text", "ws-binary"}, 8, func(r rig, way string, players int) {
		// The load's first player must make the map, to be its admin.
		go func() {
			for r.metric("mapweave_players") == 0 {
				time.Sleep(10 * time.Millisecond)
			}
			atOnce(players, func(i int) { r.join(way, fmt.Sprint("listener", i), "7") })
		}()
		r.runLoad("binary", players, (players+9)/10)
	})
}

// BenchmarkBadNeighbour measures 8 players beside one that sends moves as fast as it can, and one that reads nothing.
func BenchmarkBadNeighbour(b *testing.B) {
	for _, flood := range []bool{false, true} {
		b.Run(fmt.Sprint("flood=", flood), func(b *testing.B) {
			r := start(b)
			ctx, stop := context.WithTimeout(b.Context(), time.Minute)
			defer stop()
			socket := must.Get(new(net.Dialer).DialContext(ctx, "udp", r.Addr()))
			defer socket.Close()
			must.Get(socket.Write([]byte("PlayerJoin$flooder;1;Flooder;7")))
			go func() {
				for i := 0; flood && ctx.Err() == nil; i++ {
					_, _ = fmt.Fprintf(socket, "PlayerMove$flooder;%d;1/0/2;0/0/0", i)
				}
			}()
			r.runLoad("text", 8, 0)
			b.ReportMetric(r.megabytes(), "MB")
		})
	}
}

// BenchmarkExtraHop compares one node with three that share a map, for a quiet map and a busy one.
func BenchmarkExtraHop(b *testing.B) {
	address, nats := testenv.MongoURL(b), testenv.StartNats(b)
	for _, players := range []int{6, 80} {
		for _, nodes := range []int{1, 3} {
			b.Run(fmt.Sprint(players, "-players/", nodes, "-nodes"), func(b *testing.B) {
				settings := testenv.Config{"MongoURL": address, "MongoDatabase": testenv.MongoDatabase(b, address), "NatsURL": nats.URL}
				var others []string
				for range nodes - 1 {
					others = append(others, start(b, settings).Addr())
				}
				start(b, settings).runLoad("binary", players, 3, others...)
			})
		}
	}
}
