package server

import (
	"runtime"
	"time"

	"github.com/mapweave/mapweave/internal/udp"
	"github.com/mapweave/mapweave/protocol"
)

const (
	// maxDrain is how many datagrams are read before the rooms get their turn.
	maxDrain = 1024
	// fastestArrival is the spacing of a script's burst, which the receive buffer must hold during a nap.
	fastestArrival = 10 * time.Microsecond
)

// reader is the goroutine that reads the socket.
type reader struct {
	intake
	batch udp.Batch
	rooms map[*room]struct{} // those that have had a letter in this drain
}

func newReader(s *Server) *reader {
	r := &reader{batch: s.socket.NewBatch(), rooms: map[*room]struct{}{}}
	r.intake = intake{
		Server: s,
		reply:  func(to source, message []byte, _ bool) { r.batch.Add(to.Peer, message) },
		posted: func(to *room) { r.rooms[to] = struct{}{} },
	}
	return r
}

// run reads at once while the server is quiet. Under load it sleeps through each
// tick, since being woken for a datagram costs more than handling it.
func (r *reader) run() {
	capacity := r.socket.Capacity()
	var tickEnds time.Duration
	for {
		r.now = time.Now()
		uptime := r.now.Sub(r.started)
		read := r.drain()
		if uptime >= tickEnds && read > 0 {
			r.pacer.tick.Add(1)
			tickEnds = uptime + r.pacer.window(uptime)
		}
		for room := range r.rooms {
			room.mailbox.ring()
		}
		clear(r.rooms)
		switch nap := min(tickEnds-uptime, time.Duration(capacity)*fastestArrival); {
		case read >= min(maxDrain, capacity/4):
			runtime.Gosched()
		case nap > 0:
			time.Sleep(nap - time.Since(r.now))
		case r.socket.Wait() != nil:
			return
		}
	}
}

func (r *reader) drain() (read int) {
	for more := true; more && read < maxDrain; {
		var datagrams []udp.Datagram
		datagrams, more = r.socket.Read()
		for i := range datagrams {
			r.sort(&datagrams[i])
		}
		read += len(datagrams)
	}
	r.counts.received.Add(uint64(read))
	r.batch.Flush()
	return read
}

func (r *reader) sort(d *udp.Datagram) {
	from := source{Peer: d.Peer}
	switch {
	case d.Unreachable:
		if s := r.directory.findText(from.address(), nil); s != nil {
			s.room.offer(func() { s.room.noteUnreachable(s) })
		}
	case len(d.Data) > 0 && d.Data[0] == protocol.Magic:
		r.datagram(from, d.Data)
	default:
		r.text(from, d.Data)
	}
}
