// Package demo furnishes a map on a fresh server, and keeps a few bots busy on it.
package demo

import (
	"context"
	"fmt"
	"math"
	"strconv"
	"strings"
	"sync"

	"github.com/mapweave/mapweave/client"
	"github.com/mapweave/mapweave/protocol"
)

// Map is the id of the demo's map.
const Map = "1"

// cast is the bots. The first joins first, and so is the map's admin.
var cast = []struct {
	nickname string
	protocol client.Protocol
	carries  bool
}{
	{"Host bot", client.Binary, false},
	{"Porter bot", client.Binary, true},
	{"Rover bot", client.Binary, false},
	{"Mover bot", client.Text, true},
}

// Run plays on the server at a UDP address until ctx ends. It calls ready once the map is furnished.
func Run(ctx context.Context, address string, ready func()) error {
	playing, stop := context.WithCancel(ctx)
	var bots sync.WaitGroup
	defer bots.Wait()
	defer stop()

	crates := &yard{left: map[string]client.Transform{}}
	var host *client.Client
	for i, role := range cast {
		b := &bot{user: strings.ToLower(strings.Fields(role.nickname)[0]), carries: role.carries, yard: crates, host: host, street: float64(i) * math.Pi / 2}
		b.x, b.z = b.destination()
		options := client.Options{Addresses: []string{address}, Protocol: role.protocol, User: b.user, Nickname: role.nickname, Map: Map}
		arrivals := make(chan string, 256)
		if i == 0 {
			options.OnEvent = func(e client.Event) { noteArrival(e, arrivals) }
		}
		var err error
		if b.Client, err = client.Dial(playing, options); err == nil {
			bots.Go(func() {
				defer b.Close()
				b.live(playing)
			})
		}
		if err == nil && i == 0 {
			host = b.Client
			bots.Go(func() { welcome(playing, b.Client, arrivals) })
			err = furnish(playing, host, crates)
		}
		if ctx.Err() != nil {
			return nil
		} else if err != nil {
			return fmt.Errorf("%s cannot start: %w", role.nickname, err)
		}
	}
	ready()
	<-ctx.Done()
	return nil
}

func furnish(ctx context.Context, host *client.Client, crates *yard) error {
	for i, object := range village() {
		id := strconv.Itoa(i + 1)
		if err := host.Create(ctx, id, object); err != nil {
			return err
		}
		if object.Asset == "crate" {
			crates.put(id, object.Transform)
		}
	}
	return host.Wait(ctx)
}

func noteArrival(e client.Event, arrivals chan<- string) {
	if join, ok := e.Command.(*protocol.PlayerJoin); ok {
		select {
		case arrivals <- join.User:
		default: // an event handler must not block
		}
	}
}

// welcome makes a creator of everyone who joins.
func welcome(ctx context.Context, host *client.Client, arrivals <-chan string) {
	for {
		select {
		case <-ctx.Done():
			return
		case user := <-arrivals:
			if host.SetCreator(ctx, user, true) != nil {
				return
			}
		}
	}
}
