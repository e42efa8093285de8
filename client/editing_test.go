package client_test

import (
	"errors"
	"maps"
	"slices"
	"testing"

	"github.com/mapweave/mapweave/client"
	"github.com/mapweave/mapweave/internal/mapmodel"
	"github.com/mapweave/mapweave/protocol"
)

func x(x float32) client.Transform {
	return client.Transform{Position: client.Vector{X: x}, Scale: unit}
}

func crateAt(at float32) client.Object {
	return client.Object{Asset: "crate", Type: "prop", Transform: client.Transform{Position: client.Vector{X: at}}}
}

// screen is what a program has that listens only for Asset messages.
func (p *player) screen() mapmodel.Screen {
	screen := mapmodel.Screen{}
	for _, event := range p.heard(client.Applied) {
		screen.Hear(event.Command)
	}
	return screen
}

func TestBuildingWithATree(t *testing.T) {
	simulate(t, 1, func(w *world) {
		ann, ctx := w.join("ann"), w.patient()
		watchers := []*player{ann, w.join("bo"), w.join("cy", speaking(client.Text))}
		expect := func(places map[string]float32) {
			w.Helper()
			w.must(ann.Wait(ctx))
			late := w.join("late")
			defer late.Close()
			for _, p := range append(watchers, late) {
				w.eventually(p.user+" has the places", func() bool {
					return maps.EqualFunc(p.Scene().Objects, places, func(o client.Object, at float32) bool { return o.Transform == x(at) }) &&
						maps.EqualFunc(p.screen(), places, func(o mapmodel.Object, at float32) bool { return o.Local[0][3] == float64(at) })
				})
			}
		}
		var b client.Batch
		b.Create("1", crateAt(10)).CreateIn("2", "1", crateAt(1)).Set("2", "light", map[string]string{"colour": "<red>"}).Create("3", crateAt(5)).Set("", "sky", 1)
		w.must(ann.Apply(ctx, &b), ann.SetSelection(ctx, "1"), ann.AddToSelection(ctx, "3"))
		expect(map[string]float32{"1": 10, "2": 11, "3": 5})

		drag := ann.BeginDrag(client.Vector{})
		w.must(drag.To(ctx, x(1)), drag.To(ctx, x(2)))
		expect(map[string]float32{"1": 12, "2": 13, "3": 7})
		w.must(drag.Cancel(ctx))
		expect(map[string]float32{"1": 10, "2": 11, "3": 5})

		w.must(ann.BeginGesture(ctx, "Arrange"))
		drag = ann.BeginDrag(client.Vector{})
		w.must(drag.To(ctx, x(4)), drag.Drop(ctx), ann.Apply(ctx, new(client.Batch).SetParent("3", "2")), ann.EndGesture(ctx))
		expect(map[string]float32{"1": 14, "2": 15, "3": 9})
		scene := watchers[1].Scene()
		w.eventually("bo has the parent", func() bool { scene = watchers[1].Scene(); return scene.Parent("3") == "2" })
		var light struct{ Colour string }
		if found, err := scene.Property("2", "light", &light); !found || err != nil || light.Colour != "<red>" || scene.Properties("").Get("sky") != "1" ||
			scene.Local("3") != x(-6) || !slices.Equal(scene.Children("1"), []string{"2"}) || !slices.Equal(scene.Selection("ann"), []string{"1", "3"}) {
			t.Errorf("bo has %v", scene)
		}

		w.must(ann.SetCreator(ctx, "bo", true), ann.Wait(ctx), watchers[1].SetSelection(ctx, "2"))
		if why, ok := errors.AsType[*client.Refusal](watchers[1].Wait(ctx)); !ok || why.Code != "locked" || why.Object != "2" || why.Holder != "ann" {
			t.Errorf("selecting inside another's selection gives %v", why)
		}
		w.must(ann.Apply(ctx, new(client.Batch).Delete("1")))
		expect(nil)
		w.must(ann.Undo(ctx), ann.Undo(ctx))
		expect(map[string]float32{"1": 10, "2": 11, "3": 5})
	})
}

func TestStateAndMessages(t *testing.T) {
	simulate(t, 1, func(w *world) {
		ann, bo, ctx := w.join("ann"), w.join("bo"), w.patient()
		w.must(ann.SetState(ctx, "tool", "brush"), ann.SetState(ctx, "hat", 3), ann.SetState(ctx, "hat", nil))
		cy := w.join("cy")
		hasTool := func(p *player) func() bool {
			return func() bool {
				return slices.Equal(p.Scene().States["ann"], client.Properties{{Key: "tool", Value: `"brush"`}})
			}
		}
		w.eventually("a late joiner has the state", hasTool(cy))

		w.must(ann.SendMessage(ctx, "whisper", []byte{0, 255}, "bo"), ann.SendUnreliable("ping", nil), ann.SendMessage(ctx, "chat", []byte("nice ;)")))
		w.eventually("the messages arrive", func() bool { return bo.count(protocol.IDPlayerMessage) == 3 && cy.count(protocol.IDPlayerMessage) == 2 })
		if err := ann.SetState(ctx, "cape", make([]byte, protocol.MaxStateBytes)); err == nil {
			t.Error("a state beyond the limit is sent")
		}

		w.stop()
		w.start()
		w.eventually("the state is back after a restart", hasTool(w.join("di")))
		w.must(ann.Close())
		w.eventually("it ends with the player", func() bool { return len(bo.Scene().States) == 0 })
	})
}
