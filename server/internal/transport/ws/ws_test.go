package ws

import (
	"bytes"
	"context"
	"errors"
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/coder/websocket"
	"go.uber.org/goleak"

	"github.com/mapweave/mapweave/internal/testenv"
	"github.com/mapweave/mapweave/protocol"
	"github.com/mapweave/mapweave/server"
)

func TestMain(m *testing.M) { goleak.VerifyTestMain(m) }

// peer is the server's end of one connection.
type peer struct {
	server.Stream
	got   chan []byte
	ended chan struct{}
}

func (p *peer) Text(message []byte) { p.got <- bytes.Clone(message) }
func (p *peer) Binary(piece []byte) { p.got <- bytes.Clone(piece) }
func (p *peer) Close()              { close(p.ended) }

type fixture struct {
	*testing.T
	ctx   context.Context
	url   string
	peers chan *peer
}

func serve(t *testing.T, silence time.Duration) *fixture {
	ctx, cancel := context.WithTimeout(t.Context(), testenv.Patience)
	f := &fixture{T: t, ctx: ctx, peers: make(chan *peer, 1)}
	site := httptest.NewServer(&Handler{MaxConnections: 1, Silence: silence, Attach: func(s server.Stream) Receiver {
		p := &peer{s, make(chan []byte, 1000), make(chan struct{})}
		f.peers <- p
		return p
	}})
	t.Cleanup(site.Close)
	t.Cleanup(cancel)
	f.url = site.URL
	return f
}

func (f *fixture) try(options *websocket.DialOptions) (*websocket.Conn, int) {
	conn, response, err := websocket.Dial(f.ctx, f.url, options) //nolint:bodyclose // Dial owns the body
	if response == nil {
		f.Fatal(err)
	}
	if err == nil {
		f.Cleanup(func() { _ = conn.CloseNow() })
	}
	return conn, response.StatusCode
}

func (f *fixture) dial(options *websocket.DialOptions) (*websocket.Conn, *peer) {
	conn, _ := f.try(options)
	return conn, take(f, f.peers)
}

func (f *fixture) write(conn *websocket.Conn, kind websocket.MessageType, message []byte) {
	if err := conn.Write(f.ctx, kind, message); err != nil {
		f.Fatal(err)
	}
}

func take[T any](f *fixture, from <-chan T) (value T) {
	f.Helper()
	select {
	case value = <-from:
	case <-f.ctx.Done():
		f.Fatal("nothing came")
	}
	return value
}

func TestBinaryMessagesAreOneStream(t *testing.T) {
	f := serve(t, time.Minute)
	conn, p := f.dial(nil)
	want := bytes.Repeat([]byte("0123456"), 500)
	for _, size := range []int{7, 1200, 1 << 20} {
		for piece := range slices.Chunk(want, size) {
			f.write(conn, websocket.MessageBinary, piece)
		}
		var got []byte
		for len(got) < len(want) {
			got = append(got, take(f, p.got)...)
		}
		if !bytes.Equal(got, want) {
			t.Fatalf("in pieces of %d, it came as %s", size, got)
		}
	}
}

func TestLongTextStaysTooLongAndSparesTheNext(t *testing.T) {
	f := serve(t, time.Minute)
	conn, p := f.dial(nil)
	f.write(conn, websocket.MessageText, []byte("MapReady$ann;1"+strings.Repeat("0", 100_000)))
	f.write(conn, websocket.MessageText, []byte("MapReady$ann;2"))
	if _, err := protocol.TrimText(take(f, p.got)); !errors.Is(err, protocol.ErrTooLong) {
		t.Errorf("the long one: %v", err)
	}
	if got := string(take(f, p.got)); got != "MapReady$ann;2" {
		t.Errorf("the next: %.40q", got)
	}
}

func TestMixingKindsEndsTheConnectionWithAReason(t *testing.T) {
	f := serve(t, time.Minute)
	conn, p := f.dial(nil)
	f.write(conn, websocket.MessageBinary, nil)
	f.write(conn, websocket.MessageText, []byte("text"))
	if _, _, err := conn.Read(f.ctx); websocket.CloseStatus(err) != websocket.StatusPolicyViolation || !strings.Contains(err.Error(), "cannot share") {
		t.Errorf("got %v", err)
	}
	take(f, p.ended)
}

