package ws

import (
	"bufio"
	"errors"
	"net"
	"net/http"
	"sync"
	"time"
)

// lastWrite is how long a connection that closes waits for a peer that does not read.
const lastWrite = 100 * time.Millisecond

// corked makes many messages one write to the socket. The library flushes after
// each, and the text protocol has a message for every move.
type corked struct {
	http.ResponseWriter
	socket net.Conn

	mu      sync.Mutex
	holding bool
	held    []byte
	sending []byte // together's alone
}

// Hijack hands the library a writer that leads here.
func (c *corked) Hijack() (net.Conn, *bufio.ReadWriter, error) {
	socket, buffers, err := http.NewResponseController(c.ResponseWriter).Hijack()
	if err == nil {
		c.socket, err = socket, buffers.Flush()
		buffers.Writer.Reset(writerFunc(c.pass))
	}
	return uncorking{socket, c}, buffers, err
}

// uncorking sends what is held before it closes. That may be the answer to the peer's goodbye.
type uncorking struct {
	net.Conn
	cork *corked
}

func (u uncorking) Close() error {
	_ = u.SetWriteDeadline(time.Now().Add(lastWrite))
	u.cork.mu.Lock()
	held := u.cork.held
	u.cork.held = nil
	u.cork.mu.Unlock()
	if len(held) > 0 {
		_, _ = u.Write(held)
	}
	return u.Conn.Close()
}

type writerFunc func([]byte) (int, error)

func (f writerFunc) Write(data []byte) (int, error) { return f(data) }

func (c *corked) pass(data []byte) (int, error) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.holding {
		if len(c.held) > 2*maxBacklog {
			return 0, errors.New("the peer sends pings and does not read")
		}
		c.held = append(c.held, data...)
		return len(data), nil
	}
	return c.socket.Write(data)
}

// together sends all that write writes at its end.
func (c *corked) together(write func() error) error {
	c.mu.Lock()
	c.holding = true
	c.mu.Unlock()
	err := write()
	c.mu.Lock()
	defer c.mu.Unlock()
	// The lock is free during the write, so that a reader which answers a ping is not stuck behind a slow peer.
	for err == nil && len(c.held) > 0 {
		c.sending, c.held = c.held, c.sending[:0]
		c.mu.Unlock()
		_, err = c.socket.Write(c.sending)
		c.mu.Lock()
		if cap(c.sending) > maxKept {
			c.sending = nil
		}
	}
	c.holding = false
	return err
}
