package client_test

import (
	"context"
	"errors"
	"net/netip"
	"strconv"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/mapweave/mapweave/client"
	"github.com/mapweave/mapweave/internal/auth"
	"github.com/mapweave/mapweave/internal/link"
	"github.com/mapweave/mapweave/internal/testenv"
	"github.com/mapweave/mapweave/protocol"
)

func at(x int) client.Transform {
	return client.Transform{Position: client.Vector{X: float32(x)}, Scale: unit}
}

// holding returns ann, who holds object 1, and bo, a creator who looks on.
func (w *world) holding(adjust ...func(*client.Options)) (ann, bo *player) {
	ann, bo, ctx := w.join("ann", adjust...), w.join("bo"), w.patient()
	w.must(ann.SetCreator(ctx, "bo", true), ann.Create(ctx, "1", crate), ann.Select(ctx, "1"), ann.Wait(ctx))
	w.converge(ann, bo)
	return ann, bo
}

func (w *world) furnish(p *player, first, count int) {
	ctx := w.patient()
	for id := first; id < first+count; id++ {
		w.must(p.Create(ctx, strconv.Itoa(id), crate))
	}
	w.must(p.Wait(ctx))
}

func TestANewAddressMidDragKeepsTheLock(t *testing.T) {
	simulate(t, 1, func(w *world) {
		w.network.SetFaults(testenv.Faults{Delay: 20 * time.Millisecond})
		ann, bo := w.holding()
		ctx := w.patient()
		for x := 1; x <= 90; x++ {
			switch x {
			case 30:
				ann.conn.Load().Roam(ann.host)
			case 60:
				ann.conn.Load().Roam(netip.MustParseAddr("203.0.113.9"))
			}
			w.must(ann.MoveObject(ctx, "1", at(x)))
			time.Sleep(time.Second / 60)
		}
		w.must(ann.Wait(ctx))
		w.converge(ann, bo)
		if scene := bo.Scene(); scene.Objects["1"].Transform != at(90) || scene.Locks["1"] != "ann" {
			w.Errorf("bo has %v", scene)
		}
		if len(ann.heard(client.Disconnected))+bo.count(protocol.IDAssetDeselect)+bo.count(protocol.IDPlayerLeave) > 0 {
			w.Error("ann reconnected, or lost the lock meanwhile")
		}
	})
}

func TestADeadClientsLockIsFreedWithinTenSeconds(t *testing.T) {
	simulate(t, 1, func(w *world) {
		ann, bo := w.holding()
		ctx := w.patient()
		w.cut(ann)
		time.Sleep(5 * time.Second)
		var refusal *client.Refusal
		if err := errors.Join(bo.Select(ctx, "1"), bo.Wait(ctx)); !errors.As(err, &refusal) || refusal.Reason == "" {
			w.Errorf("selecting a held object gave %v", err)
		}
		time.Sleep(5 * time.Second)
		if scene := bo.Scene(); len(scene.Locks)+len(scene.Avatars) > 0 {
			w.Errorf("bo still has %v", scene)
		}
		w.must(bo.Select(ctx, "1"), bo.Wait(ctx))
	})
}

func TestAClientBackFromAnOutageLeavesItsSuccessorIn(t *testing.T) {
	simulate(t, 1, func(w *world) {
		old := w.join("ann")
		w.cut(old)
		time.Sleep(15 * time.Second)
		current := w.join("ann")
		w.network.SetFilter(nil)
		time.Sleep(15 * time.Second)
		if !errors.Is(old.Err(), client.ErrRejected) || current.Err() != nil {
			w.Errorf("the old client has %v, and the new one %v", old.Err(), current.Err())
		}
	})
}

