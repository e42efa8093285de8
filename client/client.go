// Package client joins a Mapweave map, keeps a live copy of its scene, and edits it.
//
// Commands return once they are queued. Predicted shows them at once, and Scene when the server has accepted them.
// Wait blocks until it has answered them all. A Client reconnects by itself until it is closed or the
// server ends the session.
package client

import (
	"context"
	"errors"
	"fmt"
	"net"
	"sync"
	"time"

	"github.com/mapweave/mapweave/protocol"
)

const (
	closeWithin = 3 * time.Second
	maxRefusals = 100 // that Wait reports; OnEvent hears of all
)

// Client is one user on one map. It is safe for concurrent use.
type Client struct {
	options Options
	stop    context.CancelFunc
	done    chan struct{}
	tickets tickets // belongs to run

	mu          sync.Mutex
	changed     sync.Cond
	session     *Session
	conn        net.Conn // nil between attempts
	events      []Event  // not yet passed to OnEvent
	dispatching bool
	refusals    []error
	ids         idMaker
}

// Dial joins the map, and returns once it has the scene. It keeps trying until ctx ends, unless
// the server refuses. The client outlives ctx.
func Dial(ctx context.Context, options Options) (*Client, error) {
	if len(options.Addresses) == 0 {
		return nil, errors.New("no server address is given")
	}
	for _, address := range options.Addresses {
		if _, _, err := net.SplitHostPort(address); err != nil {
			return nil, err
		}
	}
	if options.StayOnNode = options.StayOnNode || options.Dial != nil; options.Dial == nil {
		options.Dial = DialUDP
	}
	c := &Client{options: options, done: make(chan struct{})}
	c.changed.L, c.tickets.options = &c.mu, &c.options
	options.OnEvent = c.collect
	var err error
	// A datagram that cannot be written is as good as lost, which the session deals with.
	if c.session, err = NewSession(options, func(datagram []byte) { _, _ = c.conn.Write(datagram) }); err != nil {
		return nil, err
	}
	var life context.Context
	life, c.stop = context.WithCancel(context.WithoutCancel(ctx))
	go c.run(life)
	if err := c.Wait(ctx); err != nil {
		if cause := c.abort(); cause != nil && !errors.Is(err, cause) {
			err = fmt.Errorf("%w (%w)", cause, err)
		}
		return nil, fmt.Errorf("joining map %s: %w", options.Map, err)
	}
	return c, nil
}

// Send queues any command as this user's. It blocks while MaxPending commands await the server.
func (c *Client) Send(ctx context.Context, command protocol.Command) error {
	c.mu.Lock()
	defer c.mu.Unlock()
	var result error
	if err := c.await(ctx, func() bool {
		result = c.session.Send(time.Now(), command)
		return !errors.Is(result, ErrBusy)
	}); err != nil {
		return err
	}
	c.flush()
	return result
}

// Wait blocks until the server has answered every command, and OnEvent has heard the answers.
// It returns the refusals since the last Wait, joined; each is a *Refusal.
func (c *Client) Wait(ctx context.Context) error {
	c.mu.Lock()
	defer c.mu.Unlock()
	if err := c.await(ctx, func() bool {
		return (c.session.Idle() || c.session.State() == Ended) && len(c.events) == 0 && !c.dispatching
	}); err != nil {
		return err
	}
	problems := c.refusals
	c.refusals = nil
	if c.session.State() == Ended {
		problems = append(problems, c.session.Err())
	}
	return errors.Join(problems...)
}

// View calls read with the live scene, which stands still meanwhile. It must not keep
// the scene or call the client.
func (c *Client) View(read func(*Scene)) {
	c.mu.Lock()
	defer c.mu.Unlock()
	read(c.session.Scene())
}

// Scene returns a copy of the scene.
func (c *Client) Scene() (scene Scene) {
	c.View(func(live *Scene) { scene = live.Clone() })
	return scene
}

// Done is closed when the client has ended for good, after its last event.
func (c *Client) Done() <-chan struct{} { return c.done }

// Err returns why the client has ended, or nil while it lives.
func (c *Client) Err() error {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.session.State() != Ended {
		return nil
	}
	return c.session.Err()
}

// Close leaves the map, giving pending commands three seconds. It fails if some remain unanswered.
func (c *Client) Close() error {
	c.mu.Lock()
	c.session.Leave()
	c.flush()
	c.mu.Unlock()
	select {
	case <-c.done:
	case <-time.After(closeWithin):
	}
	_ = c.abort()
	c.mu.Lock()
	defer c.mu.Unlock()
	if n := c.session.Pending(); n > 0 && !c.session.left {
		return fmt.Errorf("%d commands were not answered, and may be lost", n)
	}
	return nil
}

// abort ends the client without a word to the server, and returns the last trouble that it had.
func (c *Client) abort() error {
	c.mu.Lock()
	trouble := c.session.Err()
	c.session.end(ErrClosed)
	c.flush()
	c.mu.Unlock()
	c.stop()
	<-c.done
	return trouble
}

// await is called with the lock held.
func (c *Client) await(ctx context.Context, satisfied func() bool) error {
	if satisfied() {
		return nil
	}
	defer context.AfterFunc(ctx, func() {
		c.mu.Lock()
		defer c.mu.Unlock()
		c.changed.Broadcast()
	})()
	for ctx.Err() == nil {
		if c.changed.Wait(); satisfied() {
			return nil
		}
	}
	return ctx.Err()
}
