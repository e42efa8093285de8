package server

import (
	"net/netip"
	"sync/atomic"
	"time"

	"golang.org/x/time/rate"

	"github.com/mapweave/mapweave/internal/udp"
	"github.com/mapweave/mapweave/protocol"
)

// source is where a message came from, and so where its answers go.
type source struct {
	udp.Peer
	stream      Stream // nil for UDP
	streamEnded *atomic.Bool
}

// address tells text players apart.
type address struct {
	remote netip.AddrPort
	stream Stream
}

func (from source) address() address { return address{from.Remote, from.stream} }

// session is one player's stay on one map, through this node.
type session struct {
	// Fixed.
	user     string
	client   uint64
	room     *room
	address  address
	binary   *connection // nil for the text protocol
	messages *rate.Limiter

	// displaced is set once the address belongs to another session. Nothing more is sent to it.
	displaced atomic.Bool
	// commas is seat.Commas, for the session that follows this one at its address.
	commas atomic.Bool
	// listed is guarded by the directory.
	listed bool

	// The rest belongs to the room's goroutine.
	source
	seat     seat
	join     *protocol.PlayerJoin // the newest, without its token
	avatar   *avatar              // nil until the join has been accepted
	joinSeq  uint64               // where that join is in the log
	joins    int                  // that await their answer
	early    []protocol.Command   // moves and jumps that came before that answer
	leaving  bool                 // the server has asked for its leave
	replaced bool                 // because it has joined elsewhere
	detached bool                 // its WebSocket has ended
	costly   *rate.Limiter

	heardAt, sentAt, unreachableAt time.Time

	serial   uint64 // of its newest numbered request
	waiting  int    // requests that await their answer
	heldMove *request
	// The times of its newest moves, by which overtaken ones are known.
	avatarTime, objectTime int64

	corrections
	outbox
	unityCare
	askedReady bool       // its MapReady awaits the owner's answer
	ready      bool       // it has sent MapReady
	save       *saveQuery // nil without a map server
}

func (r *room) newSession(user string, client uint64, from source) *session {
	return &session{
		user: user, client: client, room: r, address: from.address(), source: from,
		messages: playerMessages.limiter(), costly: playerCostly.limiter(),
		seat: seat{Client: client, WebSocket: from.stream != nil},
	}
}

// noteSource puts where the session is now into its seat.
func (s *session) noteSource(from source, node string) {
	s.source, s.seat.Node, s.seat.Remote, s.seat.Local = from, node, from.Remote.String(), ""
	if from.Local.IsValid() {
		s.seat.Local = from.Local.String()
	}
}

func (s *session) useCommas() {
	s.seat.Commas = true
	s.commas.Store(true)
}

func (s *session) isText() bool { return s.binary == nil }

// overUDP reports whether the session is on the binary protocol's reliable stream, with moves beside it.
func (s *session) overUDP() bool { return s.binary != nil && s.stream == nil }
