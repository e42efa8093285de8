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

// Ticker sets the reader's pace.
type Ticker interface {
	// Tick starts a tick, and returns how long it lasts.
	Tick(now time.Time) time.Duration
}

// Read hands over the socket's datagrams until it closes: at once while ticks are of no length. Otherwise
// it sleeps through each tick, since being woken for a datagram costs more than handling it.
func Read(socket udp.Socket, in *Intake, ticker Ticker, receive func([]udp.Datagram)) {
	capacity := socket.Capacity()
	var tickEnds time.Time
	for {
		in.Now = time.Now()
		read := 0
		for more := true; more && read < maxRead; {
			var datagrams []udp.Datagram
			datagrams, more = socket.Read()
			receive(datagrams)
			read += len(datagrams)
		}
		if read > 0 && !in.Now.Before(tickEnds) {
			tickEnds = in.Now.Add(ticker.Tick(in.Now))
		}
		in.Finish()
		switch nap := min(tickEnds.Sub(in.Now), time.Duration(capacity)*fastestArrival); {
		case read >= min(maxRead, capacity/4):
			runtime.Gosched()
		case nap > 0:
			time.Sleep(nap - time.Since(in.Now))
		case socket.Wait() != nil:
			return
		}
	}
}
