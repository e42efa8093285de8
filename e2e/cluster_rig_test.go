package e2e

import (
	"fmt"
	"log/slog"
	"net"
	"net/url"
	"sync"
	"sync/atomic"
	"testing"

	"github.com/mapweave/mapweave/internal/admin"
	"github.com/mapweave/mapweave/internal/config"
	"github.com/mapweave/mapweave/internal/testenv"
	"github.com/mapweave/mapweave/store"
	"github.com/mapweave/mapweave/store/mongostore"
)

// rig is three nodes, each with cables of its own to one mongod and one NATS.
type rig struct {
	t                  *testing.T
	nats               *testenv.Nats
	store              store.Store
	nodes              []deployment
	cables, natsCables []*cable
}

func startRig(t *testing.T) *rig { return startRigOn(t, testenv.StartNats(t)) }

func startRigOn(t *testing.T, nats *testenv.Nats) *rig {
	mongoURL := testenv.MongoURL(t)
	storage := inMongo(t, mongoURL)
	opened, err := mongostore.Open(t.Context(), mongoURL, storage["MongoDatabase"].(string), slog.New(slog.DiscardHandler))
	noError(t, err)
	t.Cleanup(func() { _ = opened.Close() })
	r := &rig{t: t, nats: nats, store: opened}
	direct, err := url.Parse(mongoURL)
	noError(t, err)
	for i := range 3 {
		c, toNats := layCable(t, direct.Host), layCable(t, nats.Addr)
		r.cables, r.natsCables = append(r.cables, c), append(r.natsCables, toNats)
		r.nodes = append(r.nodes, deploy(t, storage, testenv.Config{
			"MongoURL": "mongodb://" + c.Addr().String() + "/?directConnection=true", "NatsURL": "nats://" + toNats.Addr().String(), "NodeName": fmt.Sprint(i),
		}))
	}
	return r
}

// admin calls a node's admin API.
func (r *rig) admin(node int, request admin.Request, answer any) {
	r.t.Helper()
	api, err := admin.NewClient(config.Config{AdminToken: adminToken}, r.nodes[node].URL())
	noError(r.t, err)
	noError(r.t, api.Call(r.t.Context(), request, answer))
}

// owners reads the leases.
func (r *rig) owners() map[string]int {
	r.t.Helper()
	claimed, err := r.store.Claimed(r.t.Context())
	noError(r.t, err)
	owners := map[string]int{}
	for mapID, node := range claimed {
		owners[mapID] = int(node[0] - '0')
	}
	return owners
}

// cable carries TCP to one address. While it is cut, nothing passes and nothing says so.
type cable struct {
	net.Listener
	cut atomic.Bool

	mu    sync.Mutex
	conns []net.Conn
}

func layCable(t *testing.T, to string) *cable {
	listener, err := new(net.ListenConfig).Listen(t.Context(), "tcp", "127.0.0.1:0")
	noError(t, err)
	c := &cable{Listener: listener}
	t.Cleanup(func() { _ = c.Close(); c.mend() })
	go func() {
		for {
			near, err := c.Accept()
			if err != nil {
				return
			}
			far, err := new(net.Dialer).DialContext(t.Context(), "tcp", to)
			if err != nil {
				_ = near.Close()
				continue
			}
			c.mu.Lock()
			c.conns = append(c.conns, near, far)
			c.mu.Unlock()
			go c.carry(near, far)
			go c.carry(far, near)
		}
	}()
	return c
}

func (c *cable) carry(from, to net.Conn) {
	defer to.Close()
	for buffer := make([]byte, 64<<10); ; {
		n, err := from.Read(buffer)
		if err == nil && !c.cut.Load() {
			_, err = to.Write(buffer[:n])
		}
		if err != nil {
			return
		}
	}
}

// mend ends the connections, which have lost bytes.
func (c *cable) mend() {
	c.mu.Lock()
	defer c.mu.Unlock()
	for _, conn := range c.conns {
		_ = conn.Close()
	}
	c.conns = nil
	c.cut.Store(false)
}
