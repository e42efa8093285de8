package client

import (
	"bytes"
	"errors"
	"net/http"
	"net/http/httptest"
	"slices"
	"testing"
	"time"

	"github.com/mapweave/mapweave/internal/link"
	"github.com/mapweave/mapweave/internal/seal"
	"github.com/mapweave/mapweave/internal/testenv"
	"github.com/mapweave/mapweave/protocol"
)

// scripted plays the server's part by hand, for orders of arrival that a real one rarely produces.
type scripted struct {
	*Session
	now     time.Time
	segment uint32
	number  uint64 // of its last datagram
	sent    [][]byte
	events  []string
}

const scriptConnection = 0x22222222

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

func frames(packets ...protocol.Packet) (data []byte) {
	for _, p := range packets {
		data = p.AppendFrame(data)
	}
	return data
}

func traffic(number uint64, frames []byte) []byte {
	return seal.Secret{}.Sealer(seal.FromServer, nil, number).Append(nil, link.Prefix(link.Traffic, scriptConnection), frames)
}

func (s *scripted) binary() *binaryWire { return s.wire.(*binaryWire) }

// answer is a datagram of the handshake, proven by the secret.
func answer(secret seal.Secret, packet protocol.Packet) []byte {
	prefix := link.HandshakePrefix(packet)
	return secret.Sealer(seal.FromServer, prefix, 0).Append(nil, prefix, nil)
}

func (s *scripted) connect(branch uint64) *scripted {
	s.Connect(s.now, "")
	s.Receive(s.now, answer(seal.Secret{}, &protocol.Accept{Echo: s.binary().handshake.open.Nonce, Connection: scriptConnection}))
	s.segment, s.number = 0, 0
	s.stream(&protocol.Welcome{Slot: 1, Branch: branch, Version: protocol.Version})
	return s
}

func (s *scripted) stream(packets ...protocol.Packet) { s.streamBytes(frames(packets...)) }

// streamBytes cuts small segments, so that frames span them.
func (s *scripted) streamBytes(data []byte) {
	for part := range slices.Chunk(data, 19) {
		s.segment++
		s.number++
		s.Receive(s.now, traffic(s.number, append(frames(&protocol.Segment{Number: s.segment}), part...)))
	}
}

