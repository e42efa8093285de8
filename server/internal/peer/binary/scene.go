package binary

import (
	"github.com/mapweave/mapweave/internal/state"
	"github.com/mapweave/mapweave/protocol"
	"github.com/mapweave/mapweave/scene"
	"github.com/mapweave/mapweave/server/internal/peer"
)

// objectsPerFrame is about what one frame of a scene holds.
const objectsPerFrame = 256

// sceneSince yields the frames that take a client from a baseline to the view as it is now.
func sceneSince(view *state.State, from scene.Baseline) peer.Packets {
	var rest []protocol.Packet
	for _, holder := range view.Locks.Holders() {
		by := protocol.Header{User: holder, Time: view.Locks.Touched(holder)}
		rest = append(rest, &protocol.Select{Header: by, Objects: view.Locks.Selection(holder), Add: true})
	}
	for _, frame := range view.Drags() {
		rest = append(rest, frame)
	}
	return peer.Chain(view.Scene.Transfer(from, view.Seq).Next, peer.List(append(rest, &protocol.SceneEnd{})...))
}
