package cluster

import (
	"encoding/hex"
	"fmt"
	"log/slog"
	"sync"
	"sync/atomic"
	"time"

	"github.com/nats-io/nats.go"

	"github.com/mapweave/mapweave/internal/config"
	"github.com/mapweave/mapweave/internal/logging"
	"github.com/mapweave/mapweave/internal/thrift"
	"github.com/mapweave/mapweave/server/internal/tasks"
)

const (
	reconnectWait = 200 * time.Millisecond
	pingInterval  = 2 * time.Second
	probeEvery    = 500 * time.Millisecond
	// silence is how long NATS may leave a probe or a write unanswered.
	silence      = 2 * time.Second
	closeTimeout = 500 * time.Millisecond
	// maxWaiting is how many bytes may wait to be published before further messages are dropped.
	maxWaiting = 256 << 20

	// A large message is an import or a restore. For a while it takes about so many times its size.
	largeMessage, largeMessageGrowth, largeMessageTime = 4 << 20, 10, 10 * time.Second
)

// NATS is a Bus on core NATS. Every call of its library may wait for a silent server, so one goroutine makes them all.
type NATS struct {
	conn       *nats.Conn
	prefix     string
	log        *slog.Logger
	answeredAt atomic.Pointer[time.Time] // nil while the connection is known to be down
	tasks      *tasks.Group
	bell       tasks.Bell

	mu      sync.Mutex
	calls   []func()
	waiting int // bytes
}

// Dial connects, and from then on reconnects by itself. Only nodes with the same identity hear each other.
func Dial(cfg config.Config, identity string, log *slog.Logger) (*NATS, error) {
	b := &NATS{prefix: "mapweave.v2." + hex.EncodeToString([]byte(identity)) + ".", log: logging.Limited(log), tasks: tasks.NewGroup(), bell: tasks.NewBell()}
	options := []nats.Option{
		nats.Name("mapweave " + cfg.NodeName), nats.NoEcho(), nats.PingInterval(pingInterval), nats.FlusherTimeout(2 * silence),
		nats.MaxReconnects(-1), nats.ReconnectWait(reconnectWait), nats.ReconnectJitter(reconnectWait, reconnectWait), nats.IgnoreAuthErrorAbort(),
		// What was said during a break is stale afterwards, and is repeated if it still matters.
		nats.ReconnectBufSize(-1),
		nats.NoCallbacksAfterClientClose(),
		nats.DisconnectErrHandler(func(_ *nats.Conn, err error) {
			b.answeredAt.Store(nil)
			b.log.Warn("NATS is away", "cause", err)
		}),
		nats.ReconnectHandler(func(*nats.Conn) {
			b.answeredAt.Store(new(time.Now()))
			b.log.Info("NATS is back")
		}),
		nats.ErrorHandler(func(_ *nats.Conn, _ *nats.Subscription, err error) { b.log.Warn("NATS reports an error", "cause", err) }),
	}
	if cfg.NatsCredentials != "" {
		options = append(options, nats.UserCredentials(cfg.NatsCredentials))
	}
	if cfg.NatsCA != "" {
		options = append(options, nats.RootCAs(cfg.NatsCA))
	}
	if cfg.NatsCert != "" {
		options = append(options, nats.ClientCert(cfg.NatsCert, cfg.NatsKey))
	}
	var err error
	if b.conn, err = nats.Connect(cfg.NatsURL, options...); err != nil {
		return nil, fmt.Errorf("cannot connect to NATS: %w", err)
	}
	b.answeredAt.Store(new(time.Now()))
	b.tasks.Go(b.makeCalls)
	b.tasks.Go(b.probe)
	return b, nil
}

// Close gives what is waiting a moment to go out, and disconnects. Other nodes notice by the leases what they miss.
func (b *NATS) Close() {
	closed := make(chan struct{})
	b.later(func() {
		_ = b.conn.FlushTimeout(closeTimeout)
		b.conn.Close()
		close(closed)
	})
	select {
	case <-closed:
	case <-time.After(2 * closeTimeout):
	}
	b.tasks.End()
}

// Connected implements Bus.
func (b *NATS) Connected() bool {
	at := b.answeredAt.Load()
	return at != nil && time.Since(*at) < probeEvery+silence
}

// Send implements Bus.
func (b *NATS) Send(to Topic, message []byte) {
	if !b.Connected() || !b.reserve(len(message)) {
		return
	}
	b.later(func() {
		defer b.reserve(-len(message))
		for payload := range split(message, int(b.conn.MaxPayload())) {
			if !b.Connected() {
				return
			}
			if err := b.conn.Publish(b.prefix+string(to), payload); err != nil {
				b.log.Warn("a message to other nodes was not sent", "cause", err)
				return
			}
		}
	})
}

// Listen implements Bus.
func (b *NATS) Listen(topic Topic, receive func(message []byte)) (stop func()) {
	var subscription *nats.Subscription
	var stopped atomic.Bool
	parts := joiner{}
	b.later(func() {
		var err error
		subscription, err = b.conn.Subscribe(b.prefix+string(topic), func(m *nats.Msg) {
			if message := parts.add(m.Data, time.Now()); message != nil && !stopped.Load() {
				if len(message) >= largeMessage {
					time.AfterFunc(largeMessageTime, thrift.Allow(largeMessageGrowth*int64(len(message))))
				}
				receive(message)
			}
		})
		if err != nil {
			b.log.Error("cannot listen to other nodes", "cause", err)
		}
	})
	return func() {
		stopped.Store(true)
		// Unsubscribing fails only if the subscription has ended already.
		b.later(func() { _ = subscription.Unsubscribe() })
	}
}

func (b *NATS) reserve(bytes int) bool {
	b.mu.Lock()
	defer b.mu.Unlock()
	if bytes > 0 && b.waiting > maxWaiting {
		return false
	}
	b.waiting += bytes
	return true
}

func (b *NATS) later(call func()) {
	b.mu.Lock()
	b.calls = append(b.calls, call)
	b.mu.Unlock()
	b.bell.Ring()
}

func (b *NATS) makeCalls() {
	defer b.conn.Close()
	for {
		select {
		case <-b.bell:
		case <-b.tasks.Life.Done():
			return
		}
		b.mu.Lock()
		calls := b.calls
		b.calls = nil
		b.mu.Unlock()
		for _, call := range calls {
			call()
		}
	}
}

func (b *NATS) probe() {
	for tasks.Sleep(b.tasks.Life, probeEvery) {
		if b.conn.FlushTimeout(silence) == nil {
			b.answeredAt.Store(new(time.Now()))
		}
	}
}
