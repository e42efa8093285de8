package server_test

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"math/rand/v2"
	"net"
	"net/netip"
	"sync"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"github.com/mapweave/mapweave/client"
	"github.com/mapweave/mapweave/internal/config"
	"github.com/mapweave/mapweave/internal/metrics"
	"github.com/mapweave/mapweave/server"
	"github.com/mapweave/mapweave/server/internal/cluster"
	"github.com/mapweave/mapweave/store"
)

// clusterWorld is three real nodes on one store and a bus in memory, in simulated time.
// The world's server is the first of them.
type clusterWorld struct {
	*world
	nodes    [3]*simulatedNode
	bus      cluster.Memory
	busLoss  atomic.Int64 // in percent
	busBytes atomic.Int64
}

// simulatedNode is one server, and the faults between it and everything else.
type simulatedNode struct {
	world   *clusterWorld
	name    string
	address netip.AddrPort
	server  *server.Server

	offBus, offStore, dead atomic.Bool
	pausedUntil            atomic.Int64 // Unix nanoseconds
	slowAppend             atomic.Int64 // a duration
}

func simulateCluster(t *testing.T, seed uint64, test func(*clusterWorld)) {
	simulateClusterWith(t, seed, nil, test)
}

func simulateClusterWith(t *testing.T, seed uint64, adjust func(*config.Config), test func(*clusterWorld)) {
	synctest.Test(t, func(t *testing.T) {
		w := &clusterWorld{world: newWorld(t, seed, adjust)}
		random := rand.New(rand.NewPCG(seed, 1))
		w.bus.Reachable = func(name string) bool { return !w.node(name).offBus.Load() && !w.node(name).dead.Load() }
		w.bus.Route = func(from, to string, bytes int) (time.Duration, bool) {
			w.busBytes.Add(int64(bytes))
			delay := time.Duration(random.Int64N(int64(2 * time.Millisecond)))
			return max(delay, w.node(from).pause(), w.node(to).pause()), random.Int64N(100) < w.busLoss.Load()
		}
		for i := range w.nodes {
			address := netip.AddrPortFrom(netip.AddrFrom4([4]byte{192, 0, 2, byte(1 + i)}), serverAddress.Port())
			w.nodes[i] = &simulatedNode{world: w, name: fmt.Sprint(i), address: address}
		}
		w.network.SetFilter(func(from, to netip.AddrPort, datagram []byte) bool {
			for _, n := range w.nodes {
				if (from == n.address || to == n.address) && n.dead.Load() {
					return false
				}
			}
			return w.capture(from, to, datagram)
		})
		for _, n := range w.nodes {
			n.start()
			t.Cleanup(n.kill)
		}
		w.pass(time.Second)
		test(w)
	})
}

func (w *clusterWorld) node(name string) *simulatedNode { return w.nodes[name[0]-'0'] }

// owner returns the node that has the map's lease, or any if none has.
func (w *clusterWorld) owner() *simulatedNode {
	leases, err := w.store.Claimed(w.Context())
	w.must(err)
	return w.node(leases[mapID] + "0")
}

// binary returns a binary client that knows all nodes, and tries this one first.
func (w *clusterWorld) binary(user string, first int, adjust ...func(*client.Options)) *client.Client {
	w.Helper()
	var addresses []string
	for i := range w.nodes {
		addresses = append(addresses, w.nodes[(first+i)%len(w.nodes)].address.String())
	}
	return w.world.binary(user, append(adjust, func(o *client.Options) { o.Addresses = addresses })...)
}

// binary returns a binary client.
func (w *world) binary(user string, adjust ...func(*client.Options)) *client.Client {
	w.Helper()
	options := client.Options{Addresses: []string{serverAddress.String()}, User: user, Map: mapID, Dial: func(_ context.Context, address string) (net.Conn, error) {
		return w.network.Dial(sharedHost, netip.MustParseAddrPort(address)), nil
	}}
	for _, change := range adjust {
		change(&options)
	}
	ctx, cancel := context.WithTimeout(w.Context(), time.Minute)
	defer cancel()
	c, err := client.Dial(ctx, options)
	w.must(err)
	w.Cleanup(func() { _ = c.Close() })
	return c
}

func (n *simulatedNode) start() {
	w, settings := n.world, n.world.config
	settings.NodeName = n.name
	n.dead.Store(false)
	n.server = server.New(server.Options{
		Config: settings, Store: &nodeStore{Store: w.store, node: n}, Socket: w.network.Listen(n.address), Bus: w.bus.Bus(n.name), Metrics: metrics.New(),
		WebhookTransport: &w.backEnd,
		Log:              slog.New(slog.NewTextHandler(w.world, nil)).With("node", n.name),
	})
	w.must(n.server.Start(context.Background()))
	w.server = w.nodes[0].server
}

