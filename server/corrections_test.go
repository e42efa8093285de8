package server_test

import (
	"testing"
	"time"
)

// isPutBack checks that a move is refused, and is followed by the object's true position.
func (c *textClient) isPutBack(object string, x float32) {
	c.world.Helper()
	c.take()
	c.send("AssetMove", moving(object, 99)...)
	c.world.pass(moment)
	got := c.take()
	if len(got) != 2 || got[0].accepted() || len(only("AssetMove$@server;", got)) != 1 || got[1].fields()[3] != object || xOf(got[1].fields()[4]) != x {
		c.world.Fatalf("%s got %q", c.user, got)
	}
}

func TestMoveJustAfterALostLockIsPutBack(t *testing.T) {
	for name, lose := range map[string]func(ann, bo *textClient){
		"taken": func(ann, _ *textClient) {
			ann.world.pass(ann.world.config.LockIdle)
			ann.do("AssetSelect", "0")
		},
		"no longer a creator": func(ann, _ *textClient) { ann.do("ManagerEdit", "bo", "Delete") },
		"deselected":          func(_, bo *textClient) { bo.do("AssetDeselect", "0") },
		"another selected":    func(_, bo *textClient) { bo.do("AssetSelect", "1") },
	} {
		t.Run(name, func(t *testing.T) {
			simulate(t, nil, func(w *world) {
				w.furnish(3, 1)
				ann, bo := w.join("ann"), w.join("bo")
				ann.do("ManagerEdit", "bo", "Add")
				bo.do("AssetSelect", "0")
				bo.send("AssetMove", moving(0, 2)...)
				lose(ann, bo)
				ann.take()
				bo.isPutBack("0", 2)
				ann.expect()

				// An object that it never held gets only the refusal.
				bo.send("AssetMove", moving(2, 99)...)
				w.pass(moment)
				if got := bo.take(); len(got) != 1 || got[0].accepted() {
					w.Fatalf("bo got %q", got)
				}
			})
		})
	}
}

func TestOutage(t *testing.T) {
	simulate(t, nil, func(w *world) {
		w.furnish(1, 1)
		players := w.gather("ann", "bo")
		ann, bo := players[0], players[1]
		ann.do("AssetSelect", "0")
		bo.do("MapReady")

		w.store.away.Store(true)
		ann.send("AssetMove", moving(0, 2)...)
		ann.send("PlayerMove", vector(1), vector(0))
		w.pass(2*time.Second + moment)
		bo.expect("PlayerMove$ann")
		ann.isPutBack("0", 1)
		ann.isRefused("AssetCreate", placing(5, 1)...)
		ann.isRefused("AssetSelect", "5")
		w.join("cy").do("PlayerLeave")
		bo.expect("PlayerJoin$cy", "PlayerLeave$cy")

		// The move that was waiting counts, so ann has to hear that the object is not where it was put back.
		w.store.away.Store(false)
		w.pass(time.Second)
		bo.expect("AssetMove$ann")
		ann.send("MapReady")
		moves := only("AssetMove$@server", ann.take())
		if len(moves) == 0 || xOf(moves[len(moves)-1].fields()[4]) != 2 {
			w.Fatalf("ann got %q", moves)
		}
	})
}

// The server's word on an object may cross the holder's last move, and so be the last thing on its screen.
func TestMoveThatCrossesTheServersIsConfirmed(t *testing.T) {
	simulate(t, nil, func(w *world) {
		w.furnish(1, 2)
		ann := w.join("ann")
		ann.do("AssetSelect", "0")
		w.store.away.Store(true)
		ann.send("AssetCreate", placing(5, 1)...)
		w.pass(2*time.Second + moment)
		ann.isPutBack("0", 2)
		w.store.away.Store(false)
		w.pass(150 * time.Millisecond)
		ann.take()

		ann.send("AssetMove", moving(0, 3)...)
		w.pass(3 * time.Second)
		if got := ann.expect("AssetMove$@server"); xOf(got[0].fields()[4]) != 3 {
			w.Fatalf("ann got %q", got)
		}
		ann.send("AssetMove", moving(0, 4)...)
		w.pass(3 * time.Second)
		ann.expect()
	})
}
