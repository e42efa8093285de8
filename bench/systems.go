package main

import (
	"strings"

	"github.com/mapweave/mapweave/bench/internal/bots"
	"github.com/mapweave/mapweave/client"
	"github.com/mapweave/mapweave/internal/load"
)

// system is a server and the way to play against it.
type system struct {
	name, title, colour string
	command             string // found on PATH, and run in this folder; PORT and DATA are filled in
	ready               string // what it prints once it listens
	protocol            client.Protocol
	newBot              func(*load.Seat) (load.Bot, error) // nil for Mapweave's own
	webSocket, sealed   bool
	compiles            bool // as it runs, and so needs a longer warm-up
}

const (
	mapweaveCommand = "mapweave --game-server-port PORT --http-port PORT --data-dir DATA"
	tokenSecret     = "only for a throwaway server on loopback"
)

var (
	mapweaveBinary = &system{
		name: "binary", title: "Mapweave, binary", colour: "#1d4ed8",
		command: mapweaveCommand, ready: "serving", protocol: client.Binary, sealed: true,
	}
	mapweaveClear = &system{
		name: "clear", title: "Mapweave, unsealed", colour: "#3b82f6",
		command: mapweaveCommand, ready: "serving", protocol: client.Binary,
	}
	mapweaveWebSocket = &system{
		name: "websocket", title: "Mapweave, WebSocket", colour: "#0891b2",
		command: mapweaveCommand, ready: "serving", protocol: client.Binary, webSocket: true,
	}
	colyseus = &system{
		name: "colyseus", title: "Colyseus", colour: "#c2410c",
		command: "node colyseus/server.js PORT", ready: "listening", newBot: bots.Colyseus, compiles: true,
	}
	relayBinary = &system{
		name: "relay-binary", title: "Bare relay, binary", colour: "#9ca3af",
		command: "relay binary PORT", ready: "relaying", newBot: bots.BinaryRelay,
	}
	mapweaveText = &system{
		name: "text", title: "Mapweave, text", colour: "#60a5fa",
		command: mapweaveCommand, ready: "serving", protocol: client.Text,
	}
	nats = &system{
		name: "nats", title: "NATS", colour: "#f59e0b",
		command: "nats-server --addr 127.0.0.1 --port PORT", ready: "Server is ready", newBot: bots.NATS,
	}
	relayText = &system{
		name: "relay-text", title: "Bare relay, text", colour: "#9ca3af",
		command: "relay text PORT", ready: "relaying", newBot: bots.TextRelay,
	}

	systems = []*system{mapweaveBinary, mapweaveClear, mapweaveWebSocket, colyseus, relayBinary, mapweaveText, nats, relayText}
)

func (s *system) arguments(port, data string) []string {
	words := strings.Fields(s.command)
	for i, word := range words {
		words[i] = strings.NewReplacer("PORT", port, "DATA", data).Replace(word)
	}
	return words
}
