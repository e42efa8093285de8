package e2e

import (
	"encoding/json"
	"fmt"
	"io"
	"log/slog"
	"net"
	"net/http"
	"net/url"
	"sync"
	"sync/atomic"
	"testing"

	"github.com/mapweave/mapweave/internal/testenv"
	"github.com/mapweave/mapweave/store"
	"github.com/mapweave/mapweave/store/mongostore"
)

// rig is three nodes, each with a cable of its own to one mongod.
type rig struct {
	t      *testing.T
	nats   *testenv.Nats
	store  store.Store
	nodes  []deployment
	cables []*cable
}

func startRig(t *testing.T) *rig {
	mongoURL := testenv.MongoURL(t)
	storage := inMongo(t, mongoURL)
	opened, err := mongostore.Open(t.Context(), mongoURL, storage["MongoDatabase"].(string), slog.New(slog.DiscardHandler))
	noError(t, err)
	t.Cleanup(func() { _ = opened.Close() })
	r := &rig{t: t, nats: testenv.StartNats(t), store: opened}
	direct, err := url.Parse(mongoURL)
	noError(t, err)
	for i := range 3 {
		c := layCable(t, direct.Host)
		r.cables = append(r.cables, c)
		r.nodes = append(r.nodes, deploy(t, storage, testenv.Config{
			"MongoURL": "mongodb://" + c.Addr().String() + "/?directConnection=true", "NatsURL": r.nats.URL, "NodeName": fmt.Sprint(i),
		}))
	}
	return r
}

// admin calls a node's admin API, and decodes the answer.
func (r *rig) admin(node int, method, path string, body io.Reader, answer any) (status int) {
	r.t.Helper()
	request, err := http.NewRequestWithContext(r.t.Context(), method, r.nodes[node].URL()+"/api"+path, body)
	noError(r.t, err)
	request.Header.Set("Authorization", "Bearer "+adminToken)
	request.Header.Set("Content-Type", "application/json")
	response, err := http.DefaultClient.Do(request)
	noError(r.t, err)
	defer response.Body.Close()
	if answer != nil {
		noError(r.t, json.NewDecoder(response.Body).Decode(answer))
	}
	return response.StatusCode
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
