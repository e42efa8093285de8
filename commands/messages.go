package commands

import (
	"github.com/mapweave/mapweave/protocol"
	"github.com/mapweave/mapweave/scene"
)

var (
	errStateKeys  = tooLarge("a player's state", protocol.MaxStateKeys, "keys")
	errStateBytes = tooLarge("a player's state", protocol.MaxStateBytes, "bytes")
)

func (t *turn) PlayerState(m *protocol.PlayerState) error {
	if _, err := MergeState(nil, m); err != nil {
		return err
	}
	return t.accept()
}

func (t *turn) PlayerMessage(m *protocol.PlayerMessage) error {
	if err := CheckMessage(m); err != nil {
		return err
	}
	return t.accept()
}

// MergeState returns a player's values after the command, if they stay within the limits.
// No log has them, so whoever relays the command keeps them.
func MergeState(old scene.Properties, m *protocol.PlayerState) (scene.Properties, error) {
	// The command itself is relayed, so it may be no larger than it takes to replace every key.
	switch {
	case len(m.Values) > 2*protocol.MaxStateKeys:
		return nil, errStateKeys
	case scene.Properties(m.Values).Bytes() > 2*protocol.MaxStateBytes:
		return nil, errStateBytes
	}
	changes, err := checkProperties(m.Values)
	if err != nil {
		return nil, err
	}
	switch merged := old.With(changes); {
	case len(merged) > protocol.MaxStateKeys:
		return nil, errStateKeys
	case merged.Bytes() > protocol.MaxStateBytes:
		return nil, errStateBytes
	default:
		return merged, nil
	}
}

// CheckMessage checks a message's topic, receivers and size.
func CheckMessage(m *protocol.PlayerMessage) error {
	switch {
	case len(m.Body) > protocol.MaxMessageBytes:
		return tooLarge("a message", protocol.MaxMessageBytes, "bytes")
	case m.Unreliable && len(m.Topic)+len(m.Body) > protocol.MaxUnreliableBytes:
		return tooLarge("an unreliable message", protocol.MaxUnreliableBytes, "bytes")
	case len(m.To) > protocol.MaxReceivers:
		return tooLarge("a message", protocol.MaxReceivers, "named receivers")
	}
	for _, user := range m.To {
		if err := checkID("a receiver's id", user); err != nil {
			return err
		}
	}
	return checkName("the topic", m.Topic)
}
