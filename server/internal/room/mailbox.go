package room

import (
	"sync"
	"time"

	"github.com/mapweave/mapweave/internal/udp"
	"github.com/mapweave/mapweave/server/internal/tasks"
	"github.com/mapweave/mapweave/server/internal/transport"
)

const (
	// What may wait in a mailbox. Expendable messages are shed at half of this.
	maxLetters     = 65_536
	maxLetterBytes = 8 << 20
	// keptLetters is the most space that a mailbox keeps after a burst.
	keptLetters = 1024
)

// letter is a message for a peer, or a call to run on the room's goroutine.
type letter struct {
	peer Peer
	from udp.Peer
	end  int // where its bytes end in the bundle's data

	call func()
	join bool // the call is a join, which must be answered even by a room that has closed
}

// bundle is the letters that a room reads in one round.
type bundle struct {
	letters []letter
	data    []byte
	since   time.Time // when the first message in it arrived, or its moves had been gathered
	// gathered says that the moves in it, and any before, have waited long enough.
	gathered bool
}

func (b *bundle) read() {
	start := 0
	for i := range b.letters {
		l := &b.letters[i]
		if l.call != nil {
			l.call()
		} else {
			l.peer.Read(l.from, b.data[start:l.end])
		}
		start = l.end
	}
}

// mailbox is a room's input. Two bundles take turns, so a message costs no allocation.
type mailbox struct {
	bell      tasks.Bell
	gathering bool // belongs to the socket's reader

	mu      sync.Mutex
	filling bundle
}

// offer copies a message in, unless the mailbox is full. The room reads it after the next ring.
func (m *mailbox) offer(l letter, message []byte, expendable bool, now time.Time) bool {
	m.mu.Lock()
	defer m.mu.Unlock()
	b := &m.filling
	if halves := max(len(b.letters)*2/maxLetters, len(b.data)*2/maxLetterBytes); halves >= 2 || halves == 1 && expendable {
		return false
	}
	if b.since.IsZero() {
		b.since = now
	}
	b.data = append(b.data, message...)
	l.end = len(b.data)
	b.letters = append(b.letters, l)
	return true
}

// announce has the room woken for what has been offered. For moves from the socket, that is once they are gathered.
func (m *mailbox) announce(in *transport.Intake, moves bool) {
	if !moves || !in.Gathers() {
		in.Wake(m.bell)
	} else if !m.gathering {
		m.gathering = true
		in.Gather(m)
	}
}

// Gathered implements transport.Gatherer.
func (m *mailbox) Gathered(now time.Time) {
	m.gathering = false
	m.mu.Lock()
	m.filling.since, m.filling.gathered = now, true
	m.mu.Unlock()
	m.bell.Ring()
}

// post always succeeds: it is for results that the room is waiting for.
func (m *mailbox) post(call func()) {
	m.mu.Lock()
	m.filling.letters = append(m.filling.letters, letter{call: call, end: len(m.filling.data)})
	m.mu.Unlock()
	m.bell.Ring()
}

// swap takes what has arrived, and gives back the bundle that has been read.
func (m *mailbox) swap(read bundle) bundle {
	clear(read.letters)
	next := bundle{letters: read.letters[:0], data: read.data[:0]}
	if cap(read.letters) > keptLetters || cap(read.data) > maxLetterBytes/8 {
		next = bundle{}
	}
	m.mu.Lock()
	defer m.mu.Unlock()
	next, m.filling = m.filling, next
	return next
}

func (m *mailbox) empty() bool {
	m.mu.Lock()
	defer m.mu.Unlock()
	return len(m.filling.letters) == 0
}
