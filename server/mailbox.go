package server

import (
	"sync"
	"time"

	"github.com/mapweave/mapweave/internal/udp"
	"github.com/mapweave/mapweave/protocol"
)

// keptLetters is the most space that a mailbox keeps after a burst.
const keptLetters = 1024

// letter is one of: a message from a session, a join, or a call to run on the room's goroutine.
type letter struct {
	session *session
	from    udp.Peer
	end     int // where its bytes end in the bundle's data

	join *joinLetter
	call func()
}

type joinLetter struct {
	session *session
	from    source
	command *protocol.PlayerJoin // without its token
	connect *protocol.Connect    // nil for the text protocol
}

// returns reports whether the join is a binary client's reconnect, which no person has asked for.
func (j *joinLetter) returns() bool {
	return j.connect != nil && j.connect.Attempt > 1 && j.connect.Origin != 0
}

// bundle is the letters that a room reads in one round.
type bundle struct {
	letters []letter
	data    []byte
	since   time.Time // when the first message in it arrived
}

// mailbox is a room's input. Two bundles take turns, so a message costs no allocation.
type mailbox struct {
	bell chan struct{}

	mu      sync.Mutex
	filling bundle
}

// offer copies a message in, unless the mailbox is full. The room reads it after the next ring.
func (m *mailbox) offer(l letter, message []byte, now time.Time) bool {
	m.mu.Lock()
	defer m.mu.Unlock()
	b := &m.filling
	if fill := max(len(b.letters)*2/maxLetters, len(b.data)*2/maxLetterBytes); fill >= 2 || fill == 1 && isAvatarMove(message) {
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

// post always succeeds: it is for results that the room is waiting for.
func (m *mailbox) post(call func()) {
	m.mu.Lock()
	m.filling.letters = append(m.filling.letters, letter{call: call, end: len(m.filling.data)})
	m.mu.Unlock()
	m.ring()
}

func (m *mailbox) ring() {
	select {
	case m.bell <- struct{}{}:
	default:
	}
}

// swap takes what has arrived, and gives back the bundle that has been read.
func (m *mailbox) swap(read bundle) bundle {
	clear(read.letters)
	next := bundle{letters: read.letters[:0], data: read.data[:0]}
	if cap(read.letters) > keptLetters {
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
