package daemon

import (
	"fmt"
	"io"
	"log/slog"
	"net"
	"net/http"
	"strings"
	"testing"
	"testing/synctest"
	"time"
)

// pipes is a listener in memory, on which time can be simulated.
type pipes chan net.Conn

func (pipes) Addr() net.Addr { return &net.TCPAddr{} }
func (p pipes) Close() error { close(p); return nil }

func (p pipes) Accept() (net.Conn, error) {
	if conn, open := <-p; open {
		return conn, nil
	}
	return nil, net.ErrClosed
}

func (p pipes) send(request string) net.Conn {
	near, far := net.Pipe()
	p <- far
	_, _ = io.WriteString(near, request)
	synctest.Wait()
	return near
}

func onPort(t *testing.T, test func(*testing.T, pipes)) {
	synctest.Test(t, func(t *testing.T) {
		listener := make(pipes)
		port := serveHTTP(listener, nil, 4, slog.New(slog.DiscardHandler))
		defer port.close()
		port.open(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
			switch r.URL.Path {
			case "/upload":
				port.connections.spare(r)
				n, err := io.Copy(io.Discard, r.Body)
				_, _ = r.Body.Read(make([]byte, 1))
				if err == nil {
					time.Sleep(3 * stallWait)
				}
				fmt.Fprint(w, "took ", n, " ", r.Context().Err())
			case "/download":
				_, _ = w.Write(make([]byte, 100*progressStep))
			}
		}))
		test(t, listener)
	})
}

func post(path string) string {
	return "POST " + path + " HTTP/1.1\r\nHost: x\r\nContent-Length: 10\r\n\r\n"
}

func rest(conn net.Conn) string {
	answer, _ := io.ReadAll(conn)
	return string(answer)
}

func TestStalledRequestsAreDropped(t *testing.T) {
	onPort(t, func(t *testing.T, port pipes) {
		for request, want := range map[string]time.Duration{"GET / HT": requestWait, post("/"): requestWait, post("/upload"): stallWait} {
			start := time.Now()
			if rest(port.send(request)); time.Since(start) < want || time.Since(start) > want+time.Second {
				t.Errorf("%q was held for %v", request, time.Since(start))
			}
		}
		unread := port.send("GET /download HTTP/1.1\r\nHost: x\r\n\r\n")
		time.Sleep(stallWait + time.Second)
		if got := rest(unread); got != "" {
			t.Errorf("an answer that nobody read was still waiting, with %d bytes", len(got))
		}
	})
}

func TestSlowTransfersGoOn(t *testing.T) {
	onPort(t, func(t *testing.T, port pipes) {
		upload := port.send(post("/upload"))
		for range 10 {
			time.Sleep(stallWait / 2)
			_, _ = io.WriteString(upload, "x")
		}
		if got := rest(upload); !strings.HasSuffix(got, "took 10 <nil>") {
			t.Errorf("the upload got %q", got)
		}
		download := port.send("GET /download HTTP/1.1\r\nHost: x\r\n\r\n")
		for i := range 100 {
			time.Sleep(stallWait / 4)
			if _, err := io.CopyN(io.Discard, download, progressStep); err != nil {
				t.Fatalf("piece %d: %v", i, err)
			}
		}
		rest(download)
	})
}

func TestAFullPortClosesTheOldestStrangerAndAnswers(t *testing.T) {
	onPort(t, func(t *testing.T, port pipes) {
		upload, start := port.send(post("/upload")), time.Now()
		var stalled []net.Conn
		for range 20 {
			stalled = append(stalled, port.send(post("/")))
		}
		probe := rest(port.send("GET /healthz HTTP/1.0\r\n\r\n"))
		for _, conn := range stalled[:17] {
			rest(conn)
		}
		if !strings.Contains(probe, "200 OK") || time.Since(start) > 0 {
			t.Errorf("after %v the probe got %q", time.Since(start), probe)
		}
		_, _ = io.WriteString(upload, "0123456789")
		if got := rest(upload); !strings.HasSuffix(got, "took 10 <nil>") {
			t.Errorf("the admin's upload got %q", got)
		}
		for _, conn := range stalled {
			rest(conn)
		}
	})
}
