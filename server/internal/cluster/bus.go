// Package cluster is what nodes share: a bus for their messages, and leases that say who owns which map.
package cluster

import "encoding/hex"

// Bus carries bytes between nodes. No call blocks, and any message may be lost, but
// those that one node sends to one topic arrive in order. A node does not hear itself.
type Bus interface {
	// Send keeps the message, which may be of any size.
	Send(to Topic, message []byte)
	// Listen hands over the topic's messages, one at a time.
	Listen(topic Topic, receive func(message []byte)) (stop func())
	// Connected reports whether messages are getting through.
	Connected() bool
}

// Topic is where a message goes. Names are in hex, so that no id becomes a wildcard or a separator.
type Topic string

// Everyone reaches all other nodes.
const Everyone Topic = "all"

// roll is where each node that is on the bus says its name and its address, with a NUL after the first.
const roll Topic = "roll"

// Node reaches one node.
func Node(name string) Topic { return Topic("node." + hex.EncodeToString([]byte(name))) }

// Map reaches the other nodes that have the map open.
func Map(id string) Topic { return Topic("map." + hex.EncodeToString([]byte(id))) }