func (s *scripted) outside(packets ...protocol.Packet) {
	s.number++
	s.Receive(s.now, traffic(s.number, frames(packets...)))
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

// pose is that of slot 2.
func pose(tick uint32, x float32) *protocol.Poses {
	var w protocol.PoseWriter
	packed := protocol.PackPose(Vector{X: x}, Vector{}, 0, false)
	w.Begin(tick, 0, &packed)
	w.Add(2, &packed)
	return &w.Poses
}

func TestLateAndEarlyMovesAreDropped(t *testing.T) {
	s := script(t, Binary).connect(1)
	move := func(serial uint64) *protocol.AssetMove {
		return &protocol.AssetMove{Header: by("bo", serial), Object: "1", Position: Vector{X: float32(serial)}}
	}
	s.outside(move(2), pose(9, 0))
	s.expect(t)
	s.stream(&protocol.Avatar{Slot: 2, User: "bo"}, &protocol.AssetCreate{Header: by("bo", 1), Object: "1"})
	s.number++
	late := traffic(s.number, frames(move(4), pose(4, 4)))
	s.outside(move(5), pose(5, 5))
	s.expect(t, "PlayerJoin bo", "AssetCreate bo", "AssetMove bo", "PlayerMove bo")
	s.Receive(s.now, late)
	s.stream(move(3), move(5))
	s.expect(t)
	s.stream(&protocol.AssetDelete{Header: by("bo", 8), Object: "1"}, &protocol.PlayerLeave{Header: by("bo", 9)})
	s.outside(move(7), pose(9, 0))
	s.expect(t, "AssetDelete bo", "PlayerLeave bo")
}

func TestANewerServersFramesAndMembersAreSkipped(t *testing.T) {
	s := script(t, Binary).connect(1)
	s.stream(&protocol.Unknown{Frame: 999}, &protocol.Unknown{Frame: 1000, Serial: 7})
	s.streamBytes(testenv.WithNewMember(&protocol.Avatar{Slot: 2, User: "bo"}))
	s.streamBytes(testenv.WithNewMember(&protocol.AssetCreate{Header: by("bo", 1), Object: "1", Rigidbody: true}))
	s.number++
	s.Receive(s.now, traffic(s.number, append(frames(&protocol.Unknown{Frame: 998}), testenv.WithNewMember(pose(1, 1))...)))
	s.expect(t, "PlayerJoin bo", "AssetCreate bo", "PlayerMove bo")
	s.outside(&protocol.Close{Code: "a_new_code", Reason: "why"})
	if why, _ := errors.AsType[*CloseError](s.Err()); !errors.Is(s.Err(), ErrRejected) || *why != (CloseError{"a_new_code", "why"}) {
		t.Errorf("it ended with %v", s.Err())
	}
}

func TestTheCursorKeepsItsBranchUntilItMoves(t *testing.T) {
	s := script(t, Binary).connect(11)
	expect := func(branch, since uint64) {
		t.Helper()
		if c := s.binary().connect; c.Branch != branch || c.Since != since {
			t.Errorf("the cursor is %d on branch %d", c.Since, c.Branch)
		}
	}
	s.stream(&protocol.AssetCreate{Header: by("bo", 5), Object: "1"}, &protocol.NewBranch{Branch: 12})
	expect(11, 5)
	s.stream(&protocol.AssetDelete{Header: by("bo", 7), Object: "1"})
	s.connect(13)
	expect(12, 7)
}

func TestOnlyTheServerCanEndASealedSession(t *testing.T) {
	secret := seal.Secret{Suite: seal.GCM, Signature: make([]byte, 32)}
	token, forger := seal.JoinToken("eyJhbGciOiJIUzI1NiJ9.e30", secret.Signature), seal.Secret{Suite: seal.GCM, Signature: []byte("a guess")}
	attempt := func(s *scripted, prover seal.Secret) {
		s.Connect(s.now, token)
		nonce := s.binary().handshake.open.Nonce
		s.Receive(s.now, answer(forger, &protocol.Accept{Echo: nonce}))
		s.Receive(s.now, answer(seal.Secret{}, &protocol.Accept{Echo: nonce}))
		s.Receive(s.now, answer(secret, &protocol.Accept{Echo: nonce + 1}))
		s.Receive(s.now, answer(prover, &protocol.Close{Echo: nonce, Code: "banned"}))
	}
	first, seated := script(t, Binary), script(t, Binary).connect(1)
	for s, want := range map[*scripted]State{first: Ended, seated: Offline} {
		if attempt(s, forger); s.State() != Connecting || s.binary().channel != nil {
			t.Errorf("it believed a forgery at once: %v", s.Err())
		}
		if s.Flush(s.now.Add(firstPatience)); s.State() != want {
			t.Errorf("it is in state %d, want %d", s.State(), want)
		}
	}
	if attempt(seated, secret); seated.State() != Ended {
		t.Error("it did not obey the server")
	}
}

func TestARedirectCannotDrawTheTokenElsewhere(t *testing.T) {
	s := script(t, Binary)
	s.Connect(s.now, seal.JoinToken("eyJhbGciOiJIUzI1NiJ9.e30", make([]byte, 32)))
	s.Receive(s.now, link.HandshakePrefix(&protocol.Close{Echo: s.binary().handshake.open.Nonce, Retry: true, Code: "moved", Address: "elsewhere:1"}))
	if s.Flush(s.now.Add(firstPatience)); s.State() != Offline || s.Redirect() != "" {
		t.Error("it follows an unproven redirect")
	}
	home := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) { _, _ = w.Write([]byte(`{"ticket":"from home"}`)) }))
	defer home.Close()
	booth := tickets{options: &Options{Addresses: []string{"home:1"}}, route: home.URL}
	if ticket, err := booth.get(t.Context(), nil, "elsewhere:1", "a new token"); ticket != "from home" {
		t.Errorf("got %q, %v", ticket, err)
	}
}

