package web_test

import (
	"context"
	"slices"
	"strings"
	"testing"

	"github.com/coder/websocket"

	"github.com/mapweave/mapweave/internal/admin"
	"github.com/mapweave/mapweave/internal/config"
	"github.com/mapweave/mapweave/internal/testenv"
	"github.com/mapweave/mapweave/internal/webtest"
	"github.com/mapweave/mapweave/protocol"
)

type socket struct {
	*websocket.Conn
	t      *testing.T
	ctx    context.Context
	unread []byte
}

func dial(t *testing.T, site *webtest.Site) *socket {
	ctx, cancel := context.WithTimeout(t.Context(), testenv.Patience)
	t.Cleanup(cancel)
	conn, _, err := websocket.Dial(ctx, site.URL+"/ws", &websocket.DialOptions{HTTPClient: site.Client}) //nolint:bodyclose // Dial owns the body
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = conn.CloseNow() })
	return &socket{Conn: conn, t: t, ctx: ctx}
}

func (s *socket) send(kind websocket.MessageType, message []byte) {
	if err := s.Write(s.ctx, kind, message); err != nil {
		s.t.Fatal(err)
	}
}

func (s *socket) next() []byte {
	s.t.Helper()
	_, message, err := s.Read(s.ctx)
	if err != nil {
		s.t.Fatal(err)
	}
	return message
}

// say sends a text command and waits for it to come back accepted.
func (s *socket) say(command string) {
	s.t.Helper()
	s.send(websocket.MessageText, []byte(command))
	for string(s.next()) != command+";s" {
	}
}

// sendSplit sends the frames as one stream, cut every seven bytes.
func (s *socket) sendSplit(packets ...protocol.Packet) {
	var stream []byte
	if packets[0].ID() == protocol.IDConnect {
		stream = []byte{protocol.Magic}
	}
	for _, packet := range packets {
		stream = packet.AppendFrame(stream)
	}
	for piece := range slices.Chunk(stream, 7) {
		s.send(websocket.MessageBinary, piece)
	}
}

func await[P protocol.Packet](s *socket) P {
	s.t.Helper()
	for {
		if len(s.unread) == 0 {
			s.unread = s.next()
		}
		id, body, rest, err := protocol.NextFrame(s.unread)
		if err != nil {
			s.t.Fatal(err)
		}
		s.unread = rest
		packet, _ := protocol.Decode(id, body)
		if wanted, ok := packet.(P); ok {
			return wanted
		}
	}
}

func TestWebSocketsAndUDPShareAMap(t *testing.T) {
	site := webtest.Start(t)
	udp := join(t, site, "ann", "7")
	udp.Do("MapReady")
	udp.Do("ManagerEdit", "bo", "Add")
	udp.Do("ManagerEdit", "cy", "Add")

	text := dial(t, site)
	text.say("PlayerJoin$bo;1;Bo;7")
	text.say("AssetCreate$bo;2;chair;41;1/0/2;0/90/0;1/1/1;Object;True;True")
	text.say("AssetSelect$bo;3;41")
	udp.Await("AssetSelect$bo;3;41;s")

	binary := dial(t, site)
	binary.sendSplit(&protocol.Connect{Version: protocol.Version, Client: 5, Attempt: 1},
		&protocol.PlayerJoin{Header: protocol.Header{User: "cy"}, Map: "7"})
	await[*protocol.Welcome](binary)
	binary.sendSplit(&protocol.MapReady{}, &protocol.AssetSelect{Header: protocol.Header{Serial: 1 << 32}, Object: "41"})
	if refusal := await[*protocol.Refusal](binary); refusal.Code != "locked" {
		t.Fatalf("%+v", refusal)
	}

	_ = text.CloseNow()
	await[*protocol.PlayerLeave](binary)
	binary.sendSplit(&protocol.AssetSelect{Header: protocol.Header{Serial: 2 << 32}, Object: "41"},
		&protocol.AssetMove{Header: protocol.Header{Serial: 2<<32 + 1}, Object: "41", Position: protocol.Vector{X: 9}})
	if move := udp.Await("AssetMove$cy;"); !strings.Contains(move, ";41;9/0/0;") {
		t.Fatal(move)
	}

	expect(t, site.Admin("DELETE /api/players?map=7&user=cy", ""), 200, "cy")
	if farewell := await[*protocol.Close](binary); farewell.Retry {
		t.Fatalf("%+v", farewell)
	}
}

func TestBinaryPlayerKeepsItsLockAcrossAReconnect(t *testing.T) {
	site := webtest.Start(t)
	enter := func(attempt uint32) *socket {
		s := dial(t, site)
		s.sendSplit(&protocol.Connect{Version: protocol.Version, Client: 5, Attempt: attempt},
			&protocol.PlayerJoin{Header: protocol.Header{User: "ann"}, Map: "7"})
		await[*protocol.Welcome](s)
		return s
	}
	first := enter(1)
	first.sendSplit(&protocol.MapReady{}, &protocol.AssetSelect{Header: protocol.Header{Serial: 1 << 32}, Object: "41"})
	await[*protocol.AssetSelect](first)
	if err := first.Close(websocket.StatusGoingAway, ""); err != nil {
		t.Fatal(err)
	}
	enter(2)
	expect(t, site.Admin("GET /api/players?map=7", ""), 200, `"lock":"41"`)
}

func TestTLS(t *testing.T) {
	both, trusting := testenv.Certificate(t)
	site := webtest.Start(t, func(c *config.Config) { c.TLSCert, c.TLSKey = both, both })
	site.Client = trusting
	dial(t, site).say("PlayerJoin$bo;1;Bo;7")
	expect(t, site.Do("GET /", "", "Host: example.com"), 200, "Mapweave")

	client, err := admin.NewClient(site.Config, "")
	if err != nil {
		t.Fatal(err)
	}
	var load admin.Load
	if err := client.Call(t.Context(), admin.Request{Path: "load"}, &load); err != nil || load.Players != 1 {
		t.Fatal(load, err)
	}
}
