// Package internode is what nodes say to each other, and its form on the bus.
package internode

import (
	"log/slog"

	"github.com/mapweave/mapweave/protocol"
	"github.com/mapweave/mapweave/server/internal/cluster"
)

//go:generate go run ../../../internal/gen -schema messages.xml -go messages_gen.go -package internode

// Relays is commands that are not logged, from the players of one node.
type Relays []protocol.Command

// Exchange sends and receives a *replica.Forward, a *replica.Outcome, Relays, or one of this package's packets.
// A nil Exchange is that of a server on its own: nobody hears it, and it hears nobody.
type Exchange struct {
	cluster.Bus
	log *slog.Logger
}

// NewExchange returns nil without a bus.
func NewExchange(bus cluster.Bus, log *slog.Logger) *Exchange {
	if bus == nil {
		return nil
	}
	return &Exchange{Bus: bus, log: log}
}

// Send keeps no reference to the message.
func (x *Exchange) Send(to cluster.Topic, message any) {
	if x != nil {
		x.Bus.Send(to, encode(message))
	}
}

// Listen hands over the topic's messages, one at a time.
func (x *Exchange) Listen(topic cluster.Topic, receive func(message any)) (stop func()) {
	if x == nil {
		return func() {}
	}
	return x.Bus.Listen(topic, func(data []byte) {
		if message, err := decodeMessage(data); err != nil {
			x.log.Warn("a message from another node cannot be read", "cause", err)
		} else if message != nil {
			receive(message)
		}
	})
}
