package load

import (
	"math"
	"net"
	"time"

	"github.com/mapweave/mapweave/protocol"
)

// Bot is one player in some protocol. All bots are called from one goroutine, so none may block
// once it has been made.
type Bot interface {
	// Receive takes a datagram, or the next bytes of a stream, which are valid during the call.
	// It passes each avatar move in them to Seat.Heard.
	Receive(now time.Time, data []byte)
	// Move sends an avatar move. The rotation holds its Mark, and must reach the others exactly.
	Move(now time.Time, position, rotation protocol.Vector)
	// Tick is called at least every 20 ms. It reports whether the bot is on its map, with nothing
	// left to wait for. After Leave, an error means that it has gone; before, it ends the run.
	Tick(now time.Time) (ready bool, err error)
	Leave(now time.Time)
}

// Seat is a bot's place in the run.
type Seat struct {
	Map, User, Address string
	Index              int // on the map

	mapNumber int
	run       *run
	bot       Bot
	socket    *socket
	newest    []uint32 // the last Count heard, by mover; nil until the measurement starts
	ready     bool
	leaving   bool
	gone      bool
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

// Heard counts an avatar move as delivered, unless it is the bot's own, a repeat, or overtaken.
func (s *Seat) Heard(mark Mark) {
	if int(mark.Mover) < len(s.newest) && mark.Count > s.newest[mark.Mover] {
		s.newest[mark.Mover] = mark.Count
		s.run.avatarMoves.Add((s.run.arrival - mark.Stamp) & markLimit)
	}
}

func (s *Seat) startCounting() {
	s.newest = make([]uint32, s.run.Players)
	s.newest[s.Index] = math.MaxUint32
}

// receive is the poller's way in. The arrival is a Stamp.
func (s *Seat) receive(now time.Time, arrival uint32, data []byte) {
	s.run.arrival = arrival
	s.bot.Receive(now, data)
}

func (s *Seat) tick(now time.Time) (err error) {
	if s.bot == nil || s.gone {
		return nil
	}
	s.ready, err = s.bot.Tick(now)
	if s.gone = err != nil; s.leaving {
		return nil
	}
	return err
}

func (s *Seat) detach() {
	if s.socket != nil {
		s.socket.close()
		s.socket = nil
	}
}

// walk goes round a circle, so that positions have as many digits as those of real players.
func (s *Seat) walk(round int) protocol.Vector {
	sin, cos := math.Sincos(float64(s.Index) + float64(round)/50)
	radius := 5 + float64(s.Index%40)
	return protocol.Vector{X: float32(radius * cos), Z: float32(radius * sin)}
}
