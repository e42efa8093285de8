package transport

import (
	"runtime"
	"time"

	"github.com/mapweave/mapweave/internal/udp"
)

const (
	// maxRead is how many datagrams are read before those who were handed them get their turn.
	maxRead = 1024
	// fastestArrival is the spacing of a script's burst, which the receive buffer must hold during a nap.
	fastestArrival = 10 * time.Microsecond
)

// Pacer sets the reader's pace.
type Pacer interface {
	// Pace returns how long moves are to be gathered, and the longest that a datagram may lie unread.
	Pace(now time.Time) (window, unread time.Duration)
}

// Read hands over the socket's datagrams until it closes: at once while nothing is gathered. Otherwise
// it naps between reads, since being woken for a datagram costs more than handling it.
func Read(socket udp.Socket, in *Intake, pacer Pacer, receive func([]udp.Datagram)) {
	capacity, g := socket.Capacity(), &gathering{since: time.Now()}
	for in.gathering = g; ; {
		in.Now = time.Now()
		read := 0
		for more := true; more && read < maxRead; {
			var datagrams []udp.Datagram
			datagrams, more = socket.Read()
			receive(datagrams)
			read += len(datagrams)
		}
		window, unread := pacer.Pace(in.Now)
		nap := min(g.step(in.Now, window), unread, time.Duration(capacity)*fastestArrival)
		in.Finish()
		switch g.since = in.Now; {
		case read >= min(maxRead, capacity/4):
			runtime.Gosched()
		case nap > 0 && read+len(g.waiting) > 0:
			time.Sleep(nap - time.Since(in.Now))
		case socket.Wait() != nil:
			return
		default:
			g.since = time.Now()
		}
	}
}