func TestAShortOutageIsUnnoticedAndBringsOnlyWhatWasMissed(t *testing.T) {
	simulate(t, 1, func(w *world) {
		ann, bo := w.holding(func(o *client.Options) { o.KeepRepeats = true })
		w.furnish(bo, 100, 50)
		w.converge(ann, bo)
		w.cut(ann)
		w.furnish(bo, 200, 3)
		time.Sleep(5 * time.Second)
		w.network.SetFilter(nil)
		w.converge(ann, bo)
		if creates := ann.count(protocol.IDAssetCreate); creates != 1+50+3 || len(ann.heard(client.Connected)) != 2 {
			w.Errorf("ann got %d creates over %d connections", creates, len(ann.heard(client.Connected)))
		}
		if bo.Scene().Locks["1"] != "ann" || bo.count(protocol.IDPlayerLeave) > 0 {
			w.Error("bo noticed the outage")
		}
	})
}

func TestAnUnansweredAddressGetsNoMoreBytesThanItSent(t *testing.T) {
	simulate(t, 1, func(w *world) {
		ann, _ := w.holding()
		// Whatever is sent to this host is counted and lost, as if its address were forged.
		deaf := netip.MustParseAddr("203.0.113.9")
		var sent, got atomic.Int64
		w.network.SetFilter(func(from, to netip.AddrPort, datagram []byte) bool {
			if from.Addr() == deaf {
				sent.Add(int64(len(datagram)))
			} else if to.Addr() == deaf && got.Add(int64(len(datagram))) > sent.Load() {
				w.Errorf("got % x, which makes %d bytes for %d", datagram, got.Load(), sent.Load())
			}
			return to.Addr() != deaf
		})
		join := &protocol.PlayerJoin{Header: protocol.Header{User: "e"}, Map: mapID}
		stranger := w.network.Dial(deaf, simulatedServer)
		greeting := join.AppendFrame((&protocol.Connect{Version: protocol.Version, Client: 1, Attempt: 1}).AppendFrame([]byte{0}))
		for _, datagram := range [][]byte{
			append(link.HandshakePrefix(&protocol.Open{Nonce: 1}), greeting...),
			append(link.HandshakePrefix(&protocol.Open{Nonce: 1, Cookie: 5}), greeting...),
			link.HandshakePrefix(&protocol.Open{Nonce: 1, Suite: 99}),
			link.HandshakePrefix(&protocol.Open{}),
			link.HandshakePrefix(&protocol.Migrate{Client: 1}),
			link.Prefix(link.Traffic, 1),
			link.Prefix(link.Reset, 1),
			[]byte("\xff\x2a\x00\x64\x00\x01\x00"),
			{protocol.Magic},
		} {
			sent.Store(0)
			got.Store(0)
			_, _ = stranger.Write(datagram)
			time.Sleep(3 * time.Second)
		}
		if players, err := w.server.Players(w.patient(), mapID); err != nil || len(players) != 2 {
			w.Errorf("the players are %v (%v)", players, err)
		}

		ann.conn.Load().Roam(deaf)
		w.must(ann.MoveObject(w.patient(), "1", at(1)))
		time.Sleep(2 * time.Second)
		if got.Load() == 0 {
			w.Error("the new address was not challenged")
		}
	})
}

func TestAClientThatCannotKeepUpIsResynchronised(t *testing.T) {
	simulate(t, 1, func(w *world) {
		ann, bo := w.holding(func(o *client.Options) { o.KeepRepeats = true })
		// Ann gets a datagram only now and then, which is enough to stay connected.
		var next time.Time
		w.network.SetFilter(func(_, to netip.AddrPort, _ []byte) bool {
			if to.Addr() != ann.host {
				return true
			}
			pass := time.Now().After(next)
			if pass {
				next = time.Now().Add(200 * time.Millisecond)
			}
			return pass
		})
		const rounds = 6000
		ctx, id := w.patient(), strings.Repeat("9", 100)
		for round := range rounds {
			w.must(bo.Create(ctx, id, crate), bo.Select(ctx, id), bo.Delete(ctx, id))
			if round%100 == 0 {
				time.Sleep(100 * time.Millisecond)
			}
		}
		w.furnish(bo, 100, 10)
		w.network.SetFilter(nil)
		w.converge(ann, bo)
		if creates, losses := ann.count(protocol.IDAssetCreate), ann.heard(client.Disconnected); creates >= rounds || len(losses) > 0 {
			w.Errorf("ann got %d creates of %d, and lost the server %d times", creates, rounds, len(losses))
		}
		w.must(ann.MoveObject(ctx, "1", at(1)), ann.Wait(ctx))
	})
}

