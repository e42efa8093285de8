// Package cluster carries messages between nodes over core NATS. Any message may be lost.
package cluster

import (
	"context"
	"encoding/hex"
	"fmt"
	"log/slog"
	"time"

	"github.com/nats-io/nats.go"

	"github.com/mapweave/mapweave/internal/config"
	"github.com/mapweave/mapweave/internal/logging"
)

const (
	// wireVersion is in every subject, so that releases which cannot read each other never try to.
	wireVersion = "v1"

	reconnectWait = 200 * time.Millisecond
	pingInterval  = 2 * time.Second
	flushTimeout  = 500 * time.Millisecond
)

// Bus is one node's connection.
type Bus struct {
	conn   *nats.Conn
	prefix string
	log    *slog.Logger
}

// Topic is where a message goes. Names are in hex, so that no id becomes a wildcard or a separator.
type Topic string

// Everyone reaches all other nodes.
const Everyone Topic = "all"

// Node reaches one node.
func Node(name string) Topic { return Topic("node." + hex.EncodeToString([]byte(name))) }

// Map reaches the other nodes that have the map open.
func Map(id string) Topic { return Topic("map." + hex.EncodeToString([]byte(id))) }

// Dial connects, and from then on reconnects by itself.
func Dial(cfg config.Config, log *slog.Logger) (*Bus, error) {
	log = logging.Limited(log)
	options := []nats.Option{
		nats.Name("mapweave " + cfg.NodeName), nats.NoEcho(), nats.PingInterval(pingInterval),
		nats.MaxReconnects(-1), nats.ReconnectWait(reconnectWait), nats.ReconnectJitter(reconnectWait, reconnectWait), nats.IgnoreAuthErrorAbort(),
		// What was said during a break is stale afterwards, and is repeated if it still matters.
		nats.ReconnectBufSize(-1),
		nats.NoCallbacksAfterClientClose(),
		nats.DisconnectErrHandler(func(_ *nats.Conn, err error) { log.Warn("NATS is away", "cause", err) }),
		nats.ReconnectHandler(func(*nats.Conn) { log.Info("NATS is back") }),
		nats.ErrorHandler(func(_ *nats.Conn, _ *nats.Subscription, err error) { log.Warn("NATS reports an error", "cause", err) }),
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
	conn, err := nats.Connect(cfg.NatsURL, options...)
	if err != nil {
		return nil, fmt.Errorf("cannot connect to NATS: %w", err)
	}
	// Clusters that share a NATS are told apart by their database.
	return &Bus{conn: conn, prefix: "mapweave." + wireVersion + "." + hex.EncodeToString([]byte(cfg.MongoDatabase)) + ".", log: log}, nil
}

// Close sends what is buffered, and disconnects.
func (b *Bus) Close() {
	_ = b.conn.FlushTimeout(flushTimeout) // Peers notice by the lease what they miss here.
	b.conn.Close()
}

// Connected reports whether messages are getting through.
func (b *Bus) Connected() bool { return b.conn.IsConnected() }

// Send publishes an *owner.Forward, an *owner.Outcome, Relays, or one of this package's frames.
func (b *Bus) Send(to Topic, message any) {
	if !b.Connected() {
		return
	}
	split(encode(message), int(b.conn.MaxPayload()), func(payload []byte) {
		if err := b.conn.Publish(b.prefix+string(to), payload); err != nil {
			b.log.Warn("a message to other nodes was not sent", "cause", err)
		}
	})
}

// Listen hands over the topic's messages, in order, on a goroutine of its own.
func (b *Bus) Listen(topic Topic, receive func(message any)) (stop func(), err error) {
	parts := joiner{}
	return b.subscribe(string(topic), func(m *nats.Msg) {
		var message any
		data, err := parts.add(m.Data, time.Now())
		if err == nil {
			message, err = decodeMessage(data)
		}
		if err != nil {
			b.log.Warn("a message from another node cannot be read", "cause", err)
		} else if message != nil {
			receive(message)
		}
	})
}

// AnswerLoads answers the AskLoads of other nodes.
func (b *Bus) AnswerLoads(node string, loads func() Loads) (stop func(), err error) {
	return b.subscribe(loadsSubject(node), func(m *nats.Msg) {
		if err := m.Respond(encode(loads())); err != nil {
			b.log.Warn("the list of maps was not sent", "cause", err)
		}
	})
}

// AskLoads returns the maps that another node owns.
func (b *Bus) AskLoads(ctx context.Context, node string) (Loads, error) {
	reply, err := b.conn.RequestWithContext(ctx, b.prefix+loadsSubject(node), nil)
	if err != nil {
		return nil, err
	}
	message, err := decodeMessage(reply.Data)
	loads, _ := message.(Loads)
	return loads, err
}

func loadsSubject(node string) string { return string(Node(node)) + ".loads" }

func (b *Bus) subscribe(subject string, handle nats.MsgHandler) (stop func(), err error) {
	subscription, err := b.conn.Subscribe(b.prefix+subject, handle)
	if err != nil {
		return nil, err
	}
	// Unsubscribing fails only when the connection has closed, which ends the subscription too.
	return func() { _ = subscription.Unsubscribe() }, nil
}