func TestATokenGoesOnlyToTheHostsCertificateOrToLoopback(t *testing.T) {
	for _, c := range []struct {
		host  string
		https bool
		want  string
	}{
		{"maps.example.com", true, "https://maps.example.com:8060/ticket"},
		{"maps.example.com", false, "https://maps.example.com:443/ticket"},
		{"192.0.2.1", false, "https://192.0.2.1:443/ticket"},
		{"localhost", false, "http://localhost:8060/ticket"},
		{"::1", false, "http://[::1]:8060/ticket"},
	} {
		if got := ticketURL(c.host, &protocol.Challenge{HTTPPort: 8060, HTTPS: c.https}); got != c.want {
			t.Errorf("got %s, want %s", got, c.want)
		}
	}
}

func TestTheTextClientNeverSendsOneEditTwiceOver(t *testing.T) {
	s := script(t, Text)
	s.Connect(s.now, "")
	s.Receive(s.now, []byte("PlayerJoin$ann;1;Ann;7;s"))
	for i := range 9 {
		if err := s.Send(s.now.Add(time.Duration(i/3)*time.Millisecond), &protocol.Undo{}); err != nil {
			t.Fatal(err)
		}
	}
	if len(slices.CompactFunc(slices.SortedFunc(slices.Values(s.sent), bytes.Compare), bytes.Equal)) != len(s.sent) {
		t.Errorf("the server would take some for doubled datagrams: %q", s.sent)
	}
}

func TestAReconnectReportsOnlyWhatChanged(t *testing.T) {
	s := script(t, Binary).connect(1)
	bo, crate := &protocol.Avatar{Slot: 2, User: "bo"}, &protocol.AssetCreate{Header: by("bo", 1), Object: "1"}
	lock := &protocol.AssetSelect{Header: by("bo", 0), Object: "1"}
	s.stream(bo, &protocol.Avatar{Slot: 3, User: "cy"}, crate, lock, &protocol.AssetSelect{Header: by("cy", 0), Object: "2"})
	s.events = nil
	s.connect(1).stream(bo, crate, lock, &protocol.MapReady{Header: by("ann", 4)}, &protocol.RosterEnd{})
	s.expect(t, "AssetDeselect cy", "MapReady ann", "PlayerLeave cy")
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
	f.Add(traffic(9, frames(pose(1, 1), &protocol.AssetMove{Object: "1"}, &protocol.Challenge{})))
	f.Add(traffic(9, frames(&protocol.Segment{Number: 2}, &protocol.Avatar{User: "bo"},
		&protocol.AssetSelect{Header: by("bo", 1), Object: "1"}, &protocol.Refusal{Serial: 1 << 32}, &protocol.Done{Serial: 1})))
	f.Add(answer(seal.Secret{}, &protocol.Accept{Echo: 1}))
	f.Fuzz(func(t *testing.T, data []byte) {
		text := script(t, Text)
		text.Connect(text.now, "")
		text.Receive(text.now, []byte("PlayerJoin$ann;1;Ann;7;s"))
		connecting := script(t, Binary)
		connecting.Connect(connecting.now, "")
		connecting.binary().handshake.open.Nonce = 1
		for _, s := range []*scripted{text, connecting, script(t, Binary).connect(1)} {
			if err := s.Send(s.now, &protocol.AssetSelect{Object: "42"}); err != nil {
				t.Fatal(err)
			}
			s.Receive(s.now, data)
			s.Flush(s.now)
			if len(s.mirror.Locks) != s.mirror.selections.Len() {
				t.Fatalf("locks %v, but holders %v", s.mirror.Locks, s.mirror.selections.All())
			}
		}
	})
}
