package server_test

import (
	"context"
	"errors"
	"net/netip"
	"strings"
	"testing"
	"time"

	"github.com/mapweave/mapweave/internal/auth"
	"github.com/mapweave/mapweave/internal/config"
	"github.com/mapweave/mapweave/server"
)

func TestTextClientsHearWhatWasDurableButUnsentAtACrash(t *testing.T) {
	simulate(t, nil, func(w *world) {
		w.furnish(2, 1)
		players := w.gather("ann", "bo", "cy")
		ann, bo, cy := players[0], players[1], players[2]
		bo.do("MapReady")
		ann.do("AssetSelect", "0")
		w.pass(time.Second)
		bo.take()

		// The first commit is under way as these arrive, so they share the next. It is stored, and never told.
		ann.send("AssetMove", moving(0, 2)...)
		w.pass(commitTime / 2)
		ann.send("AssetMove", moving(0, 3)...)
		ann.send("AssetSelect", "1")
		ann.send("AssetCreate", placing(2, 4)...)
		cy.send("PlayerLeave")
		w.dial("dee").send("PlayerJoin", "Dee", mapID)
		w.pass(commitTime)
		w.store.crashAfterAppend.Store(true)
		w.pass(commitTime)
		bo.expect("AssetMove$ann")
		w.crash()
		w.pass(time.Second)
		bo.hasTheScene()
		if got := bo.take(); len(w.truth().xs) != 3 || len(only("PlayerLeave$cy", got)) != 1 || len(only("PlayerJoin$dee", got)) != 1 {
			w.Fatalf("after the crash, bo heard %q", got)
		}
	})
}

func TestASilentSeatFollowsItsUserToANewPort(t *testing.T) {
	for name, portCloses := range map[string]bool{"at once": false, "after its old port was found closed": true} {
		t.Run(name, func(t *testing.T) {
			simulate(t, nil, func(w *world) {
				players := w.gather("ann", "bo")
				ann, bo := players[0], players[1]
				w.restart()
				old := bo.conn.LocalAddr().String()
				ann.roam(sharedHost)
				bo.roam(sharedHost)
				ann.do("AssetCreate", placing(1, 1)...)
				if portCloses {
					w.network.Unreachable(serverAddress, netip.MustParseAddrPort(old))
					w.pass(time.Minute)
					ann.expect("PlayerLeave$bo", "Ping", "Ping")
				}
				bo.send("PlayerMove", vector(1), vector(0))
				w.pass(time.Second)
				bo.hasTheScene()
				if len(only("PlayerMove$bo", ann.take())) != 1 {
					w.Fatal("bo's move went nowhere")
				}

				// It has been heard now, so it goes no further.
				bo.roam(sharedHost)
				bo.isRefused("MapReady")
				w.crash()
				ann.do("AssetSelect", "1")
			})
		})
	}
}

func TestASeatFollowsNobodyToAnotherHostOrOnAServerWithTokens(t *testing.T) {
	simulate(t, nil, func(w *world) {
		ann := w.join("ann")
		w.restart()
		ann.roam(netip.MustParseAddr("198.51.100.2"))
		ann.isRefused("MapReady")
	})
	secret := strings.Repeat("s", 32)
	simulate(t, func(c *config.Config) { c.TokenSecret = secret }, func(w *world) {
		token, err := auth.Mint(secret, "ann", "", time.Hour)
		w.must(err)
		loopback := netip.MustParseAddr("127.0.0.1")
		ann := w.dial("ann")
		ann.roam(loopback)
		ann.do("PlayerJoin", "Ann", mapID, "", token)
		w.restart()
		ann.roam(loopback)
		ann.isRefused("MapReady")
	})
}

func TestStopSaysThatItAbandonedEdits(t *testing.T) {
	simulate(t, nil, func(w *world) {
		ann := w.join("ann")
		w.pass(time.Second)
		w.store.away.Store(true)
		ann.send("AssetCreate", placing(1, 1)...)
		w.pass(moment)
		if err := w.server.Stop(context.Background()); !errors.Is(err, server.ErrUncommitted) || !strings.Contains(err.Error(), "("+mapID+")") {
			w.Errorf("Stop gave %v", err)
		}
		w.store.away.Store(false)
		w.start()
	})
}
