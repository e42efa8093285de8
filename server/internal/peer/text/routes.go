package text

import (
	"cmp"
	"net/netip"
	"sync"
	"time"

	"github.com/mapweave/mapweave/protocol"
	"github.com/mapweave/mapweave/server/internal/room"
	"github.com/mapweave/mapweave/server/internal/transport"
)

// address tells text players apart.
type address struct {
	remote netip.AddrPort
	stream transport.Stream
}

func addressOf(p transport.Path) address { return address{p.Remote, p.Stream} }

// route is the peers of one address. They differ while a join to another map, or as another user, is undecided.
type route struct{ seated, latest *Peer }

// silence is a player who has not been heard since a restart. A proxy that restarted too has given it a new port.
type silence struct {
	peer *Peer // nil once it has lost its seat
	host netip.Addr
	// What it takes to seat it again, and until when.
	join   *protocol.PlayerJoin
	rights room.TokenRights
	commas bool
	heard  uint64
	until  time.Time
}

// routes finds the peer for what arrives. It guards the address of each Peer.
type routes struct {
	mu        sync.Mutex
	byAddress map[address]route
	silent    map[string]*silence // by user
}

func (r *routes) at(a address) route {
	r.mu.Lock()
	defer r.mu.Unlock()
	return r.byAddress[a]
}

// find returns the peer that a message is meant for, or else the silent player that has sent it but has no seat.
func (r *routes) find(from address, message []byte, now time.Time) (*Peer, *silence) {
	r.mu.Lock()
	defer r.mu.Unlock()
	known := r.byAddress[from]
	if known.seated == known.latest && len(r.silent) == 0 {
		return known.latest, nil
	}
	user := userOf(message)
	for _, p := range []*Peer{known.latest, known.seated} {
		if p != nil && p.member.User == string(user) {
			delete(r.silent, p.member.User)
			return p, nil
		}
	}
	s := r.silent[string(user)]
	if s == nil || from.stream != nil || s.host != from.remote.Addr() || now.After(s.until) || !r.isFree(known) {
		return cmp.Or(known.seated, known.latest), nil
	}
	delete(r.silent, s.join.User)
	if known.seated != nil {
		known.seated.writer.displaced.Store(true)
		delete(r.byAddress, from)
	}
	if s.peer == nil {
		return nil, s
	}
	r.unlist(s.peer)
	s.peer.address, r.byAddress[from] = from, route{s.peer, s.peer}
	s.peer.writer.displaced.Store(false)
	return s.peer, nil
}

// isFree is also true of a port that a silent player had before the restart.
func (r *routes) isFree(known route) bool {
	return known.latest == nil || known.latest == known.seated && r.isSilent(known.seated)
}

func (r *routes) isSilent(p *Peer) bool {
	s := r.silent[p.member.User]
	return s != nil && s.peer == p
}

// route makes the peer that choose returns, unless that is nil, the one that the address reaches.
func (r *routes) route(a address, choose func(known route) *Peer) {
	r.mu.Lock()
	defer r.mu.Unlock()
	known := r.byAddress[a]
	if p := choose(known); p != nil {
		r.byAddress[a] = route{seated: known.seated, latest: p}
		delete(r.silent, p.member.User)
	}
}

// relist is for a peer whose join was on its way while it was forgotten.
func (r *routes) relist(p *Peer) {
	r.mu.Lock()
	defer r.mu.Unlock()
	known := r.byAddress[p.address]
	r.byAddress[p.address] = route{seated: known.seated, latest: p}
}

// seat records an accepted join, and returns the peer that must leave for it, or nil.
// That is the peer itself if its address has been seated elsewhere since.
func (r *routes) seat(p *Peer) (replaced *Peer) {
	r.mu.Lock()
	defer r.mu.Unlock()
	known := r.byAddress[p.address]
	if known.seated != nil && known.seated != p {
		if replaced = known.seated; known.seated == known.latest {
			p.writer.displaced.Store(true)
			return p
		}
		replaced.writer.displaced.Store(true)
	}
	p.writer.displaced.Store(false)
	r.byAddress[p.address] = route{seated: p, latest: cmp.Or(known.latest, p)}
	return replaced
}

// await lets a player from before a restart turn up at another port of its host.
func (r *routes) await(s *silence, now time.Time) {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.silent[s.join.User] = s
	time.AfterFunc(s.until.Sub(now), func() {
		r.mu.Lock()
		defer r.mu.Unlock()
		if r.silent[s.join.User] == s {
			delete(r.silent, s.join.User)
		}
	})
}

// hasMovedOn reports whether the peer's address has since asked to join elsewhere.
func (r *routes) hasMovedOn(p *Peer) bool {
	r.mu.Lock()
	defer r.mu.Unlock()
	return r.byAddress[p.address].latest != p
}

// forget keeps a silent player in mind if it was removed only because its old port has closed.
func (r *routes) forget(p *Peer, unreachable bool) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.unlist(p); !r.isSilent(p) {
		return
	}
	if r.silent[p.member.User].peer = nil; !unreachable {
		delete(r.silent, p.member.User)
	}
}

func (r *routes) unlist(p *Peer) {
	known := r.byAddress[p.address]
	if known.seated == p {
		known.seated = nil
	}
	if known.latest == p {
		known.latest = known.seated
	}
	if known.latest == nil {
		delete(r.byAddress, p.address)
	} else {
		r.byAddress[p.address] = known
	}
}
