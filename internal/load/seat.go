package load

import (
	"bytes"
	"net"
	"strconv"
	"strings"
	"time"

	"github.com/mapweave/mapweave/protocol"
)

const restFor = 100 * time.Millisecond

// Bot is one player in some protocol. All bots are called from one goroutine, so none may block
// once it has been made.
type Bot interface {
	// Receive takes a datagram, or the next bytes of a stream, which are valid during the call.
	// If its seat Observes, it passes each avatar move in them to Seat.Heard.
	Receive(now time.Time, data []byte)
	Move(now time.Time, position, rotation protocol.Vector)
	// Tick is called every 20 ms, or less often in a large crowd. It reports whether the bot is on its map, with nothing
	// left to wait for. After Leave, an error means that it has gone; before, it ends the run.
	Tick(now time.Time) (ready bool, err error)
	Leave(now time.Time)
}

// Seat is a bot's place in the run.
type Seat struct {
	Map, User, Address string
	Index              int // on the map

	number, mapNumber int
	run               *run
	bot               Bot
	socket            *socket
	closed            traffic // of its earlier sockets
	walker            walker
	observer          *observer // nil for most in a crowd
	// A resting seat reads and acknowledges only once for each of its moves. That spares a large crowd most of its system calls.
	resting bool
	visitAt time.Time // when that is done even without a move
	ready   bool
	leaving bool
	gone    bool
}

// Attach takes over a connected UDP or TCP socket, in place of any earlier one. What arrives
// on it goes to the bot.
func (s *Seat) Attach(conn net.Conn) (err error) {
	s.detach()
	s.socket, err = s.run.poller.attach(conn, s)
	return err
}

// Write sends on the attached socket. A failure shows as a loss.
func (s *Seat) Write(data []byte) {
	if s.socket != nil {
		s.socket.write(data)
	}
}

// Observes reports whether the bot has to decode avatar moves.
func (s *Seat) Observes() bool { return s.observer != nil }

// Heard takes a pose of the player with that index on the map. Any other index is ignored.
func (s *Seat) Heard(index int, position, rotation protocol.Vector) {
	if s.observer != nil && index >= 0 && index < len(s.observer.others) && index != s.Index {
		s.observer.heard(index, position, rotation)
	}
}

// HeardText is Heard for a PlayerMove of the text protocol. It parses no more than it needs.
func (s *Seat) HeardText(message []byte) {
	if s.observer == nil {
		return
	}
	next := func(end byte) []byte {
		field := message
		if at := bytes.IndexByte(message, end); at >= 0 {
			field, message = message[:at], message[at+1:]
		}
		return field
	}
	number := func(end byte) float32 {
		value, _ := strconv.ParseFloat(string(next(end)), 32) // what is no number is a wrong pose
		return float32(value)
	}
	next('$')
	index := s.IndexOf(string(next(';')))
	next(';')
	s.Heard(index, protocol.Vector{X: number('/'), Y: number('/'), Z: number(';')}, protocol.Vector{X: number('/'), Y: number('/'), Z: number(';')})
}

// IndexOf returns the index of a bot on this map, or -1 for any other user.
func (s *Seat) IndexOf(user string) int {
	if digits, ours := strings.CutPrefix(user, s.User[:strings.LastIndexByte(s.User, '-')+1]); ours {
		if index, err := strconv.Atoi(digits); err == nil {
			return index
		}
	}
	return -1
}

// Whose returns the index of the player who has had this pose, or -1. It searches the whole map.
func (s *Seat) Whose(position, rotation protocol.Vector) int {
	for index := range s.run.Players {
		if s.neighbour(index).walker.find(position, rotation) != 0 {
			return index
		}
	}
	return -1
}

func (s *Seat) neighbour(index int) *Seat { return s.run.seats[s.run.seatNumber(s.mapNumber, index)] }

func (s *Seat) walk(now time.Time) {
	if s.resting {
		s.socket.pull(now)
	}
	m := s.walker.walk(now.UnixMicro())
	if s.bot.Move(now, m.position(), m.rotation()); s.resting {
		s.ready, _ = s.bot.Tick(now) // an error lasts until the next tick
		s.visitAt = now.Add(restFor + restFor/2)
	}
}

// receive is the poller's way in. The arrival is in Unix microseconds.
func (s *Seat) receive(now time.Time, arrival int64, data []byte) {
	s.run.arrival = arrival
	s.bot.Receive(now, data)
}

func (s *Seat) tick(now time.Time) (err error) {
	if s.bot == nil || s.gone {
		return nil
	}
	if s.resting {
		if s.ready && !s.leaving && now.Before(s.visitAt) {
			return nil
		}
		s.visitAt = now.Add(restFor)
		s.socket.pull(now)
	}
	s.ready, err = s.bot.Tick(now)
	if s.gone = err != nil; s.leaving {
		return nil
	}
	if s.ready && s.walker.newest == 0 && s.run.Hz > 0 {
		s.walk(now) // A player appears somewhere, which tells the server who is near.
	}
	if s.ready && !s.resting && s.socket != nil && len(s.run.seats) > s.run.restAbove && !s.Observes() && s.Index >= s.run.Editors {
		s.resting = true
		s.socket.unwatch()
	}
	return err
}

func (s *Seat) traffic() traffic {
	if s.socket == nil {
		return s.closed
	}
	open := s.socket.traffic()
	return traffic{s.closed.in + open.in, s.closed.out + open.out}
}

func (s *Seat) detach() {
	if s.socket != nil {
		s.closed = s.traffic()
		s.socket.close()
		s.socket, s.resting = nil, false
	}
}
