package server_test

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"log/slog"
	"net/netip"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"github.com/mapweave/mapweave/hook"
	"github.com/mapweave/mapweave/internal/config"
	"github.com/mapweave/mapweave/internal/journal"
	"github.com/mapweave/mapweave/internal/metrics"
	"github.com/mapweave/mapweave/internal/simnet"
	"github.com/mapweave/mapweave/protocol"
	"github.com/mapweave/mapweave/scene"
	"github.com/mapweave/mapweave/server"
	"github.com/mapweave/mapweave/store/filestore"
)

const (
	mapID = "7"
	// commitTime is how long the store takes over a write.
	commitTime = 4 * time.Millisecond
	// moment is long enough for any answer that waits for nothing but commits.
	moment = 50 * time.Millisecond
)

var serverAddress = netip.MustParseAddrPort("192.0.2.1:8050")

// world is the real server on the embedded store, in simulated time. Its text clients
// have no goroutines: what is sent to them is noted as it leaves the server.
type world struct {
	*testing.T
	config  config.Config
	hooks   hook.Hooks
	store   *faultyStore
	network *simnet.Network
	server  *server.Server
	metrics *metrics.Metrics
	backEnd backEnd

	mu      sync.Mutex
	clients map[netip.AddrPort]*textClient
	log     bytes.Buffer
}

// simulate runs the test against a server whose settings are the defaults, adjusted.
func simulate(t *testing.T, adjust func(*config.Config), test func(*world)) {
	synctest.Test(t, func(t *testing.T) {
		w := newWorld(t, 0, adjust)
		w.start()
		t.Cleanup(func() { w.must(w.server.Stop(context.Background())) })
		test(w)
	})
}

func newWorld(t *testing.T, seed uint64, adjust func(*config.Config)) *world {
	w := &world{T: t, config: config.Default(), network: simnet.New(seed), clients: map[netip.AddrPort]*textClient{}}
	w.config.NodeName = "node"
	if adjust != nil {
		adjust(&w.config)
	}
	embedded, err := filestore.OpenVolatile(t.TempDir())
	w.must(err)
	t.Cleanup(func() { w.must(embedded.Close()) })
	w.store = &faultyStore{Store: embedded}
	w.network.SetFilter(w.capture)
	return w
}

func (w *world) must(errs ...error) {
	w.Helper()
	if err := errors.Join(errs...); err != nil {
		w.Fatal(err)
	}
}

func (w *world) capture(from, to netip.AddrPort, datagram []byte) bool {
	if from.Port() != serverAddress.Port() {
		return true
	}
	if len(datagram) > protocol.MaxDatagram {
		w.Errorf("the server sent a datagram of %d bytes", len(datagram))
	}
	w.mu.Lock()
	defer w.mu.Unlock()
	c := w.clients[to]
	if c != nil && !w.store.crashed.Load() {
		c.inbox = append(c.inbox, message{string(datagram), time.Now()})
	}
	return c == nil && !w.store.crashed.Load()
}

// Write takes the server's log.
func (w *world) Write(line []byte) (int, error) {
	w.mu.Lock()
	defer w.mu.Unlock()
	return w.log.Write(line)
}

func (w *world) logged() string {
	w.mu.Lock()
	defer w.mu.Unlock()
	return w.log.String()
}

func (w *world) start() {
	w.metrics = metrics.New()
	w.server = server.New(server.Options{
		Config: w.config, Hooks: w.hooks, Store: w.store, Socket: w.network.Listen(serverAddress), Metrics: w.metrics, WebhookTransport: &w.backEnd,
		Log: slog.New(slog.NewTextHandler(w, &slog.HandlerOptions{Level: slog.LevelDebug})),
	})
	w.must(w.server.Start(context.Background()))
}

func (w *world) restart() {
	w.must(w.server.Stop(context.Background()))
	w.start()
}

// crash restarts the server without letting it write or send anything more.
func (w *world) crash() {
	w.store.crashed.Store(true)
	ended, end := context.WithCancel(context.Background())
	end()
	if err := w.server.Stop(ended); !errors.Is(err, server.ErrUncommitted) {
		w.must(err)
	}
	w.store.crashed.Store(false)
	w.store.away.Store(false)
	w.start()
}

// pass lets time pass, and the server finish what is then due.
func (w *world) pass(d time.Duration) {
	time.Sleep(d)
	synctest.Wait()
}

// furnish makes the map's objects those with the ids 0 to count-1, all at one position, and ann its owner.
func (w *world) furnish(count int, x float32) server.Report {
	w.Helper()
	report, err := w.importObjects(crates(count, x))
	w.must(err)
	return report
}

func (w *world) importObjects(objects []*scene.Object) (server.Report, error) {
	return w.server.ImportScene(w.Context(), mapID, server.Scene{Objects: objects}, "ann")
}

func crates(count int, x float32) []*scene.Object {
	objects := make([]*scene.Object, count)
	for i := range objects {
		objects[i] = &scene.Object{
			ID: fmt.Sprint(i), Model: scene.Model{Asset: "crate", Type: "prop", MeshCollider: true, Rigidbody: true},
			Transform: scene.Transform{Position: protocol.Vector{X: x}, Scale: protocol.Vector{X: 1, Y: 1, Z: 1}},
		}
	}
	return objects
}

// truth is the server's objects and locks.
func (w *world) truth() picture {
	w.Helper()
	now, err := w.server.SceneAt(w.Context(), mapID, journal.Now)
	w.must(err)
	players, err := w.server.Players(w.Context(), mapID)
	w.must(err)
	truth := newPicture()
	for _, o := range now.Objects {
		if o.Live() {
			truth.xs[o.ID] = o.Position.X
		}
	}
	for _, p := range players {
		if p.Lock != "" {
			truth.holders[p.Lock] = p.User
		}
	}
	return truth
}
