// Relay is the least that a server of Mapweave's design can do: it gathers moves for a
// moment and passes them on, through the same socket code, checking and storing nothing.
//
// A datagram from an unknown address is a map's name: its sender joins, and gets it back.
// Anything else is a move.
//
// usage: relay text|binary PORT
package main

import (
	"bytes"
	"fmt"
	"log"
	"net/netip"
	"os"
	"slices"
	"time"

	"github.com/mapweave/mapweave/internal/udp"
)

const (
	gather   = 18 * time.Millisecond
	poseSize = 32
)

type room struct {
	players []udp.Peer
	moves   []byte // end to end
	senders []int
	ends    []int
	longest int
}

type player struct {
	room  *room
	index int
}

type relay struct {
	out     udp.Batch
	rooms   map[string]*room
	players map[udp.Peer]player
	busy    []*room
	padded  []byte
}

func main() {
	if len(os.Args) != 3 {
		log.Fatal("usage: relay text|binary PORT")
	}
	socket, err := udp.Listen(netip.MustParseAddrPort("127.0.0.1:"+os.Args[2]), true)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println("relaying")
	r := &relay{out: socket.NewBatch(), rooms: map[string]*room{}, players: map[udp.Peer]player{}}
	send := r.sendText
	if os.Args[1] == "binary" {
		send = r.sendBinary
	}
	for socket.Wait() == nil {
		next := time.Now().Add(gather)
		for more := true; more; {
			var datagrams []udp.Datagram
			datagrams, more = socket.Read()
			for i := range datagrams {
				r.take(&datagrams[i])
			}
		}
		for _, m := range r.busy {
			send(m)
			m.moves, m.senders, m.ends, m.longest = m.moves[:0], m.senders[:0], m.ends[:0], 0
		}
		r.busy = r.busy[:0]
		r.out.Flush()
		time.Sleep(time.Until(next))
	}
}

func (r *relay) take(d *udp.Datagram) {
	if d.Unreachable {
		return
	}
	from, known := r.players[d.Peer]
	if !known {
		r.join(d)
		return
	}
	m := from.room
	if len(m.ends) == 0 {
		r.busy = append(r.busy, m)
	}
	m.moves = append(m.moves, d.Data...)
	m.senders, m.ends, m.longest = append(m.senders, from.index), append(m.ends, len(m.moves)), max(m.longest, len(d.Data))
}

func (r *relay) join(d *udp.Datagram) {
	m := r.rooms[string(d.Data)]
	if m == nil {
		m = &room{}
		r.rooms[string(d.Data)] = m
	}
	r.players[d.Peer] = player{m, len(m.players)}
	m.players = append(m.players, d.Peer)
	r.out.Add(d.Peer, d.Data)
}

// sendBinary sends every player the same full datagrams.
func (r *relay) sendBinary(m *room) {
	for _, to := range m.players {
		for bundle := range slices.Chunk(m.moves, udp.MaxDatagram/poseSize*poseSize) {
			r.out.Add(to, bundle)
		}
	}
}

// sendText sends a datagram per move, with zeros before the time to make the lengths equal.
func (r *relay) sendText(m *room) {
	padded, start := r.padded[:0], 0
	for _, end := range m.ends {
		head, rest, _ := bytes.Cut(m.moves[start:end], []byte(";"))
		padded = append(append(padded, head...), ';')
		for range m.longest - (end - start) {
			padded = append(padded, '0')
		}
		padded, start = append(append(padded, rest...), ";s"...), end
	}
	r.padded = padded
	size := m.longest + len(";s")
	for receiver, to := range m.players {
		for i, sender := range m.senders {
			if sender != receiver {
				r.out.Add(to, padded[i*size:][:size])
			}
		}
	}
}
