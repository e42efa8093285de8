package server_test

import (
	"flag"
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/mapweave/mapweave/internal/config"
	"github.com/mapweave/mapweave/internal/journal"
)

var seeds = flag.Uint64("seeds", 4, "how many sessions TestUnityClientsConverge plays, with a map server and without")

func TestUnityClientsConverge(t *testing.T) {
	t.Parallel()
	for seed := range *seeds {
		for _, saves := range []*savedMap{nil, {}} {
			t.Run(fmt.Sprintf("seed %d, map server %t", seed, saves != nil), func(t *testing.T) {
				t.Parallel()
				simulate(t, func(c *config.Config) {
					if saves != nil {
						withMapServer(t, saves)(c)
					}
					c.Admins, c.LockIdle, c.SaveOverlap, c.ReplayRate = creators, time.Second, 5*time.Second, 100
				}, func(w *world) { (&session{world: w, random: rand.New(rand.NewPCG(seed, 0)), saves: saves}).play() })
			})
		}
	}
}

var creators = []string{"ann", "bo", "보라", "dee"}

// session is random creators at work on one map.
type session struct {
	*world
	random    *rand.Rand
	saves     *savedMap
	builders  []*builder
	created   int
	startedAt time.Time
}

// builder is a person at a Unity client.
type builder struct {
	*unity
	dragged   string // the selection that it has seen granted
	dragLeft  int    // frames
	busyUntil time.Time
}

func (s *session) play() {
	onlySaved := map[string]float32{}
	if s.saves != nil {
		onlySaved = map[string]float32{"-1": 0.5, "-2": 1.5, "-3": 2.5, "-4": 3.5}
		s.saves.xs, s.saves.delay = maps.Clone(onlySaved), time.Duration(s.random.IntN(2500))*time.Millisecond
		s.saves.savedAt.Store(new(time.Now()))
	}
	witness := s.join("witness")
	for _, user := range creators {
		s.builders = append(s.builders, s.arrive(user))
	}
	s.run(40*time.Second, true)
	s.run(15*time.Second, false)

	if len(only("MapInit", witness.heard())) > 0 {
		clear(onlySaved)
	}
	if moves := only("AssetMove", witness.heard()); len(moves) == 0 {
		s.Fatal("nothing was moved")
	}
	s.compare("at the end", onlySaved)
	s.crash()
	s.builders = append(s.builders, s.arrive("a late joiner"))
	s.run(15*time.Second, false)
	s.compare("after a crash", onlySaved)
}

func (s *session) compare(when string, onlySaved map[string]float32) {
	now, err := s.server.SceneAt(s.Context(), mapID, journal.Now)
	s.must(err)
	want := maps.Clone(onlySaved)
	for _, o := range now.Objects {
		if want[o.ID] = o.Position.X; o.Deleted {
			delete(want, o.ID)
		}
	}
	for _, b := range s.builders {
		got := b.positions()
		for _, id := range slices.AppendSeq(slices.Collect(maps.Keys(got)), maps.Keys(want)) {
			if x, has := got[id]; x != want[id] || has != hasKey(want, id) {
				s.Fatalf("%s, %s shows %s at %v (%t), not at %v. It heard:\n%s", when, b.user, id, x, has, want[id], b.story(id))
			}
		}
	}
}

func hasKey(xs map[string]float32, id string) bool {
	_, has := xs[id]
	return has
}

// story is what the client heard of an object and of the whole map.
func (b *builder) story(id string) (lines string) {
	for _, m := range b.heard() {
		if f := m.fields(); strings.HasPrefix(f[0], "Map") || f[0] == "PlayerJoin" && f[1] == b.user || slices.Contains(f[3:], id) && f[0] != "PlayerJoin" {
			lines += m.at.Format("04:05.000 ") + m.text + "\n"
		}
	}
	return lines
}

func (s *session) arrive(user string) *builder {
	u := &unity{
		textClient: s.dial(user), random: s.random, saves: s.saves,
		commas: s.random.IntN(3) == 0, skew: time.Duration(s.random.IntN(4000)) * time.Millisecond,
	}
	u.throws = u.commas && s.random.IntN(2) == 0
	u.start()
	return &builder{unity: u}
}

func (s *session) run(d time.Duration, editing bool) {
	for range d / frame {
		arrived := make([][]message, len(s.builders))
		for i, b := range s.builders {
			arrived[i] = b.take()
		}
		for i, b := range s.builders {
			b.exchange(arrived[i])
		}
		for i, b := range s.builders {
			if b.hasQuit || editing && s.random.IntN(1500) == 0 && time.Now().After(b.busyUntil) {
				// It has left, or has crashed and is started again.
				s.builders[i] = s.arrive(b.user)
			} else if editing && !b.readyAt.IsZero() {
				s.act(b)
			}
		}
		if s.pass(frame); editing && s.random.IntN(1000) == 0 {
			s.restart()
			s.startedAt = time.Now()
		}
	}
}

func (s *session) act(b *builder) {
	anywhere := float32(s.random.IntN(4000)) / 4
	object, holding := b.scene[b.held]
	switch {
	case holding && b.held != b.dragged:
		b.dragged = b.held
		b.move(b.held, object.x)
	case holding && b.dragLeft > 0:
		b.dragLeft--
		b.move(b.held, anywhere)
		b.busyUntil = time.Now().Add(10 * frame)
	case time.Now().After(b.busyUntil):
		b.busyUntil = b.within(time.Second).Add(10 * frame)
		s.begin(b, holding, anywhere)
	}
}

func (s *session) begin(b *builder, holding bool, anywhere float32) {
	loaded := slices.DeleteFunc(slices.Sorted(maps.Keys(b.scene)), func(id string) bool { return time.Now().Before(b.scene[id].loadedAt) })
	switch roll := s.random.IntN(200); {
	case roll < 35:
		s.created++
		b.say("AssetCreate", placing(s.created, b.write(anywhere))...)
	case roll < 95 && len(loaded) > 0:
		b.say("AssetSelect", loaded[s.random.IntN(len(loaded))])
	case roll < 150 && holding:
		b.dragLeft = 1 + s.random.IntN(4)
	case roll < 165 && holding:
		b.say("AssetDelete", b.held)
	case roll < 175 && holding:
		b.say("AssetDeselect", b.held)
	case roll < 175:
	case roll < 191 && min(time.Since(b.readyAt), time.Since(s.startedAt)) > 8*time.Second:
		// A save from before the repair would keep for good what the client had lost.
		b.save()
	case roll >= 191 && roll < 199:
		b.say("PlayerLeave")
	case roll == 199:
		b.say("MapInit")
		b.busyUntil = time.Now().Add(3 * time.Second)
	}
}
