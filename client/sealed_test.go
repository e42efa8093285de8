package client_test

import (
	"errors"
	"net"
	"net/netip"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/mapweave/mapweave/client"
	"github.com/mapweave/mapweave/internal/auth"
	"github.com/mapweave/mapweave/internal/link"
)

var firstSecret, secondSecret = strings.Repeat("1", 32), strings.Repeat("2", 32)

func (w *world) restartWith(secret string, old ...string) {
	w.stop()
	w.config.TokenSecret, w.config.OldTokenSecrets = secret, old
	w.start()
}

func (w *world) token(secret, user, mapID string, life time.Duration) func(*client.Options) {
	token, err := auth.Mint(secret, user, mapID, life)
	w.must(err)
	return func(o *client.Options) { o.Token = token }
}

func TestASealedSessionOutlastsANewAddressARestartARotationAndItsToken(t *testing.T) {
	for _, withoutGCM := range []bool{false, true} {
		simulate(t, 1, func(w *world) {
			w.config.MaxSession = 10 * time.Minute
			w.restartWith(firstSecret)
			token := w.token(firstSecret, "ann", mapID, time.Minute)
			ann := w.join("ann", token, func(o *client.Options) { o.WithoutGCM = withoutGCM })
			ann.conn.Load().Roam(netip.MustParseAddr("203.0.113.9"))
			if w.furnish(ann, 1, 1); len(ann.heard(client.Disconnected)) > 0 {
				w.Error("the new address cost a reconnect")
			}

			time.Sleep(5 * time.Minute)
			w.cut(ann)
			w.must(ann.Create(w.patient(), "pending", crate))
			w.restartWith(secondSecret, firstSecret)
			w.network.SetFilter(nil)
			w.must(ann.Wait(w.patient()))
			if _, err := w.tryJoin("ann", token); closeCode(err) != "token_expired" {
				w.Errorf("another client with the expired token got %v", err)
			}

			w.network.SetFilter(func(_, _ netip.AddrPort, _ []byte) bool { return false })
			time.Sleep(time.Minute)
			w.network.SetFilter(nil)
			w.furnish(ann, 2, 1)
			if w.converge(ann); len(ann.Scene().Objects) != 3 {
				w.Errorf("ann has %v", ann.Scene().Objects)
			}

			if time.Sleep(6 * time.Minute); closeCode(ann.Err()) != "token_expired" {
				w.Errorf("past MaxSession, ann has %v", ann.Err())
			}
		})
	}
}

func TestAResetCountsOnlyIfTheServerDoesNotDisproveIt(t *testing.T) {
	simulate(t, 1, func(w *world) {
		w.restartWith(firstSecret)
		ann := w.join("ann", w.token(firstSecret, "ann", mapID, time.Hour))
		var connection atomic.Uint32
		w.network.SetFilter(func(_, _ netip.AddrPort, datagram []byte) bool {
			if d, ok := link.Parse(datagram); ok && d.Kind == link.Traffic {
				connection.Store(d.Connection)
			}
			return true
		})
		w.furnish(ann, 1, 1)
		for range 20 {
			w.network.Inject(simulatedServer, ann.conn.Load().LocalAddr().(*net.UDPAddr).AddrPort(), link.Prefix(link.Reset, connection.Load()))
			time.Sleep(330 * time.Millisecond)
		}
		if losses := ann.heard(client.Disconnected); len(losses) > 0 {
			w.Errorf("forged resets cost %d connections", len(losses))
		}

		w.network.SetFilter(func(_, _ netip.AddrPort, _ []byte) bool { return false })
		w.restartWith(firstSecret)
		w.network.SetFilter(nil)
		if time.Sleep(1500 * time.Millisecond); len(ann.heard(client.Connected)) != 2 {
			w.Error("a true reset did not bring the client back before the silence would")
		}
	})
}

func TestEachFaultOfATokenHasItsCode(t *testing.T) {
	simulate(t, 1, func(w *world) {
		expect := func(code string, adjust ...func(*client.Options)) {
			w.Helper()
			if _, err := w.tryJoin("ann", adjust...); closeCode(err) != code || !errors.Is(err, client.ErrRejected) {
				w.Errorf("got %v, want %s", err, code)
			}
		}
		expect("no_tokens", w.token(firstSecret, "ann", mapID, time.Hour))
		w.restartWith(firstSecret)
		expect("token_missing")
		expect("token_signature", w.token(secondSecret, "ann", mapID, time.Hour))
		expect("token_other_user", w.token(firstSecret, "bo", mapID, time.Hour))
		expect("token_other_map", w.token(firstSecret, "ann", "8", time.Hour))
		if load := w.server.Load(); load.Players+load.Maps > 0 {
			w.Errorf("the refused joins left %+v", load)
		}
	})
}

func TestATextTokenFromAfarNeedsTheSetting(t *testing.T) {
	simulate(t, 1, func(w *world) {
		w.restartWith(firstSecret)
		token := w.token(firstSecret, "ann", mapID, time.Hour)
		if _, err := w.tryJoin("ann", token, speaking(client.Text)); !errors.Is(err, client.ErrRejected) {
			w.Errorf("got %v", err)
		}
		w.config.AllowTextTokens = true
		w.restartWith(firstSecret)
		w.join("ann", token, speaking(client.Text))
	})
}