func (n *simulatedNode) stop() {
	n.world.must(n.server.Stop(context.Background()))
	n.dead.Store(true)
}

// kill stops the node without letting it write or send anything more.
func (n *simulatedNode) kill() {
	if n.dead.Swap(true) {
		return
	}
	ended, end := context.WithCancel(context.Background())
	end()
	if err := n.server.Stop(ended); !errors.Is(err, server.ErrUncommitted) {
		n.world.must(err)
	}
}

// pauseFor holds up all that the node says to the store and the bus, and hears from them. It all arrives afterwards.
func (n *simulatedNode) pauseFor(d time.Duration) { n.pausedUntil.Store(time.Now().Add(d).UnixNano()) }

func (n *simulatedNode) pause() time.Duration { return time.Until(time.Unix(0, n.pausedUntil.Load())) }

// nodeStore is the store as one node reaches it.
type nodeStore struct {
	store.Store
	node *simulatedNode
}

// reach ignores a deadline during a pause, as a stopped process does.
func (s *nodeStore) reach() error {
	time.Sleep(max(time.Millisecond, s.node.pause()))
	if s.node.offStore.Load() || s.node.dead.Load() {
		return errStoreDown
	}
	return nil
}

func through[T any](s *nodeStore, call func(context.Context) (T, error)) (result T, err error) {
	if err := s.reach(); err != nil {
		return result, err
	}
	return call(context.Background())
}

func (s *nodeStore) write(call func(context.Context) error) error {
	_, err := through(s, func(ctx context.Context) (bool, error) { return true, call(ctx) })
	return err
}

func (s *nodeStore) Append(_ context.Context, runs []store.Run) ([]string, error) {
	time.Sleep(time.Duration(s.node.slowAppend.Load()))
	return through(s, func(ctx context.Context) ([]string, error) { return s.Store.Append(ctx, runs) })
}

func (s *nodeStore) Heartbeat(_ context.Context, node string) ([]string, error) {
	return through(s, func(ctx context.Context) ([]string, error) { return s.Store.Heartbeat(ctx, node) })
}

func (s *nodeStore) Claim(_ context.Context, id, node string) (string, error) {
	return through(s, func(ctx context.Context) (string, error) { return s.Store.Claim(ctx, id, node) })
}

func (s *nodeStore) Scan(_ context.Context, id string, after, until uint64, visit func(store.Record) error) error {
	return s.write(func(ctx context.Context) error { return s.Store.Scan(ctx, id, after, until, visit) })
}

func (s *nodeStore) Ping(context.Context) error { return s.write(s.Store.Ping) }

func (s *nodeStore) Release(_ context.Context, id, node string) error {
	return s.write(func(ctx context.Context) error { return s.Store.Release(ctx, id, node) })
}

func (s *nodeStore) Retire(_ context.Context, node string) error {
	return s.write(func(ctx context.Context) error { return s.Store.Retire(ctx, node) })
}

// disturb brings about one fault at random, mostly at the owner, lets it last, and mends it. It returns the fault's name.
func (w *clusterWorld) disturb(random *rand.Rand) string {
	n, lasts := w.owner(), time.Duration(500+random.IntN(7000))*time.Millisecond
	if random.IntN(3) == 0 {
		n = w.nodes[random.IntN(len(w.nodes))]
	}
	while := func(flag *atomic.Bool) {
		flag.Store(true)
		time.Sleep(lasts)
		flag.Store(false)
	}
	faults := []struct {
		name  string
		bring func()
	}{
		{"loss on the bus", func() { w.busLoss.Store(30); time.Sleep(lasts); w.busLoss.Store(0) }},
		{"off the bus", func() { while(&n.offBus) }},
		{"off the store", func() { while(&n.offStore) }},
		{"paused", func() { n.pauseFor(lasts); time.Sleep(lasts) }},
		{"killed", func() { n.kill(); time.Sleep(lasts); n.start() }},
		{"stopped", func() { n.stop(); time.Sleep(lasts); n.start() }},
	}
	fault := faults[random.IntN(len(faults))]
	fmt.Fprintf(w.world, "%s node %s is %s for %v\n", time.Now().Format(time.StampMilli), n.name, fault.name, lasts)
	fault.bring()
	return fault.name
}

// meanwhile repeats a step on a goroutine of its own, until the function that it returns is called.
func meanwhile(every time.Duration, step func()) (stop func()) {
	var stopped atomic.Bool
	var running sync.WaitGroup
	running.Go(func() {
		for ; !stopped.Load(); time.Sleep(every) {
			step()
		}
	})
	return func() {
		stopped.Store(true)
		running.Wait()
	}
}
