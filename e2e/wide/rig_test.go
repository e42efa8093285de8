// Package wide times every path other than the steady fan-out, against the real binary.
// scripts/bench-wide.sh runs it.
package wide

import (
	"fmt"
	"io"
	"log/slog"
	"maps"
	"net/http"
	"net/url"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"testing"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/mapweave/mapweave/internal/admin"
	"github.com/mapweave/mapweave/internal/config"
	"github.com/mapweave/mapweave/internal/must"
	"github.com/mapweave/mapweave/internal/testenv"
	"github.com/mapweave/mapweave/store"
	"github.com/mapweave/mapweave/store/filestore"
	"github.com/mapweave/mapweave/store/mongostore"
)

const adminToken = "the-admin-token-of-a-benchmark"

type rig struct {
	*testenv.Server
	b *testing.B
}

// eachStore gives the run a way to get a fresh store's settings.
func eachStore(b *testing.B, run func(b *testing.B, fresh func(*testing.B) testenv.Config)) {
	b.Run("embedded", func(b *testing.B) {
		run(b, func(b *testing.B) testenv.Config {
			return testenv.Config{"DataDir": filepath.Join(b.TempDir(), "data")}
		})
	})
	b.Run("mongo", func(b *testing.B) {
		address := testenv.MongoURL(b)
		run(b, func(b *testing.B) testenv.Config {
			return testenv.Config{"MongoURL": address, "MongoDatabase": testenv.MongoDatabase(b, address)}
		})
	})
}

// grid runs a case on a new server for each store, way in and size. The size is the usual one, and ten times that.
func grid(b *testing.B, ways []string, usual int, run func(r rig, way string, size int), settings ...testenv.Config) {
	eachStore(b, func(b *testing.B, fresh func(*testing.B) testenv.Config) {
		for _, way := range ways {
			for _, size := range []int{usual, 10 * usual} {
				b.Run(fmt.Sprint(way, "/", size), func(b *testing.B) { run(start(b, append(settings, fresh(b))...), way, size) })
			}
		}
	})
}

func start(b *testing.B, settings ...testenv.Config) rig {
	all := testenv.Config{"AdminToken": adminToken}
	for _, more := range settings {
		maps.Copy(all, more)
	}
	b.ReportMetric(0, "ns/op")
	return rig{testenv.StartServer(b, all), b}
}

func openStore(b *testing.B, settings testenv.Config) store.Store {
	if address, ok := settings["MongoURL"].(string); ok {
		return must.Get(mongostore.Open(b.Context(), address, settings["MongoDatabase"].(string), slog.New(slog.DiscardHandler)))
	}
	return must.Get(filestore.Open(settings["DataDir"].(string)))
}

func atOnce(count int, do func(i int)) {
	var group errgroup.Group
	for i := range count {
		group.Go(func() error { do(i); return nil })
	}
	must.Do(group.Wait())
}

func (r rig) call(method, path string, query url.Values, body string) (answer any) {
	api := must.Get(admin.NewClient(config.Config{AdminToken: adminToken}, r.URL()))
	must.Do(api.Call(r.b.Context(), admin.Request{Method: method, Path: path, Query: query, Body: strings.NewReader(body)}, &answer))
	return answer
}

func sceneFile(objects int) string {
	lines := make([]string, objects)
	for i := range lines {
		lines[i] = fmt.Sprintf(`{"id":"%d","asset":"model%d","type":"Object","position":[%d.25,0,%d.5]}`, i, i%50, i%300, i/300)
	}
	return `{"version":1,"objects":[` + strings.Join(lines, ",") + "]}"
}

func (r rig) furnish(mapID string, objects int) {
	r.call(http.MethodPut, "scene", url.Values{"map": {mapID}, "owner": {"first"}}, sceneFile(objects))
}

func (r rig) metric(name string) float64 {
	request := must.Get(http.NewRequest(http.MethodGet, r.URL()+"/metrics", nil))
	request.Header.Set("Authorization", "Bearer "+adminToken)
	response, err := http.DefaultClient.Do(request)
	must.Do(err)
	defer response.Body.Close()
	page := string(must.Get(io.ReadAll(response.Body)))
	return must.Get(strconv.ParseFloat(regexp.MustCompile("\n" + name + ` (\S+)`).FindStringSubmatch(page)[1], 64))
}

func (r rig) cpu() float64       { return r.metric("process_cpu_seconds_total") }
func (r rig) megabytes() float64 { return r.metric("process_resident_memory_bytes") / 1e6 }

// time reports how long the work took, under a name.
func (r rig) time(name string, work func()) time.Duration {
	started := time.Now()
	work()
	took := time.Since(started)
	r.b.ReportMetric(milliseconds(took), name+"-ms")
	return took
}

func milliseconds(d time.Duration) float64 { return float64(d.Microseconds()) / 1000 }
