package history

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/mapweave/mapweave/protocol"
)

// plain is a scene as fields by object: its asset, its place as "parent@x", and its properties.
type plain map[string]fields

type fields map[string]string

func (f fields) parent() string { return strings.Split(f["place"], "@")[0] }

func (m *table) plain() plain {
	objects := plain{}
	for _, o := range append(m.head.Shown(), m.head.Scene.Get("")) {
		f := fields{}
		if o.ID != "" {
			f = fields{"asset": o.Asset, "place": fmt.Sprint(o.Parent, "@", o.Position.X)}
		}
		for _, p := range o.Properties {
			f[p.Key] = p.Value
		}
		if o.Live() && len(f) > 0 {
			objects[o.ID] = f
		}
	}
	return objects
}

// turn is the whole scene on either side of what one user did.
type turn struct {
	user          string
	wiped         bool
	before, after plain
}

// modelRevert knows nothing of steps or values. It goes by who touched what: of each field it takes back
// the changes that eve made after everyone else's last one. It reports false if that leaves a cycle.
func modelRevert(turns []turn) (_ plain, sound bool) {
	now := turns[len(turns)-1].after
	scene, spared := plain{}, plain{}
	ids := map[string]bool{}
	for _, t := range turns {
		for _, id := range slices.AppendSeq(slices.Collect(maps.Keys(t.before)), maps.Keys(t.after)) {
			ids[id] = true
		}
	}
	for id := range ids {
		object, others := maps.Clone(now[id]), map[string]bool{}
		for _, t := range slices.Backward(turns) {
			before, after := t.before[id], t.after[id]
			comesOrGoes := id != "" && (before == nil) != (after == nil)
			switch {
			case t.user != "eve" && (comesOrGoes || t.wiped):
				others["life"] = true
			case others["life"]:
			case comesOrGoes && after == nil && object == nil:
				object = maps.Clone(before)
			case comesOrGoes && len(others) == 0:
				object, spared[id] = nil, object
			case comesOrGoes:
				others["life"] = true
			default:
				for _, field := range []string{"place", "j", "k"} {
					if before[field] == after[field] || others[field] {
						continue
					}
					if object == nil {
						object = fields{}
					}
					if t.user != "eve" {
						others[field] = true
					} else if object[field] = before[field]; before[field] == "" {
						delete(object, field)
					}
				}
			}
		}
		if len(object) > 0 {
			scene[id] = object
		}
	}
	return scene, modelTree(scene, now, spared)
}

func modelTree(scene, now, spared plain) (sound bool) {
	orphan := func(parentIsSpared bool) string {
		for _, id := range slices.Sorted(maps.Keys(scene)) {
			if p := scene[id].parent(); p != "" && scene[p] == nil && (spared[p] != nil) == parentIsSpared {
				return id
			}
		}
		return ""
	}
	for {
		if id := orphan(false); id != "" && now[id] == nil {
			delete(scene, id)
			delete(spared, id)
		} else if id != "" {
			scene[id]["place"] = now[id]["place"]
		} else if id = orphan(true); id != "" {
			scene[scene[id].parent()] = spared[scene[id].parent()]
		} else {
			break
		}
	}
	for id := range scene {
		for depth := 0; id != ""; id, depth = scene[id].parent(), depth+1 {
			if depth > len(scene) {
				return false
			}
		}
	}
	return true
}

// act does one random thing. Each id and value is new, so that a value tells who wrote it.
func act(m *table, random *rand.Rand, user string, n int) (wiped bool) {
	live := slices.DeleteFunc(slices.Sorted(maps.Keys(m.plain())), func(id string) bool { return id == "" })
	pick := func(orNone bool) string {
		if len(live) == 0 || orNone && random.IntN(3) == 0 {
			return ""
		}
		return live[random.IntN(len(live))]
	}
	x, id := float32(n*1000), pick(false)
	var all []protocol.Command
	switch kind := random.IntN(40); {
	case kind < 10 || id == "":
		all = append(all, batch(made(fmt.Sprint(n), "crate", pick(true)), moved(fmt.Sprint(n), x)))
	case kind < 15:
		all = append(all, batch(moved(id, x), moved(pick(false), x+1)))
	case kind < 22:
		all = append(all, batch(valued(pick(true), string("jk"[random.IntN(2)]), fmt.Sprint(n))))
	case kind < 26:
		all = append(all, batch(hung(id, pick(true), x)))
	case kind < 29:
		all = append(all, selecting(id), frame(id, x+7), frame(id, x+float32(n)), &protocol.Deselect{})
	case kind < 32:
		all = append(all, selecting(id, pick(false)), drag(uint32(n), 1), drag(uint32(n), float32(n)+0.5), &protocol.Deselect{})
	case kind < 35:
		all = append(all, &protocol.GestureBegin{}, batch(moved(id, x)), batch(valued(id, "k", fmt.Sprint(n))), batch(moved(id, x+1)), &protocol.GestureEnd{})
	case kind < 39:
		all = append(all, batch(deleted(id)))
	default:
		all, wiped = append(all, &protocol.MapInit{}), true
	}
	for _, command := range all {
		_ = m.try(user, command) // a cycle is refused
		if random.IntN(25) == 0 {
			m.restart()
		}
	}
	return wiped
}

func TestRevertAgreesWithAModel(t *testing.T) {
	shortStretches(t, 16)
	s, compared, reasons := openStore(t), 0, map[string]int{}
	for seed := range uint64(100) {
		random, m := rand.New(rand.NewPCG(seed, 0)), newTable(t, s, fmt.Sprint(seed))
		var turns []turn
		var since uint64
		for n, first := 1, random.IntN(20); n <= 50; n++ {
			done := turn{user: []string{"ann", "bo", "eve", "eve"}[random.IntN(4)], before: m.plain()}
			done.wiped = act(m, random, done.user, n)
			if done.after = m.plain(); n <= first {
				since = m.head.Seq
			} else {
				turns = append(turns, done)
			}
		}
		before := m.plain()
		for _, left := range m.revert("eve", since) {
			reasons[strings.Split(left, " ")[1]]++
		}
		if want, sound := modelRevert(turns); sound {
			if compared++; !reflect.DeepEqual(m.plain(), want) {
				t.Fatalf("seed %d: from\n%v\nthe revert gives\n%v\nand the model\n%v", seed, before, m.plain(), want)
			}
		}
		if m.revert(protocol.ServerUser, 0); !reflect.DeepEqual(m.plain(), before) {
			t.Fatalf("seed %d: reverting the revert gives\n%v\nnot\n%v", seed, m.plain(), before)
		}
	}
	if compared < 90 || reasons["changed_since"] == 0 || reasons["built_on"] == 0 || reasons["parent_gone"] == 0 {
		t.Errorf("only %d runs were compared, which left %v", compared, reasons)
	}
}
