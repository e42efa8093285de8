package console_test

import (
	"io"
	"net"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"
)

// link stands between a tab and a server. It can be slow, or carry nothing while it stays connected.
type link struct {
	URL   string
	delay atomic.Int64 // each way
	gate  sync.RWMutex
}

func startLink(t testing.TB, serverURL string) *link {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = listener.Close() })
	l := &link{URL: "http://" + listener.Addr().String()}
	go func() {
		for {
			near, err := listener.Accept()
			if err != nil {
				return
			}
			far, err := net.Dial("tcp", strings.TrimPrefix(serverURL, "http://"))
			if err != nil {
				_ = near.Close()
				continue
			}
			go l.carry(near, far)
			go l.carry(far, near)
		}
	}()
	return l
}

func (l *link) slow(roundTrip time.Duration) { l.delay.Store(int64(roundTrip / 2)) }

// hold lets nothing through until meanwhile returns.
func (l *link) hold(meanwhile func()) {
	l.gate.Lock()
	defer l.gate.Unlock()
	meanwhile()
}

func (l *link) carry(from io.Reader, to io.WriteCloser) {
	type parcel struct {
		bytes []byte
		due   time.Time
	}
	parcels := make(chan parcel, 4096)
	go func() {
		defer close(parcels)
		for {
			buffer := make([]byte, 32<<10)
			n, err := from.Read(buffer)
			if err != nil {
				return
			}
			parcels <- parcel{buffer[:n], time.Now().Add(time.Duration(l.delay.Load()))}
		}
	}()
	defer to.Close()
	for p := range parcels {
		time.Sleep(time.Until(p.due))
		l.gate.RLock()
		_, _ = to.Write(p.bytes) // a closed end also ends the other direction
		l.gate.RUnlock()
	}
}
