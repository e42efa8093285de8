package client_test

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"strconv"
	"sync"
	"testing"
	"time"

	"github.com/mapweave/mapweave/client"
	"github.com/mapweave/mapweave/internal/testenv"
	"github.com/mapweave/mapweave/protocol"
)

var seeds = flag.Uint64("seeds", 30, "how many simulations to run")

var badNetwork = testenv.Faults{Loss: 0.2, Duplication: 0.1, Delay: 5 * time.Millisecond, Jitter: 100 * time.Millisecond}

// A seed fixes the users' choices and the dice of the network, though not the order in which goroutines throw them.
func TestEveryEditOnceAndOneSceneOnABadNetwork(t *testing.T) {
	t.Parallel()
	for seed := range *seeds {
		t.Run(fmt.Sprint(seed), func(t *testing.T) {
			simulate(t, seed, func(w *world) {
				w.network.SetFaults(badNetwork)
				w.build(seed, 40, func(players []*player) {
					time.Sleep(time.Duration(seed*137%3000) * time.Millisecond)
					switch seed % 5 {
					case 1: // a restart, sometimes too long for players to keep their locks
						w.stop()
						time.Sleep(time.Duration(seed%11) * time.Second)
						w.start()
					case 2: // an outage for one, which the server may or may not notice
						w.cut(players[1])
						time.Sleep(time.Duration(4+seed%9) * time.Second)
						w.network.SetFilter(nil)
					case 3: // an outage for all, in which the server removes everyone
						w.network.SetFaults(testenv.Faults{Loss: 1})
						time.Sleep(12 * time.Second)
						w.network.SetFaults(badNetwork)
					case 4:
						players[1].conn.Load().Roam(players[1].host)
					}
				})
			})
		})
	}
}

func TestEveryEditOnceAndOneSceneThroughALossyRelay(t *testing.T) {
	t.Parallel()
	w := newWorld(t, nil)
	relay := testenv.StartRelay(t, w.address, 1, badNetwork)
	w.address = relay.Addr()
	w.build(1, 10, func([]*player) { relay.ChangePorts() })
	if relay.Dropped() == 0 {
		t.Error("the relay lost nothing")
	}
}

// build has four creators edit at random while trouble happens, and checks the outcome.
func (w *world) build(seed uint64, steps int, trouble func([]*player)) {
	ctx := w.patient()
	var players []*player
	var builders []*builder
	for i, user := range []string{"ann", "bo", "cy", "di"} {
		players = append(players, w.join(user))
		builders = append(builders, &builder{player: players[i], random: rand.New(rand.NewPCG(seed, uint64(i)))})
		w.must(players[0].SetCreator(ctx, user, true))
	}
	w.must(players[0].Wait(ctx))

	var work sync.WaitGroup
	for _, b := range builders {
		work.Go(func() { b.play(ctx, steps) })
	}
	trouble(players)
	work.Wait()

	logged := map[string]int{}
	for _, command := range w.log() {
		logged[identity(command)]++
	}
	for _, b := range builders {
		w.must(b.err, b.checkLog(logged))
	}
	w.converge(players...)
}

// builder stamps each command with a time of its own, which identifies it in the log.
type builder struct {
	*player
	random *rand.Rand
	clock  int64
	sent   []protocol.Command
	err    error
}

func identity(c protocol.Command) string {
	return fmt.Sprint(c.ID(), " ", c.Head().User, " ", c.Head().Time)
}

func (b *builder) send(ctx context.Context, command protocol.Command) {
	b.clock = max(b.clock+1, time.Now().Add(time.Hour).UnixMilli()) // apart from the server's stamps
	*command.Head() = protocol.Header{User: b.user, Time: b.clock}
	b.sent = append(b.sent, command)
	b.err = errors.Join(b.err, b.Send(ctx, command))
}

func (b *builder) play(ctx context.Context, steps int) {
	for range steps {
		time.Sleep(time.Duration(b.random.IntN(150)) * time.Millisecond)
		b.err = errors.Join(b.err, b.Move(b.somewhere(), client.Vector{}))
		known, choice := slices.Sorted(maps.Keys(b.Scene().Objects)), b.random.IntN(100)
		if len(known) == 0 || choice < 30 {
			// There are few shared ids, so that creators collide and deleted objects come back.
			create := &protocol.AssetCreate{Object: strconv.Itoa(b.random.IntN(20)), Asset: "crate", Type: "shared", Position: b.somewhere(), Scale: unit}
			if choice%2 == 0 {
				create.Object, create.Type = fmt.Sprint(b.user, len(b.sent)), "unique"
			}
			b.send(ctx, create)
			continue
		}
		switch id := known[b.random.IntN(len(known))]; {
		case choice < 80:
			b.drag(ctx, id)
		case choice < 92:
			b.send(ctx, &protocol.AssetSelect{Object: id})
			b.send(ctx, &protocol.AssetDelete{Object: id})
		case choice < 99:
			b.err = errors.Join(b.err, b.Undo(ctx))
		default:
			b.send(ctx, &protocol.MapInit{})
		}
	}
	if err := b.Wait(ctx); ctx.Err() != nil || b.Err() != nil {
		b.err = errors.Join(b.err, fmt.Errorf("%s waited: %w", b.user, err))
	}
}

func (b *builder) drag(ctx context.Context, id string) {
	b.send(ctx, &protocol.AssetSelect{Object: id})
	for range 1 + b.random.IntN(10) {
		time.Sleep(time.Second / 60)
		b.send(ctx, &protocol.AssetMove{Object: id, Position: b.somewhere(), Scale: unit})
	}
	if b.random.IntN(4) > 0 {
		b.send(ctx, &protocol.AssetDeselect{Object: id})
	}
}

func (b *builder) somewhere() client.Vector {
	return client.Vector{X: b.random.Float32(), Z: b.random.Float32()}
}

// checkLog wants each edit in the log once, unless it was refused or is a move that the next one replaced.
func (b *builder) checkLog(logged map[string]int) error {
	refused := map[string]bool{}
	for _, event := range b.heard(client.Refused) {
		if command := event.Refusal.Command; command != nil {
			refused[identity(command)] = true
		}
	}
	var problems []error
	for i, command := range b.sent {
		id, least, most := identity(command), 1, 1
		replaced := command.ID() == protocol.IDAssetMove && i+1 < len(b.sent) && b.sent[i+1].ID() == protocol.IDAssetMove
		create, _ := command.(*protocol.AssetCreate)
		switch {
		case create != nil && create.Type == "unique":
		case refused[id]:
			least, most = 0, 0
		case replaced || !command.Spec().Edit:
			least = 0
		}
		if logged[id] < least || logged[id] > most {
			problems = append(problems, fmt.Errorf("%s is in the log %d times; refused: %t", protocol.Text(command), logged[id], refused[id]))
		}
	}
	return errors.Join(problems...)
}
