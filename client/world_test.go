package client_test

import (
	"context"
	"errors"
	"log/slog"
	"maps"
	"math"
	"net"
	"net/netip"
	"sync"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"github.com/mapweave/mapweave/client"
	"github.com/mapweave/mapweave/internal/auth"
	"github.com/mapweave/mapweave/internal/config"
	"github.com/mapweave/mapweave/internal/journal"
	"github.com/mapweave/mapweave/internal/metrics"
	"github.com/mapweave/mapweave/internal/simnet"
	"github.com/mapweave/mapweave/internal/state"
	"github.com/mapweave/mapweave/internal/udp"
	"github.com/mapweave/mapweave/protocol"
	"github.com/mapweave/mapweave/server"
	"github.com/mapweave/mapweave/store"
	"github.com/mapweave/mapweave/store/filestore"
)

const mapID = "7"

var (
	simulatedServer = netip.MustParseAddrPort("192.0.2.1:8050")
	unit            = client.Vector{X: 1, Y: 1, Z: 1}
	crate           = client.Object{Asset: "crate", Type: "prop", MeshCollider: true, Rigidbody: true, Transform: client.Transform{Scale: unit}}
)

// world is the real server on the embedded store, on a simulated network or on loopback.
type world struct {
	testing.TB
	network *simnet.Network // nil on loopback
	config  config.Config
	store   store.Store
	server  *server.Server
	address string
	hosts   byte
}

// simulate runs the test in simulated time.
func simulate(t *testing.T, seed uint64, test func(*world)) {
	synctest.Test(t, func(t *testing.T) { test(newWorld(t, simnet.New(seed))) })
}

func newWorld(t testing.TB, network *simnet.Network) *world {
	w := &world{TB: t, network: network, config: config.Default()}
	var err error
	w.store, err = filestore.Open(t.TempDir())
	w.must(err)
	w.start()
	t.Cleanup(func() {
		w.stop()
		w.must(w.store.Close())
	})
	return w
}

func (w *world) must(errs ...error) {
	w.Helper()
	if err := errors.Join(errs...); err != nil {
		w.Fatal(err)
	}
}

func (w *world) start() {
	var socket udp.Socket
	if w.network != nil {
		socket = w.network.Listen(simulatedServer)
	} else {
		var err error
		socket, err = udp.Listen(netip.MustParseAddrPort("127.0.0.1:0"), true)
		w.must(err)
	}
	w.address = socket.LocalAddr().String()
	w.server = server.New(server.Options{Config: w.config, Verifier: auth.NewVerifier(w.config, auth.Options{}), Store: w.store, Socket: socket, Log: slog.New(slog.DiscardHandler), Metrics: metrics.New()})
	w.must(w.server.Start(context.Background()))
}

func (w *world) stop() { w.must(w.server.Stop(context.Background())) }

// patient returns a context that turns a hang into a failure.
func (w *world) patient() context.Context {
	ctx, cancel := context.WithTimeout(context.Background(), 2*time.Minute)
	w.Cleanup(cancel)
	return ctx
}

func (w *world) eventually(what string, condition func() bool) {
	w.Helper()
	for deadline := time.Now().Add(time.Minute); !condition(); time.Sleep(20 * time.Millisecond) {
		if time.Now().After(deadline) {
			w.Fatal("waited in vain until " + what)
		}
	}
}

// player is a client on a host of its own, and the events that it has had.
type player struct {
	*client.Client
	user string
	host netip.Addr
	conn atomic.Pointer[simnet.Conn]

	mu     sync.Mutex
	events []client.Event
}

func (w *world) join(user string, adjust ...func(*client.Options)) *player {
	w.Helper()
	p, err := w.tryJoin(user, adjust...)
	w.must(err)
	return p
}

func (w *world) tryJoin(user string, adjust ...func(*client.Options)) (p *player, err error) {
	w.hosts++
	p = &player{user: user, host: netip.AddrFrom4([4]byte{198, 51, 100, w.hosts})}
	options := client.Options{Addresses: []string{w.address}, User: user, Map: mapID, OnEvent: func(event client.Event) {
		p.mu.Lock()
		defer p.mu.Unlock()
		p.events = append(p.events, event)
	}}
	if w.network != nil {
		options.Dial = func(_ context.Context, address string) (net.Conn, error) {
			p.conn.Store(w.network.Dial(p.host, netip.MustParseAddrPort(address)))
			return p.conn.Load(), nil
		}
	}
	for _, change := range adjust {
		change(&options)
	}
	if p.Client, err = client.Dial(w.patient(), options); err == nil {
		w.Cleanup(func() { p.Close() })
	}
	return p, err
}

func speaking(wire client.Protocol) func(*client.Options) {
	return func(o *client.Options) { o.Protocol = wire }
}

func (p *player) heard(kind client.Kind) (events []client.Event) {
	p.mu.Lock()
	defer p.mu.Unlock()
	for _, event := range p.events {
		if event.Kind == kind {
			events = append(events, event)
		}
	}
	return events
}

func (p *player) count(id protocol.ID) (n int) {
	for _, event := range p.heard(client.Applied) {
		if event.Command.ID() == id {
			n++
		}
	}
	return n
}

// cut drops all traffic to and from the player's host.
func (w *world) cut(p *player) {
	w.network.SetFilter(func(from, to netip.AddrPort, _ []byte) bool { return from.Addr() != p.host && to.Addr() != p.host })
}

// truth is the server's scene, in the client's terms.
func (w *world) truth() (objects map[string]client.Object, locks map[string]string) {
	objects, locks = map[string]client.Object{}, map[string]string{}
	scene, err := w.server.SceneAt(context.Background(), mapID, journal.Now)
	w.must(err)
	for _, o := range scene.Objects {
		if !o.Deleted {
			objects[o.ID] = client.Object{Asset: o.Asset, Type: o.Type, MeshCollider: o.MeshCollider, Rigidbody: o.Rigidbody, Transform: client.Transform(o.Transform)}
		}
	}
	players, err := w.server.Players(context.Background(), mapID)
	w.must(err)
	for _, p := range players {
		if p.Lock != "" {
			locks[p.Lock] = p.User
		}
	}
	return objects, locks
}

// converge waits until the players, who are all there are, have the server's objects and locks, and see each other.
func (w *world) converge(players ...*player) {
	w.Helper()
	deadline := time.Now().Add(time.Minute)
	for _, p := range players {
		for ; ; time.Sleep(100 * time.Millisecond) {
			objects, locks := w.truth()
			scene := p.Scene()
			if maps.Equal(scene.Objects, objects) && maps.Equal(scene.Locks, locks) && len(scene.Avatars) == len(players)-1 {
				break
			}
			if time.Now().After(deadline) {
				w.Fatalf("%s (%v) has\n%v\nand the server\n%v %v", p.user, p.Err(), scene, objects, locks)
			}
		}
	}
	// Events follow the scene. Simulated time moves only once they have been handed over.
	time.Sleep(time.Millisecond)
}

func (w *world) log() (commands []protocol.Command) {
	w.must(w.store.Scan(context.Background(), mapID, 0, math.MaxInt64, func(record store.Record) error {
		event, err := state.ReadEvent(record)
		if err == nil && !event.Silent {
			commands = append(commands, event.Command)
		}
		return err
	}))
	return commands
}