func TestAClientThatIsBehindMeetsANewcomerWhereItStands(t *testing.T) {
	simulate(t, 1, func(w *world) {
		ann, bo := w.holding()
		w.cut(ann)
		w.furnish(bo, 100, 2000)
		cy := w.join("cy")
		w.must(cy.Move(unit, unit))
		time.Sleep(100 * time.Millisecond)
		w.network.SetFilter(nil)
		w.converge(ann, bo, cy)
		if avatar := ann.Scene().Avatars["cy"]; avatar.Position != unit {
			w.Errorf("ann sees cy at %v", avatar.Position)
		}
	})
}

func TestFailsOverToTheNextAddressWithAFreshToken(t *testing.T) {
	simulate(t, 1, func(w *world) {
		w.stop()
		w.config.TokenSecret = strings.Repeat("s", 32)
		w.start()
		if _, err := w.tryJoin("ann"); !errors.Is(err, client.ErrRejected) || !strings.Contains(err.Error(), "token") {
			w.Errorf("a join without a token gave %v", err)
		}
		ann := w.join("ann", func(o *client.Options) {
			o.Addresses = []string{"192.0.2.2:8050", w.address}
			o.TokenFunc = func(context.Context) (string, error) {
				return auth.Mint(w.config.TokenSecret, "ann", mapID, 5*time.Second)
			}
		})
		w.cut(ann)
		time.Sleep(20 * time.Second)
		w.network.SetFilter(nil)
		w.furnish(ann, 1, 1)
		w.converge(ann)
	})
}

func TestSendingBlocksWhileTheServerIsAway(t *testing.T) {
	simulate(t, 1, func(w *world) {
		ann := w.join("ann", func(o *client.Options) { o.MaxPending = 2 })
		w.cut(ann)
		ctx, cancel := context.WithTimeout(w.patient(), time.Second)
		defer cancel()
		w.must(ann.Create(ctx, "1", crate), ann.Create(ctx, "2", crate), ann.Move(unit, unit))
		if err := ann.Create(ctx, "3", crate); !errors.Is(err, context.DeadlineExceeded) {
			w.Errorf("a third command gave %v", err)
		}
		if err := ann.Close(); err == nil {
			w.Error("Close kept quiet about two unanswered commands")
		}
	})
}

func TestWithoutLossEverythingArrivesInTheLogsOrder(t *testing.T) {
	simulate(t, 1, func(w *world) {
		ann, bo := w.holding()
		ctx := w.patient()
		for x := range 20 {
			id := strconv.Itoa(100 + x)
			w.must(ann.Create(ctx, id, crate), ann.Select(ctx, id), ann.MoveObject(ctx, id, at(1)), ann.MoveObject(ctx, id, at(2)), ann.Deselect(ctx, id), ann.Wait(ctx))
		}
		w.eventually("bo has heard ann let go of her first object and these 20", func() bool { return bo.count(protocol.IDAssetDeselect) == 21 })
		var last uint64
		moves := 0
		for _, event := range bo.heard(client.Applied) {
			if seq := event.Command.Head().Serial; seq != 0 {
				if seq < last {
					w.Fatalf("record %d came after record %d", seq, last)
				}
				last = seq
			}
			if event.Command.ID() == protocol.IDAssetMove {
				moves++
			}
		}
		if moves != 40 {
			w.Errorf("%d of 40 moves arrived", moves)
		}
	})
}
