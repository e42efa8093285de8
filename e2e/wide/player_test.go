package wide

import (
	"bytes"
	"context"
	"fmt"
	"io"
	"math/rand/v2"
	"strings"
	"sync/atomic"
	"time"

	"github.com/coder/websocket"

	"github.com/mapweave/mapweave/client"
	"github.com/mapweave/mapweave/internal/auth"
	"github.com/mapweave/mapweave/internal/must"
	"github.com/mapweave/mapweave/internal/state"
	"github.com/mapweave/mapweave/protocol"
)

const window = 64 // creates that a player has under way

var ways = []string{"text", "binary", "ws-text", "ws-binary"}

// player is on a map and has its scene, by any of the ways.
type player struct {
	creates atomic.Int64 // heard of
	// place creates objects, and returns when all are durable.
	place func(firstID, count int)
}

func (r rig) token(user, mapID string) string {
	if secret, ok := r.Config["TokenSecret"].(string); ok {
		return must.Get(auth.Mint(secret, user, mapID, time.Hour))
	}
	return ""
}

func (r rig) dial(way, user, mapID string, adjust ...func(*client.Options)) *client.Client {
	options := client.Options{Addresses: []string{r.Addr()}, Protocol: client.Protocol(way), User: user, Map: mapID, NoScene: true, Token: r.token(user, mapID)}
	for _, change := range adjust {
		change(&options)
	}
	ctx, cancel := context.WithTimeout(r.b.Context(), time.Minute)
	defer cancel()
	joined := must.Get(client.Dial(ctx, options))
	r.b.Cleanup(func() { go func() { _ = joined.Close() }() })
	return joined
}

func (r rig) join(way, user, mapID string) *player {
	if strings.HasPrefix(way, "ws-") {
		return r.joinByWebSocket(way == "ws-binary", user, mapID)
	}
	p := &player{}
	joined := r.dial(way, user, mapID, func(o *client.Options) {
		o.MaxPending, o.OnEvent = window, func(e client.Event) {
			if e.Kind == client.Applied && e.Command.ID() == protocol.IDAssetCreate {
				p.creates.Add(1)
			}
		}
	})
	p.place = func(firstID, count int) {
		for n := range count {
			must.Do(joined.Send(r.b.Context(), chair(firstID+n)))
		}
		must.Do(joined.Wait(r.b.Context()))
	}
	return p
}

func chair(id int) *protocol.AssetCreate {
	return &protocol.AssetCreate{Asset: "chair", Object: fmt.Sprint(id), Type: "Object", Scale: protocol.Vector{X: 1, Y: 1, Z: 1}, MeshCollider: true, Rigidbody: true}
}

func (r rig) joinByWebSocket(binary bool, user, mapID string) *player {
	ctx := r.b.Context()
	socket, _, err := websocket.Dial(ctx, r.URL()+"/ws", nil) //nolint:bodyclose // The library closes it.
	must.Do(err)
	socket.SetReadLimit(-1)
	send := func(command protocol.Command, number int) {
		*command.Head() = protocol.Header{User: user, Time: 1, Serial: uint64(number) << state.CommandBits}
		if binary {
			must.Do(socket.Write(ctx, websocket.MessageBinary, command.AppendFrame(nil)))
		} else {
			must.Do(socket.Write(ctx, websocket.MessageText, command.AppendText(nil)))
		}
	}
	p, ready, underWay := &player{}, make(chan struct{}), make(chan struct{}, window)
	go readWebSocket(ctx, socket, func(id protocol.ID, message []byte) {
		switch id {
		case protocol.IDMapReady:
			close(ready)
		case protocol.IDSceneObjects:
			var objects protocol.SceneObjects
			_, body, _, _ := protocol.NextFrame(message)
			must.Do(objects.Decode(body))
			p.creates.Add(int64(len(objects.Objects)))
		case protocol.IDAssetCreate:
			if p.creates.Add(1); bytes.Contains(message, []byte(user)) {
				<-underWay
			}
		}
	})
	if binary {
		must.Do(socket.Write(ctx, websocket.MessageBinary, (&protocol.Connect{Version: protocol.Version, Client: rand.Uint64(), Attempt: 1}).AppendFrame([]byte{protocol.Magic})))
	}
	token := r.token(user, mapID)
	send(&protocol.PlayerJoin{Map: mapID, HasPeer: token != "", HasToken: token != "", Token: token}, 0)
	send(&protocol.MapReady{}, 0)
	<-ready
	p.place = func(firstID, count int) {
		for n := range count + window {
			if underWay <- struct{}{}; n < count {
				send(chair(firstID+n), n+1)
			}
		}
	}
	return p
}

// readWebSocket tells creates and MapReady from the rest, and looks no closer.
func readWebSocket(ctx context.Context, socket *websocket.Conn, hear func(id protocol.ID, message []byte)) {
	var message bytes.Buffer
	frames := protocol.Reassembler{Limit: protocol.MaxFrame}
	for {
		kind, reader, err := socket.Reader(context.WithoutCancel(ctx))
		if message.Reset(); err == nil {
			_, err = io.Copy(&message, reader)
		}
		switch {
		case err != nil:
			return
		case kind == websocket.MessageBinary:
			must.Do(frames.Feed(message.Bytes(), func(frame []byte) error {
				id, _, _, err := protocol.NextFrame(frame)
				hear(id, frame)
				return err
			}))
		case bytes.HasPrefix(message.Bytes(), []byte("AssetCreate$")):
			hear(protocol.IDAssetCreate, message.Bytes())
		case bytes.HasPrefix(message.Bytes(), []byte("MapReady$")):
			hear(protocol.IDMapReady, message.Bytes())
		}
	}
}