func TestCloseComesAfterAllThatWasSent(t *testing.T) {
	f := serve(t, time.Minute)
	conn, p := f.dial(nil)
	var want, got []byte
	for i := range 5000 {
		frame := (&protocol.Done{Serial: uint64(i)}).AppendFrame(nil)
		p.Send(frame, true)
		want = append(want, frame...)
	}
	p.Stream.Close()
	_, message, err := conn.Read(f.ctx)
	for ; err == nil; _, message, err = conn.Read(f.ctx) {
		got = append(got, message...)
	}
	if !bytes.Equal(got, want) || websocket.CloseStatus(err) != websocket.StatusNormalClosure || p.Backlog() != 0 {
		t.Fatalf("got %d of %d bytes, then %v; backlog %d", len(got), len(want), err, p.Backlog())
	}
}

func TestOnlyBinaryMessagesAreJoined(t *testing.T) {
	var text, binary batch
	for range 40 {
		text.add(make([]byte, 1024), websocket.MessageText)
		binary.add(make([]byte, 1024), websocket.MessageBinary)
	}
	if len(text.messages) != 40 || len(binary.messages) != 2 || binary.messages[0].size != maxJoined {
		t.Fatalf("%d text messages, and %v", len(text.messages), binary.messages)
	}
}

func TestPeerThatNeverReadsIsCutOff(t *testing.T) {
	f := serve(t, time.Hour)
	_, p := f.dial(nil)
	message := make([]byte, 1<<20)
	for range 64 {
		p.Send(message, true)
	}
	take(f, p.ended)
}

func TestPongsKeepOnlyAPeerThatHasSpoken(t *testing.T) {
	f := serve(t, 300*time.Millisecond)
	mute, p := f.dial(nil)
	mute.CloseRead(f.ctx)
	take(f, p.ended)

	f = serve(t, 1500*time.Millisecond)
	pings := make(chan struct{}, 100)
	conn, p := f.dial(&websocket.DialOptions{OnPingReceived: func(context.Context, []byte) bool {
		pings <- struct{}{}
		return len(pings) < 6 // plays dead from here on
	}})
	f.write(conn, websocket.MessageText, []byte("hello"))
	conn.CloseRead(f.ctx)
	if take(f, p.ended); len(pings) < 6 {
		t.Fatalf("dropped after %d pings, all answered", len(pings))
	}
}

func TestConnectionLimit(t *testing.T) {
	f := serve(t, time.Minute)
	first, _ := f.dial(nil)
	if _, status := f.try(nil); status != http.StatusServiceUnavailable {
		t.Fatalf("one too many got status %d", status)
	}
	_ = first.CloseNow()
	testenv.Eventually(t, "room for another", func() bool {
		_, status := f.try(nil)
		return status == http.StatusSwitchingProtocols
	})
}

// A proxy takes the whole scene at once, so a ping sent after it reaches a slow peer too late.
func TestPingsTravelInsideALongTransfer(t *testing.T) {
	f := serve(t, time.Hour)
	read, pingedAt := 0, 0
	conn, p := f.dial(&websocket.DialOptions{OnPingReceived: func(context.Context, []byte) bool {
		pingedAt = read
		return true
	}})
	const scene = 5 << 20
	p.Send(make([]byte, scene), true)
	for read < scene {
		_, message, err := conn.Read(f.ctx) // which refuses more than 32 KiB
		if read += len(message); err != nil || read-pingedAt > pingEvery+maxJoined {
			t.Fatalf("at byte %d the last ping was at %d: %v", read, pingedAt, err)
		}
	}
}

func TestWhatIsHeldGoesOutBeforeTheSocketCloses(t *testing.T) {
	heard := make(chan error, 1)
	site := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		cork := &corked{ResponseWriter: w}
		conn, err := websocket.Accept(cork, r, nil)
		if err == nil {
			// The reader answers the goodbye, and closes, while a writer has the cork in.
			err = cork.together(func() error {
				_, _, err := conn.Read(r.Context())
				return errors.Join(err, conn.CloseNow())
			})
		}
		heard <- err
	}))
	defer site.Close()
	conn, _ := (&fixture{T: t, ctx: t.Context(), url: site.URL}).try(nil)
	if err := conn.Close(websocket.StatusGoingAway, ""); err != nil {
		t.Errorf("the goodbye got no answer: %v", err)
	}
	if err := <-heard; websocket.CloseStatus(err) != websocket.StatusGoingAway {
		t.Errorf("the server heard %v", err)
	}
}
