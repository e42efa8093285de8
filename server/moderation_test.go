package server_test

import (
	"errors"
	"slices"
	"testing"
	"time"

	"github.com/mapweave/mapweave/internal/config"
	"github.com/mapweave/mapweave/internal/journal"
	"github.com/mapweave/mapweave/internal/state"
	"github.com/mapweave/mapweave/protocol"
	"github.com/mapweave/mapweave/server"
	"github.com/mapweave/mapweave/store"
)

func (w *world) isKeptOut(user, from string) {
	w.Helper()
	w.dial(user).isRefused("PlayerJoin", user, from)
}

func (w *world) hasMaps(want ...string) {
	w.Helper()
	if got, err := w.store.Maps(w.Context()); err != nil || !slices.Equal(got, want) {
		w.Fatalf("the store has the maps %q, not %q: %v", got, want, err)
	}
}

func TestABanEndsTheSessionAndLastsItsTime(t *testing.T) {
	for name, scope := range map[string]string{"a map": mapID, "the server": server.Everywhere} {
		t.Run(name, func(t *testing.T) {
			simulate(t, nil, func(w *world) {
				players := w.gather("eve", "ann")
				w.must(w.server.Ban(w.Context(), scope, server.Ban{User: "eve", Until: time.Now().Add(time.Minute).UnixMilli()}))
				w.pass(moment)
				players[0].expect("PlayerLeave$eve")
				players[1].expect("PlayerLeave$eve")
				w.isKeptOut("eve", mapID)
				if w.dial("eve").try("PlayerJoin", "eve", "8") == (scope == server.Everywhere) {
					w.Error("the ban's reach is wrong")
				}
				w.crash()
				w.isKeptOut("eve", mapID)
				w.pass(time.Minute)
				w.join("eve")

				w.must(w.server.Ban(w.Context(), scope, server.Ban{User: "eve"}), w.server.Unban(w.Context(), scope, "eve"))
				w.pass(moment)
				w.join("eve")
				if err := w.server.Unban(w.Context(), scope, "eve"); !errors.Is(err, server.ErrNoBan) {
					w.Error(err)
				}
			})
		})
	}
}

func TestMakingAMapPrivateThrowsStrangersOut(t *testing.T) {
	simulate(t, nil, func(w *world) {
		players := w.gather("ann", "bo", "cy")
		players[0].do("ManagerEdit", "bo", "Add")
		w.must(w.server.ChangeMap(w.Context(), mapID, server.MapChange{Private: new(true)}))
		w.pass(moment)
		players[2].expect("ManagerEdit$ann", "PlayerLeave$cy")
		players[0].do("ManagerEdit", "bo", "Delete")
		players[1].expect("ManagerEdit$ann", "PlayerLeave$cy", "ManagerEdit$ann", "PlayerLeave$bo")
		w.must(w.server.CopyMap(w.Context(), mapID, journal.Now, "copy", server.MapChange{}))
		w.restart()
		w.isKeptOut("cy", mapID)
		w.isKeptOut("cy", "copy")
	})
}

func TestAJoinThatMayMakeNoMapStoresNothing(t *testing.T) {
	simulate(t, func(c *config.Config) { c.MapMakers, c.Admins = "admins", []string{"root"} }, func(w *world) {
		w.isKeptOut("ann", mapID)
		w.hasMaps()
		// One who may arrives while the room is still looking for the map.
		w.dial("ann").send("PlayerJoin", "ann", mapID)
		w.join("root").do("PlayerLeave")
		w.pass(time.Minute)
		w.join("bo").isRefused("MapInit")
	})
}

