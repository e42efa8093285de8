package daemon

import (
	"container/list"
	"context"
	"net"
	"net/http"
	"sync"
)

// maxRequests is how many HTTP connections, WebSockets aside, may be open at once.
const maxRequests = 4096

// shareFiles divides the files that the process may open, so that connections can never take those that the store needs.
func shareFiles(limit int) (requests, webSockets int) {
	requests = min(maxRequests, limit/8)
	return requests, limit - requests - min(1024, limit/4)
}

// connections makes room for a new connection by closing the one that has gone longest without
// an answer. Turning newcomers away instead would let whoever fills the port keep probes out.
type connections struct {
	limit int

	mu     sync.Mutex
	queue  list.List // of net.Conn, the next to be closed first
	places map[net.Conn]*list.Element
}

type connKey struct{}

func (c *connections) watch(server *http.Server) {
	c.places = map[net.Conn]*list.Element{}
	server.ConnContext = func(ctx context.Context, conn net.Conn) context.Context {
		return context.WithValue(ctx, connKey{}, conn)
	}
	server.ConnState = c.changed
}

func (c *connections) changed(conn net.Conn, state http.ConnState) {
	if state == http.StateActive {
		return
	}
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.forget(conn); state != http.StateNew && state != http.StateIdle {
		return
	}
	c.places[conn] = c.queue.PushBack(conn)
	if c.queue.Len() > c.limit {
		oldest := c.queue.Front().Value.(net.Conn)
		c.forget(oldest)
		if secure, ok := oldest.(interface{ NetConn() net.Conn }); ok {
			oldest = secure.NetConn() // closing TLS writes, which could block
		}
		_ = oldest.Close()
	}
}

// spare keeps the request's connection until it has been answered.
func (c *connections) spare(r *http.Request) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.forget(r.Context().Value(connKey{}).(net.Conn))
}

func (c *connections) forget(conn net.Conn) {
	if place := c.places[conn]; place != nil {
		c.queue.Remove(place)
		delete(c.places, conn)
	}
}
