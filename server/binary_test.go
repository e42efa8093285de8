package server_test

import (
	"bytes"
	"math/rand/v2"
	"os"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/mapweave/mapweave/internal/testenv"
	"github.com/mapweave/mapweave/protocol"
)

func TestAClientOfVersion1IsToldToUpgrade(t *testing.T) {
	t.Parallel()
	// This is the first datagram of release 0.1.0's client, with the shortest names.
	connect, err := os.ReadFile("testdata/version1-connect.bin")
	simulate(t, nil, func(w *world) {
		w.must(err)
		// The size, the id, the client, no retry, and the reason.
		want := "\x40\x00\x68\x00" + string(connect[7:15]) + "\x00\x31\x00this client is too old for the server: upgrade it"
		c, s := w.dial(""), w.attach()
		c.sendRaw(string(connect))
		s.Binary(connect[1:])
		w.pass(moment)
		if got := c.take(); len(got) != 1 || got[0].text != "\xff"+want {
			w.Errorf("over UDP it got %q", got)
		}
		if got := s.received(); len(got) != len(want) || string(got[:4]) != want[:4] || string(got[12:]) != want[12:] || !s.closed.Load() {
			w.Errorf("over WebSocket it got %q", got)
		}
	})
}

func create(n uint64) *protocol.AssetCreate {
	return &protocol.AssetCreate{Header: numbered(n), Asset: "crate", Object: strconv.FormatUint(n, 10), Type: "prop"}
}

func TestANewerClientIsServedAsFarAsTheServerCan(t *testing.T) {
	t.Parallel()
	simulate(t, nil, func(w *world) {
		c := w.connect(slices.Concat(
			testenv.WithNewMember(&protocol.Connect{Version: protocol.Version + 5, Capabilities: 1 << 60, Client: 1, Attempt: 1}),
			frames(&protocol.Unknown{Frame: 900}),
			testenv.WithNewMember(&protocol.PlayerJoin{Header: protocol.Header{User: "ann"}, Map: mapID})))
		if welcome := all[*protocol.Welcome](c.reliable)[0]; welcome.Version != protocol.Version || welcome.Capabilities != 0 {
			w.Errorf("got %+v", welcome)
		}
		c.sendFrames(frames(&protocol.Unknown{Frame: 901}))
		got := c.ask(slices.Concat(
			frames(&protocol.MapReady{}, &protocol.Unknown{Frame: 902}),
			testenv.WithNewMember(&protocol.Unknown{Frame: 1000, Serial: 1 << 32}),
			testenv.WithNewMember(create(2))))
		refused, done := all[*protocol.Refusal](got), all[*protocol.Done](got)
		if len(refused) != 1 || refused[0].Code != "unknown_command" || refused[0].Serial != 1<<32 || refused[0].Command != 1000 {
			w.Errorf("the refusals are %+v", refused)
		}
		if len(done) != 1 || done[0].Serial != 2<<32 || len(w.truth().xs) != 1 {
			w.Errorf("the create was not applied: %v", got)
		}
	})
}

