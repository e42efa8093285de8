package server_test

import (
	"fmt"
	"log/slog"
	"net/netip"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"go.uber.org/goleak"

	"github.com/mapweave/mapweave/internal/config"
	"github.com/mapweave/mapweave/internal/metrics"
	"github.com/mapweave/mapweave/internal/simnet"
	"github.com/mapweave/mapweave/internal/testenv"
	"github.com/mapweave/mapweave/internal/udp"
	"github.com/mapweave/mapweave/server"
	"github.com/mapweave/mapweave/store/filestore"
)

// serve starts a server on the socket, and returns what stops it.
func serve(t *testing.T, socket udp.Socket, settings config.Config) (stop func()) {
	w := world{T: t}
	embedded, err := filestore.Open(t.TempDir())
	w.must(err)
	s := server.New(server.Options{Config: settings, Store: embedded, Socket: socket, Log: slog.New(slog.DiscardHandler), Metrics: metrics.New()})
	w.must(s.Start(t.Context()))
	return func() { w.must(s.Stop(t.Context()), embedded.Close()) }
}

func TestStopLeavesNoGoroutine(t *testing.T) {
	defer goleak.VerifyNone(t, goleak.IgnoreCurrent())
	socket, err := udp.Listen(netip.MustParseAddrPort("127.0.0.1:0"), true)
	if err != nil {
		t.Fatal(err)
	}
	settings := config.Default()
	withMapServer(t, &mapServer{delay: time.Hour})(&settings)
	settings.Retention = time.Hour
	defer serve(t, socket, settings)()

	ann := testenv.DialText(t, socket.LocalAddr().String(), "ann")
	defer ann.Close()
	ann.Join("8")
	ann.Join(mapID)
	ann.Do("AssetCreate", placing(1, 1)...)
	ann.Send("MapReady")
}

// countingSocket sends nothing, and so allocates nothing.
type countingSocket struct {
	udp.Socket
	sent atomic.Int64
}

func (s *countingSocket) NewBatch() udp.Batch  { return s }
func (s *countingSocket) Add(udp.Peer, []byte) { s.sent.Add(1) }
func (s *countingSocket) Flush()               {}

// allocations returns what relaying one message to so many receivers takes.
func allocations(t *testing.T, receivers int, message string) (each float64) {
	synctest.Test(t, func(t *testing.T) {
		const runs = 30
		network := simnet.New(0)
		socket := &countingSocket{Socket: network.Listen(serverAddress)}
		defer serve(t, socket, config.Default())()
		send := func(from *simnet.Conn, datagram []byte) {
			_, _ = from.Write(datagram)
			time.Sleep(moment)
		}
		ann := network.Dial(sharedHost, serverAddress)
		send(ann, []byte("PlayerJoin$ann;1;;7"))
		send(ann, []byte("AssetCreate$ann;1;crate;1;0/0/0;0/0/0;1/1/1;prop;True;True"))
		send(ann, []byte("AssetSelect$ann;1;1"))
		for i := range receivers {
			_, _ = fmt.Fprintf(network.Dial(sharedHost, serverAddress), "PlayerJoin$user%d;1;;7", i)
		}
		time.Sleep(time.Second)

		before, datagram := socket.sent.Load(), []byte(message)
		each = testing.AllocsPerRun(runs, func() { send(ann, datagram) })
		if sent := socket.sent.Load() - before; sent < int64(runs*receivers) {
			t.Fatalf("only %d datagrams were sent", sent)
		}
	})
	return each
}

func TestNoAllocationPerDelivery(t *testing.T) {
	for _, message := range []string{"PlayerMove$ann;2;1/0/0;0/0/0", "PlayerJump$ann;2", "AssetMove$ann;2;1;1/0/0;0/0/0;1/1/1", "AssetSelect$ann;2;1"} {
		// The store's share varies a little with the size of its pages.
		if few, many := allocations(t, 2, message), allocations(t, 152, message); many-few >= 50 {
			t.Errorf("%s: %v allocations for 2 receivers and %v for 152", message, few, many)
		}
	}
}
