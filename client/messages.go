package client

import (
	"context"
	"slices"

	"github.com/mapweave/mapweave/commands"
	"github.com/mapweave/mapweave/protocol"
)

// SetState sets one of this player's own values, which others find in Scene.States. Nil removes it.
func (c *Client) SetState(ctx context.Context, key string, value any) (err error) {
	property := protocol.Property{Key: key}
	if value != nil {
		if property, err = propertyOf(key, value); err != nil {
			return err
		}
	}
	return c.Send(ctx, &protocol.PlayerState{Values: []protocol.Property{property}})
}

// SendMessage passes bytes to the named users, or without any to all other players, who hear a PlayerMessage.
// It waits while the client reconnects. Nothing stores a message, so one that is under way when a connection breaks is lost.
func (c *Client) SendMessage(ctx context.Context, topic string, body []byte, to ...string) error {
	return c.Send(ctx, &protocol.PlayerMessage{Topic: topic, Body: body, To: to})
}

// SendUnreliable is SendMessage for what is soon outdated: it may be lost, and never waits.
func (c *Client) SendUnreliable(topic string, body []byte, to ...string) error {
	return c.Send(context.Background(), &protocol.PlayerMessage{Topic: topic, Body: body, To: to, Unreliable: true})
}

// ownState is this player's values, which a server has forgotten after a restart, or may have missed.
type ownState struct {
	values  Properties
	removed []protocol.Property // the last few
}

func (s *ownState) merge(m *protocol.PlayerState) error {
	values, err := commands.MergeState(s.values, m)
	if err != nil {
		return err
	}
	s.removed = slices.DeleteFunc(append(s.removed, s.values...), func(p protocol.Property) bool { return values.Get(p.Key) != "" })
	for i := range s.removed {
		s.removed[i].Value = ""
	}
	s.values, s.removed = values, s.removed[max(0, len(s.removed)-protocol.MaxStateKeys/2):]
	return nil
}

// whole returns a command that says all of it, or nil if there is nothing to say.
func (s *ownState) whole() protocol.Command {
	if len(s.values)+len(s.removed) == 0 {
		return nil
	}
	return &protocol.PlayerState{Values: slices.Concat(s.removed, s.values)}
}
