package client

import (
	"errors"
	"slices"
	"testing"
	"time"

	"github.com/mapweave/mapweave/protocol"
)

// scripted plays the server's part by hand, for orders of arrival that a real one rarely produces.
type scripted struct {
	*Session
	now     time.Time
	segment uint32
	sent    [][]byte
	events  []string
}

const scriptConnection, scriptTag = 0x2222222222222222, 7

func script(t testing.TB, wire Protocol) *scripted {
	s := &scripted{now: time.UnixMilli(1000)}
	options := Options{Protocol: wire, User: "ann", Nickname: "Ann", Map: "7", OnEvent: func(e Event) {
		if e.Kind == Applied {
			s.events = append(s.events, e.Command.ID().String()+" "+e.Command.Head().User)
		}
	}}
	var err error
	if s.Session, err = NewSession(options, func(d []byte) { s.sent = append(s.sent, slices.Clone(d)) }); err != nil {
		t.Fatal(err)
	}
	return s
}

func datagram(packets ...protocol.Packet) []byte {
	data := []byte{protocol.Magic}
	for _, p := range packets {
		data = p.AppendFrame(data)
	}
	return data
}

func (s *scripted) connect(origin int64) *scripted {
	s.Connect(s.now, "")
	connect := s.wire.(*binaryWire).connect
	s.Receive(s.now, datagram(&protocol.Accept{Client: connect.Client, Attempt: connect.Attempt, Connection: scriptConnection, Tag: scriptTag}))
	s.segment = 0
	s.stream(&protocol.Welcome{Slot: 1, Origin: origin})
	return s
}

func (s *scripted) stream(packets ...protocol.Packet) {
	s.segment++
	s.Receive(s.now, datagram(append([]protocol.Packet{&protocol.Data{Connection: scriptConnection, Segment: s.segment}}, packets...)...))
}

func (s *scripted) moves(tag, tick uint32, packet protocol.Packet) {
	s.Receive(s.now, datagram(&protocol.Moves{Tag: tag, Tick: tick}, packet))
}

func (s *scripted) expect(t *testing.T, events ...string) {
	t.Helper()
	if !slices.Equal(s.events, events) {
		t.Errorf("events %q, want %q", s.events, events)
	}
	s.events = nil
}

func by(user string, serial uint64) protocol.Header {
	return protocol.Header{User: user, Serial: serial}
}

func TestLateAndEarlyMovesAreDropped(t *testing.T) {
	s := script(t, Binary).connect(1)
	move := func(serial uint64) *protocol.AssetMove {
		return &protocol.AssetMove{Header: by("bo", serial), Object: "1", Position: Vector{X: float32(serial)}}
	}
	s.moves(scriptTag, 1, move(2))
	s.moves(scriptTag, 1, &protocol.Pose{Slot: 2})
	s.expect(t)
	s.stream(&protocol.Avatar{Slot: 2, User: "bo"}, &protocol.AssetCreate{Header: by("bo", 1), Object: "1"})
	s.moves(scriptTag, 5, move(5))
	s.moves(scriptTag, 5, &protocol.Pose{Slot: 2, Position: Vector{X: 5}})
	s.expect(t, "PlayerJoin bo", "AssetCreate bo", "AssetMove bo", "PlayerMove bo")
	s.moves(scriptTag, 4, move(4))
	s.moves(scriptTag, 4, &protocol.Pose{Slot: 2, Position: Vector{X: 4}})
	s.moves(scriptTag+1, 6, move(6))
	s.stream(move(3), move(5), &protocol.Unknown{Frame: 999})
	s.expect(t)
	s.stream(&protocol.AssetDelete{Header: by("bo", 8), Object: "1"}, &protocol.PlayerLeave{Header: by("bo", 9)})
	s.moves(scriptTag, 7, move(7))
	s.moves(scriptTag, 7, &protocol.Pose{Slot: 2})
	s.expect(t, "AssetDelete bo", "PlayerLeave bo")
}

func TestAReconnectReportsOnlyWhatChanged(t *testing.T) {
	s := script(t, Binary).connect(1)
	bo, crate := &protocol.Avatar{Slot: 2, User: "bo"}, &protocol.AssetCreate{Header: by("bo", 1), Object: "1"}
	lock := &protocol.AssetSelect{Header: by("bo", 0), Object: "1"}
	s.stream(bo, &protocol.Avatar{Slot: 3, User: "cy"}, crate, lock, &protocol.AssetSelect{Header: by("cy", 0), Object: "2"})
	s.events = nil
	s.connect(1).stream(bo, crate, lock, &protocol.MapReady{Header: by("ann", 4)})
	s.expect(t, "AssetDeselect cy", "PlayerLeave cy", "MapReady ann")
	s.connect(2)
	s.expect(t, "MapInit @server")
}

func TestADragKeepsOnlyItsNewestMove(t *testing.T) {
	s := script(t, Binary)
	s.options.MaxPending = 3
	commands := []protocol.Command{&protocol.AssetSelect{Object: "1"}}
	for range 100 {
		commands = append(commands, &protocol.AssetMove{Object: "1"})
	}
	for _, command := range append(commands, &protocol.AssetDeselect{Object: "1"}) {
		if err := s.Send(s.now, command); err != nil {
			t.Fatal(err)
		}
	}
	if err := s.Send(s.now, &protocol.MapInit{}); !errors.Is(err, ErrBusy) {
		t.Errorf("a command past MaxPending gave %v", err)
	}
	s.connect(1).stream(&protocol.Done{Serial: 1<<32 + 100})
	if s.Pending() != 1 {
		t.Errorf("%d commands are pending, want the deselect", s.Pending())
	}
}

func TestGivesUpBeforeTheServerForgetsSerials(t *testing.T) {
	s := script(t, Binary).connect(1)
	if s.Connect(s.now.Add(24*time.Hour), ""); s.State() != Ended {
		t.Error("it reconnects after a day")
	}
}

func FuzzReceive(f *testing.F) {
	f.Add([]byte("AssetSelect$ann;1;42;s"))
	f.Add([]byte("PlayerMove$ann;1;0/0/0;0/0/0;f"))
	f.Add(datagram(&protocol.Moves{Tag: scriptTag}, &protocol.Pose{}, &protocol.AssetMove{Object: "1"}))
	f.Add(datagram(&protocol.Data{Connection: scriptConnection, Segment: 2}, &protocol.Avatar{User: "bo"},
		&protocol.AssetSelect{Header: by("bo", 1), Object: "1"}, &protocol.Refusal{Serial: 1 << 32}, &protocol.Done{Serial: 1}))
	f.Fuzz(func(t *testing.T, data []byte) {
		text := script(t, Text)
		text.Connect(text.now, "")
		text.Receive(text.now, []byte("PlayerJoin$ann;1;Ann;7;s"))
		for _, s := range []*scripted{text, script(t, Binary).connect(1)} {
			if err := s.Send(s.now, &protocol.AssetSelect{Object: "42"}); err != nil {
				t.Fatal(err)
			}
			s.Receive(s.now, data)
			s.Flush(s.now)
			if len(s.mirror.Locks) != len(s.mirror.held) {
				t.Fatalf("locks %v, but holders %v", s.mirror.Locks, s.mirror.held)
			}
		}
	})
}
