package server_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"
	"time"
)

func TestUnityGetsMovesAndDeletesAgainAtGrowingIntervals(t *testing.T) {
	simulate(t, nil, func(w *world) {
		w.furnish(3, 1)
		ann, unity, plain := w.join("ann"), w.join("bo", unityPeer), w.join("cy")
		ann.do("AssetSelect", "0")
		ann.do("AssetDelete", "0")
		ann.do("AssetSelect", "1")
		ann.send("AssetMove", moving(1, 2)...)
		ann.send("AssetMove", moving(1, 3)...)
		plain.do("MapReady")
		unity.do("MapReady")
		plain.take()

		w.pass(15 * time.Second)
		plain.expect()
		repairs := unity.expect(slices.Repeat([]string{"AssetDelete$ann", "AssetMove$ann"}, 3)...)
		replayed := only("MapReady", unity.heard())[0].at
		for i, wait := range []time.Duration{400 * time.Millisecond, 2 * time.Second, 5 * time.Second} {
			if move := repairs[2*i+1]; xOf(move.fields()[4]) != 3 || !near(move.at.Sub(replayed), wait, 100*time.Millisecond) {
				w.Errorf("%q came %v after the replay", move, move.at.Sub(replayed))
			}
		}
	})
}

func TestUnityIsReplayedWhatItWouldIgnore(t *testing.T) {
	simulate(t, withMapServer(t, &mapServer{}), func(w *world) {
		earlier := w.join("ann")
		earlier.do("AssetSelect", "only in the saved map")
		earlier.sendRaw(fmt.Sprintf("AssetMove$ann;%d;only in the saved map;2/0/0;0/0/0;1/1/1", time.Now().Add(time.Hour).UnixMilli()))
		earlier.do("PlayerLeave")

		ann := w.join("ann", unityPeer)
		ann.send("MapReady")
		w.pass(moment)
		ann.expect("AssetMove$@server", "MapReady$ann")
	})
}

// arrive returns a Unity client that has the map's objects, however long they have taken to load.
func (w *world) arrive(user string, adjust func(*unity)) *unity {
	u := &unity{textClient: w.dial(user), random: rand.New(rand.NewPCG(1, 2))}
	adjust(u)
	u.start()
	u.play(12 * time.Second)
	return u
}

func (u *unity) play(d time.Duration) {
	for range d / frame {
		u.exchange(u.take())
		u.world.pass(frame)
	}
}

func (u *unity) shows(want map[string]float32) {
	u.world.Helper()
	if got := u.positions(); fmt.Sprint(got) != fmt.Sprint(want) {
		u.world.Fatalf("%s shows %v, not %v; it heard %q", u.user, got, want, u.heard())
	}
}

func TestAnObjectThatWasDeletedAndUndoneSinceTheSaveEndsInPlace(t *testing.T) {
	saves := &savedMap{xs: map[string]float32{"1": 1}}
	simulate(t, withMapServer(t, saves), func(w *world) {
		ann := w.join("ann")
		ann.do("AssetCreate", placing(1, 1)...)
		w.pass(w.config.SaveOverlap + time.Second)
		saves.savedAt.Store(new(time.Now()))
		ann.do("AssetSelect", "1")
		ann.send("AssetMove", moving(1, 2)...)
		ann.do("AssetDelete", "1")
		ann.do("Undo")
		w.arrive("bo", func(u *unity) { u.saves = saves }).shows(map[string]float32{"1": 2})
	})
}

func TestACreateThatIsUndoneWhileItsModelLoadsGoes(t *testing.T) {
	simulate(t, nil, func(w *world) {
		ann := w.join("ann")
		bo := w.arrive("bo", func(*unity) {})
		ann.do("AssetCreate", placing(1, 1)...)
		bo.play(frame)
		bo.scene["1"] = shown{x: 1, loadedAt: time.Now().Add(4 * time.Second)}
		ann.do("Undo")
		bo.play(3 * time.Second)
		bo.shows(map[string]float32{"1": 1})
		bo.play(8 * time.Second)
		bo.shows(map[string]float32{})
	})
}

func TestALostLastMoveIsMadeUpForInEitherDirection(t *testing.T) {
	simulate(t, nil, func(w *world) {
		w.furnish(1, 1)
		ann, bo := w.arrive("ann", func(*unity) {}), w.arrive("bo", func(*unity) {})
		ann.do("AssetSelect", "0")
		ann.send("AssetMove", moving(0, 2)...)
		w.pass(moment)
		bo.take()                       // lost on the way to bo
		ann.scene["0"] = shown{x: 2.25} // lost on the way from ann
		bo.play(time.Second)
		ann.play(frame)
		bo.shows(map[string]float32{"0": 2})
		ann.shows(map[string]float32{"0": 2})
	})
}

func TestAClientThatThrowsOnPointsGetsEverythingAgainWithCommas(t *testing.T) {
	simulate(t, nil, func(w *world) {
		w.furnish(2, 1.5)
		w.join("ann").send("PlayerMove", vector(2.5), vector(0))
		bo := &unity{textClient: w.dial("bo"), random: rand.New(rand.NewPCG(1, 2)), commas: true, throws: true}
		bo.start()
		bo.play(3 * frame)
		bo.walksAt = time.Now().Add(20 * time.Second)
		bo.play(15 * time.Second)
		bo.shows(map[string]float32{})

		bo.play(20 * time.Second)
		bo.shows(map[string]float32{"0": 1.5, "1": 1.5})
		if poses := only("PlayerMove$ann", bo.heard()); poses[len(poses)-1].fields()[3] != "2,5/0/0" {
			w.Errorf("of the standing avatar, bo heard %q", poses)
		}
	})
}
