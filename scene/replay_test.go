package scene

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"testing"

	"github.com/mapweave/mapweave/protocol"
)

// screen follows messages as the Unity client does.
type screen map[string]float32

func (s screen) hear(command protocol.Command) {
	id, _ := Target(command)
	_, has := s[id]
	switch m := command.(type) {
	case *protocol.MapInit:
		clear(s)
	case *protocol.AssetDelete:
		delete(s, id)
	case *protocol.AssetCreate:
		if !has {
			s[id] = m.Position.X
		}
	case *protocol.AssetMove:
		if has {
			s[id] = m.Position.X
		}
	}
}

// editor makes random valid changes to a scene, and shows them on a screen.
type editor struct {
	scene  *Scene
	screen screen
	random *rand.Rand
	seq    uint64
}

func (e *editor) edit(times int) {
	for range times {
		e.seq++
		id, at := fmt.Sprint(e.random.IntN(12)), protocol.Vector{X: float32(e.seq)}
		var command protocol.Command = &protocol.AssetMove{Object: id, Position: at}
		switch dice := e.random.IntN(1000); {
		case dice == 0:
			e.scene.Clear(Stamp{Seq: e.seq})
			clear(e.screen)
			continue
		case !e.scene.Get(id).Live():
			command = &protocol.AssetCreate{Asset: "chair", Object: id, Position: at}
		case dice < 200:
			command = &protocol.AssetDelete{Object: id}
		}
		change, _ := ChangeOf(command)
		e.scene.Put(After(e.scene.Get(id), &change, &Stamp{Seq: e.seq}))
		e.screen.hear(command)
	}
}

func TestReplayLeadsFromAnyBaselineToTheSceneAsItWas(t *testing.T) {
	for seed := range uint64(300) {
		e := editor{scene: New(), screen: screen{}, random: rand.New(rand.NewPCG(seed, 0))}
		e.edit(e.random.IntN(600))
		joiner, baseline := maps.Clone(e.screen), Since(Mark{Seq: e.seq})
		e.edit(e.random.IntN(600))
		want, live := maps.Clone(e.screen), e.scene.Live()
		replay, messages := e.scene.Replay(baseline), 0
		for next := replay.Next(); next != nil; next = replay.Next() {
			joiner.hear(next)
			messages++
			e.edit(e.random.IntN(40)) // which must not disturb the replay
		}
		if !maps.Equal(joiner, want) || live != len(want) || messages > 1+3*12 {
			t.Fatalf("seed %d: %d messages lead to %v, not %v with %d live", seed, messages, joiner, want, live)
		}
	}
}

func TestMemoryFollowsObjectsNotEdits(t *testing.T) {
	e := editor{scene: New(), screen: screen{}, random: rand.New(rand.NewPCG(1, 0))}
	for range 1000 {
		if e.edit(100); len(e.scene.versions.list) > 2*12+slack {
			t.Fatalf("12 objects take %d entries", len(e.scene.versions.list))
		}
	}
}