func TestDoneComesAfterAllThatItCovers(t *testing.T) {
	t.Parallel()
	simulate(t, nil, func(w *world) {
		w.furnish(3000, 0) // the effects wait behind this scene
		c, random := w.connect(greeting("ann", 1)), rand.New(rand.NewPCG(1, 0))
		c.link.Queue(frames(&protocol.MapReady{}))
		c.run(commitTime)
		// Each command's time is its serial, by which its effect is known. Some are refused, as they lack the lock.
		var sent []uint64
		for n := uint64(10_000); n < 10_600; n += 3 {
			head, id := numbered(n+2), strconv.FormatUint(n+uint64(random.IntN(2)), 10)
			for _, command := range []protocol.Command{create(n), &protocol.AssetSelect{Header: numbered(n + 1), Object: create(n).Object}, &protocol.AssetMove{Header: head, Object: id}} {
				command.Head().Time = int64(command.Head().Serial >> 32)
				c.link.Queue(frames(command))
				sent = append(sent, command.Head().Serial)
			}
			c.run(time.Duration(random.IntN(4)) * time.Millisecond)
		}
		c.run(time.Second)
		answered := map[uint64]bool{}
		for _, packet := range c.reliable {
			switch p := packet.(type) {
			case protocol.Command:
				answered[uint64(p.Head().Time)<<32] = true
			case *protocol.Refusal:
				answered[p.Serial] = true
			case *protocol.Done:
				for ; len(sent) > 0 && sent[0] <= p.Serial; sent = sent[1:] {
					if !answered[sent[0]] {
						w.Fatalf("Done %d came before the answer to %d", p.Serial>>32, sent[0]>>32)
					}
				}
			}
		}
		if len(sent) > 0 || len(all[*protocol.Refusal](c.reliable)) == 0 {
			w.Errorf("%d commands are not done, or none was refused", len(sent))
		}
	})
}

func closeOf(stream []byte) (last protocol.Close) {
	for id, body, rest, err := protocol.NextFrame(stream); err == nil; id, body, rest, err = protocol.NextFrame(rest) {
		if id == protocol.IDClose {
			_ = last.Decode(body)
		}
	}
	return last
}

func TestLargeFramesHaveTheirLimits(t *testing.T) {
	t.Parallel()
	simulate(t, nil, func(w *world) {
		sized := func(size int) []byte {
			return frames(&protocol.PlayerMessage{Body: make([]byte, size)})
		}
		c := w.connect(greeting("ann", 1))
		if c.ask(sized(protocol.MaxRequest)[:100]); len(all[*protocol.Close](c.loose)) == 0 || all[*protocol.Close](c.loose)[0].Code != "too_large" {
			w.Errorf("a frame over the limit brought %v", c.loose)
		}
		stranger := w.attach()
		if stranger.Binary(append([]byte{protocol.Magic}, sized(40_000)[:100]...)); closeOf(stranger.received()).Code != "too_large" {
			w.Errorf("before its join, it brought %q", stranger.received())
		}

		unfinished := sized(protocol.MaxRequest - 100)[:protocol.MaxRequest-200]
		var sockets []*webSocket
		begin := func() protocol.Close {
			s := w.attach()
			sockets = append(sockets, s)
			s.Binary(slices.Concat([]byte{protocol.Magic}, greeting("user"+strconv.Itoa(len(sockets)), uint64(1+len(sockets)))))
			s.Binary(unfinished)
			w.pass(moment)
			return closeOf(s.received())
		}
		for range 32 {
			if why := begin(); why.Code != "" {
				w.Fatalf("connection %d was closed: %+v", len(sockets), why)
			}
		}
		if why := begin(); why.Code != "overloaded" || !why.Retry {
			w.Errorf("past 256 MiB it got %+v", why)
		}
		sockets[32].Close()
		if sockets[0].Close(); begin().Code != "" {
			w.Error("the bytes of closed connections still count")
		}
	})
}

func TestAWebSocketsStreamMayBeCutAnywhere(t *testing.T) {
	t.Parallel()
	simulate(t, nil, func(w *world) {
		s := w.attach()
		value := strconv.Quote(strings.Repeat("x", 60_000))
		large := &protocol.Batch{Header: numbered(2), Changes: []protocol.Change{{Object: "1", Properties: []protocol.Property{{Key: "k", Value: value}}}}}
		for piece := range slices.Chunk(slices.Concat([]byte{protocol.Magic}, greeting("ann", 1), frames(&protocol.MapReady{}, create(1), large)), 7) {
			s.Binary(piece)
		}
		w.pass(moment)
		if got := s.received(); !bytes.Contains(got, []byte(value)) || !bytes.HasSuffix(got, frames(&protocol.Done{Serial: 2 << 32})) {
			w.Errorf("got %.200q", got)
		}
	})
}