func TestDeletingAnOpenMap(t *testing.T) {
	simulate(t, nil, func(w *world) {
		w.furnish(3, 1)
		ann := w.join("ann")
		w.must(w.server.NameMoment(w.Context(), mapID, "start", journal.Now), w.server.ChangeMap(w.Context(), mapID, server.MapChange{Name: new("Plaza")}))
		_, err := w.server.History(w.Context(), mapID, 0, 10)
		ann.take()
		w.must(err, w.server.DeleteMap(w.Context(), mapID))
		ann.expect("PlayerLeave$ann")
		ann.isRefused("MapInit")
		w.pass(time.Minute)
		w.restart()
		w.hasMaps()

		w.join("bo").do("AssetCreate", placing(1, 5)...)
		info, err := w.server.Map(w.Context(), mapID)
		page, _ := w.server.History(w.Context(), mapID, 0, 10)
		if err != nil || info != (server.MapInfo{ID: mapID, Owner: "bo"}) || len(page.Lines) != 1 || len(w.truth().xs) != 1 {
			w.Errorf("the new map is %+v with %+v: %v", info, page, err)
		}
		if _, err := w.server.SceneAt(w.Context(), mapID, journal.AtSeq(2)); !errors.Is(err, server.ErrNoMoment) {
			w.Errorf("a moment of the old map gives %v", err)
		}
	})
}

func TestOnlyMapsThatWereOnlyVisitedExpire(t *testing.T) {
	simulate(t, func(c *config.Config) { c.EmptyMapLife = 15 * time.Minute }, func(w *world) {
		for id, does := range map[string][]string{"edited": append([]string{"AssetCreate"}, placing(1, 1)...), "shared": {"ManagerEdit", "bo", "Add"}, "visited": nil, "named": nil} {
			c := w.dial("ann")
			if c.do("PlayerJoin", "ann", id); does != nil {
				c.do(does[0], does[1:]...)
			}
			c.do("PlayerLeave")
		}
		w.dial("cy").do("PlayerJoin", "cy", "occupied")
		w.must(w.server.CreateMap(w.Context(), "made", server.MapChange{}), w.server.ChangeMap(w.Context(), "named", server.MapChange{Name: new("Mine")}))
		w.pass(14 * time.Minute)
		w.hasMaps("edited", "made", "named", "occupied", "shared", "visited")
		w.pass(7 * time.Minute)
		w.hasMaps("edited", "made", "named", "occupied", "shared")
	})
}

func TestANamedMomentOutlastsRetention(t *testing.T) {
	simulate(t, func(c *config.Config) { c.Retention = time.Hour }, func(w *world) {
		unnamed := journal.AtSeq(w.furnish(1, 1).Seq)
		w.furnish(2, 2)
		w.must(w.server.NameMoment(w.Context(), mapID, "two", journal.Now))
		w.furnish(3, 3)
		w.must(w.server.NameMoment(w.Context(), mapID, "three", journal.Now))
		w.pass(80 * time.Minute)
		if _, err := w.server.SceneAt(w.Context(), mapID, unnamed); !errors.Is(err, server.ErrPruned) {
			w.Fatalf("an unnamed moment gives %v", err)
		}
		named, err := w.server.Moment(w.Context(), mapID, "two")
		w.must(err)
		_, err = w.server.Restore(w.Context(), mapID, named)
		if w.must(err); len(w.truth().xs) != 2 || w.truth().xs["0"] != 2 {
			w.Errorf("it restored %v", w.truth().xs)
		}
	})
}

func TestARecordFromTomorrowHoldsNothingUp(t *testing.T) {
	simulate(t, nil, func(w *world) {
		players := w.gather("ann", "bo")
		players[0].do("ManagerEdit", "bo", "Add")
		players[0].do("AssetCreate", placing(0, 1)...)
		w.must(w.server.Stop(w.Context()))
		loaded, err := journal.Load(w.Context(), w.store, mapID, journal.Now)
		w.must(err)
		selected := &state.Event{Command: &protocol.AssetSelect{Header: protocol.Header{User: "ann"}, Object: "0"}}
		loaded.Append([]*state.Event{selected}, time.Now().Add(24*time.Hour).UnixMilli())
		record := selected.Record()
		record.Pinned = true
		_, err = w.store.Append(w.Context(), []store.Run{{Map: mapID, Writer: 1, Records: []store.Record{record}}})
		w.must(err)
		w.start()

		for id := 1; id <= 10; id++ {
			players[1].do("AssetCreate", placing(id, 1)...)
		}
		w.pass(2 * time.Minute)
		players[1].do("AssetSelect", "0")
		report, err := w.server.Restore(w.Context(), mapID, journal.AtTime(time.Now().Add(-time.Second).UnixMilli()))
		if err != nil || report.Deleted != 0 || len(w.truth().xs) != 11 {
			w.Errorf("going back a second gave %+v, %v", report, err)
		}
	})
}
