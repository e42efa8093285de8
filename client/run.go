package client

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net"
	"os"
	"time"

	"github.com/mapweave/mapweave/protocol"
)

// dialWithin bounds the name lookup, the TokenFunc and the ticket of one attempt.
const dialWithin = 10 * time.Second

// run is the client's one goroutine. Each attempt has a new socket, as the old one's network may be gone.
func (c *Client) run(ctx context.Context) {
	defer close(c.done)
	defer c.stop()
	route := route{addresses: c.options.Addresses, stay: c.options.StayOnNode}
	for {
		pause := time.After(joinEvery)
		address, redirectable := route.next(time.Now())
		conn, token, err := c.open(ctx, address)
		c.mu.Lock()
		c.session.AllowRedirect(redirectable)
		if err == nil {
			c.serve(conn, token)
		} else if refusal, ok := errors.AsType[*CloseError](err); ok {
			c.session.dismissed(refusal)
		} else {
			c.session.Disconnect(err)
		}
		if why, ok := errors.AsType[*CloseError](c.session.Err()); ok && why.Code == "token_signature" {
			c.tickets.forget() // the secret that signed it has been retired
		}
		c.dispatch()
		ended := c.session.State() == Ended
		route.movedTo = c.session.Redirect()
		c.mu.Unlock()
		if ended {
			return
		} else if route.movedTo != "" {
			continue
		}
		select {
		case <-pause:
		case <-ctx.Done():
		}
	}
}

func (c *Client) open(ctx context.Context, address string) (conn net.Conn, token string, err error) {
	if err := ctx.Err(); err != nil {
		return nil, "", err
	}
	ctx, cancel := context.WithTimeout(ctx, dialWithin)
	defer cancel()
	token = c.options.Token
	if c.options.TokenFunc != nil {
		if token, err = c.options.TokenFunc(ctx); err != nil {
			return nil, "", fmt.Errorf("getting a token: %w", err)
		}
	}
	if conn, err = c.options.Dial(ctx, address); err != nil {
		return nil, "", err
	}
	if token, err = c.tickets.get(ctx, conn, address, token); err != nil {
		return nil, "", errors.Join(err, conn.Close())
	}
	return conn, token, nil
}

// serve runs the session on one socket until it is Offline or Ended. It holds the lock except while it waits.
func (c *Client) serve(conn net.Conn, token string) {
	c.conn = conn
	buffer := make([]byte, protocol.MaxDatagram)
	c.session.Connect(time.Now(), token)
	for c.flush(); c.connected(); c.flush() {
		if len(c.events) > 0 {
			c.dispatch()
			continue
		}
		c.changed.Broadcast()
		c.mu.Unlock()
		n, err := conn.Read(buffer)
		c.mu.Lock()
		if err == nil {
			c.session.Receive(time.Now(), buffer[:n])
		} else if c.breaksConnection(err) {
			c.session.Disconnect(err)
		}
	}
	c.conn = nil
	_ = conn.Close() // nothing is buffered
}

// breaksConnection lets a text client sit out the "port unreachable" of a server restart,
// as the server knows it by its address.
func (c *Client) breaksConnection(err error) bool {
	if errors.Is(err, os.ErrDeadlineExceeded) {
		return false
	}
	closed := errors.Is(err, net.ErrClosed) || errors.Is(err, io.EOF)
	return closed || c.options.Protocol != Text || c.session.State() != Online
}

func (c *Client) connected() bool {
	return c.session.State() == Connecting || c.session.State() == Online
}

// flush sends what is due. The read deadline is the session's timer, and wakes run when it has work.
func (c *Client) flush() {
	now := time.Now()
	c.session.Flush(now)
	if c.conn == nil {
		return
	}
	wake := c.session.Deadline()
	if len(c.events) > 0 || !c.connected() {
		wake = now
	}
	if err := c.conn.SetReadDeadline(wake); err != nil {
		c.session.Disconnect(err)
	}
}

func (c *Client) collect(event Event) {
	if event.Kind == Refused && len(c.refusals) < maxRefusals {
		c.refusals = append(c.refusals, event.Refusal)
	}
	if c.options.OnEvent != nil {
		c.events = append(c.events, event)
	}
}

// dispatch calls OnEvent without the lock, so that it can look at the scene.
func (c *Client) dispatch() {
	events := c.events
	c.events, c.dispatching = nil, true
	c.mu.Unlock()
	for _, event := range events {
		c.options.OnEvent(event)
	}
	c.mu.Lock()
	c.dispatching = false
	c.changed.Broadcast()
}
