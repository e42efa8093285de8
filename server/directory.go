package server

import (
	"bytes"
	"cmp"
	"maps"
	"slices"
	"sync"
	"time"

	"github.com/mapweave/mapweave/commands"
)

// farewellMemory is how long, at least, a client that missed its Close is told again.
const farewellMemory = time.Minute

// directory finds the room and the session for what arrives. It is all that rooms share.
type directory struct {
	server *Server

	mu           sync.Mutex
	closed       bool
	rooms        map[string]*room
	byAddress    map[address]route
	byConnection map[uint64]*session
	byUser       map[string]*session
	sessions     int
	// farewells holds the connection and client ids of players who must not come back by themselves.
	farewells, oldFarewells map[uint64]string
	farewellsSince          time.Time
}

// route is the text sessions of one address. They differ while a join to another map, or as another user, is undecided.
type route struct{ seated, latest *session }

func (d *directory) init(server *Server) {
	d.server, d.rooms = server, map[string]*room{}
	d.byAddress, d.byConnection, d.byUser = map[address]route{}, map[uint64]*session{}, map[string]*session{}
}

func (d *directory) size() (players, rooms int) {
	d.mu.Lock()
	defer d.mu.Unlock()
	return len(d.byUser), len(d.rooms)
}

func (d *directory) openRooms() []*room {
	d.mu.Lock()
	defer d.mu.Unlock()
	return slices.Collect(maps.Values(d.rooms))
}

// close opens no more rooms, and returns the open ones.
func (d *directory) close() []*room {
	d.mu.Lock()
	d.closed = true
	d.mu.Unlock()
	return d.openRooms()
}

func (d *directory) findRoom(mapID string) *room {
	d.mu.Lock()
	defer d.mu.Unlock()
	return d.rooms[mapID]
}

// withRoom opens the room if need be. It cannot close before it has read what use posts to it.
// A room that is opened here is one that this node would rather own than give to another.
func (d *directory) withRoom(mapID string, here bool, use func(*room)) *commands.Refusal {
	d.mu.Lock()
	defer d.mu.Unlock()
	r, why := d.room(mapID, here)
	if why == nil {
		use(r)
	}
	return why
}

func (d *directory) room(mapID string, here bool) (*room, *commands.Refusal) {
	r := d.rooms[mapID]
	switch {
	case d.closed:
		return nil, errStopping
	case r != nil:
		return r, nil
	case len(d.rooms) >= d.server.cfg.MaxMaps:
		return nil, errTooManyMaps
	}
	r = newRoom(d.server, mapID)
	d.rooms[r.id] = r
	d.server.rooms.Go(func() { r.run(here) })
	return r, nil
}

// removeRoom fails if the room has mail, unless it is forced.
func (d *directory) removeRoom(r *room, force bool) bool {
	d.mu.Lock()
	defer d.mu.Unlock()
	if !force && !r.mailbox.empty() {
		return false
	}
	delete(d.rooms, r.id)
	return true
}

// admit posts a join to its room. A text client that repeats its join keeps its session.
func (d *directory) admit(join *joinLetter, now time.Time) *commands.Refusal {
	d.mu.Lock()
	defer d.mu.Unlock()
	user, mapID := join.command.User, join.command.Map
	var known route
	if join.connect == nil {
		known = d.byAddress[join.from.address()]
		for _, s := range []*session{known.latest, known.seated} {
			if s != nil && s.user == user && s.room == d.rooms[mapID] {
				join.session = s
			}
		}
	}
	switch present := d.byUser[user]; {
	case present != nil && join.returns() && present.client != join.connect.Client:
		return errTakenOver
	case join.session != nil:
		if !join.session.messages.AllowN(now, 1) {
			return errTooFast
		}
	case !d.server.door.joins.allow(join.from.Remote, now):
		return errTooFast
	case d.sessions >= d.server.cfg.MaxPlayers && present == nil && known.seated == nil:
		return errServerFull
	}
	r, why := d.room(mapID, false)
	if why != nil {
		return why
	}
	if join.session == nil {
		join.session = r.sessionFor(join)
		if known.seated != nil && known.seated.commas.Load() {
			join.session.useCommas()
		}
	}
	if !r.mailbox.offer(letter{join: join}, nil, now) {
		return errOverloaded
	}
	if join.connect == nil {
		d.listLocked(join.session)
	}
	r.mailbox.ring()
	return nil
}

// list makes the session the one that its address or connection reaches.
func (d *directory) list(s *session) {
	d.mu.Lock()
	defer d.mu.Unlock()
	d.listLocked(s)
}

func (d *directory) listLocked(s *session) {
	if !s.listed {
		s.listed = true
		d.sessions++
	}
	if s.isText() {
		d.byAddress[s.address] = route{seated: d.byAddress[s.address].seated, latest: s}
	} else {
		d.byConnection[s.binary.id] = s
	}
}

// seat records an accepted join, and returns the sessions that it replaces.
// That is the session itself if its address has joined elsewhere since.
func (d *directory) seat(s *session) (replaced []*session) {
	d.mu.Lock()
	defer d.mu.Unlock()
	if s.isText() {
		known := d.byAddress[s.address]
		if known.seated != nil && known.seated != s {
			if known.seated == known.latest {
				s.displaced.Store(true)
				return []*session{s}
			}
			known.seated.displaced.Store(true)
			replaced = append(replaced, known.seated)
		}
		s.displaced.Store(false)
		d.listLocked(s)
		d.byAddress[s.address] = route{seated: s, latest: cmp.Or(known.latest, s)}
	}
	if old := d.byUser[s.user]; old != nil && old != s {
		replaced = append(replaced, old)
	}
	d.byUser[s.user] = s
	return replaced
}

func (d *directory) forget(s *session) {
	d.mu.Lock()
	defer d.mu.Unlock()
	if !s.listed {
		return
	}
	s.listed = false
	d.sessions--
	if d.byUser[s.user] == s {
		delete(d.byUser, s.user)
	}
	if !s.isText() {
		delete(d.byConnection, s.binary.id)
		return
	}
	known := d.byAddress[s.address]
	if known.seated == s {
		known.seated = nil
	}
	if known.latest == s {
		known.latest = known.seated
	}
	if known.latest == nil {
		delete(d.byAddress, s.address)
	} else {
		d.byAddress[s.address] = known
	}
}

// hasMovedOn reports whether the session's address has since asked to join elsewhere.
func (d *directory) hasMovedOn(s *session) bool {
	d.mu.Lock()
	defer d.mu.Unlock()
	return d.byAddress[s.address].latest != s
}

// findText returns the session that a text message from the address is meant for, or nil.
func (d *directory) findText(from address, message []byte) *session {
	d.mu.Lock()
	known := d.byAddress[from]
	d.mu.Unlock()
	if known.seated != nil && known.seated != known.latest && !bytes.Contains(message, []byte("$"+known.latest.user+";")) {
		return known.seated
	}
	return known.latest
}

func (d *directory) findConnection(id uint64) *session {
	d.mu.Lock()
	defer d.mu.Unlock()
	return d.byConnection[id]
}

func (d *directory) findUser(user string) *session {
	d.mu.Lock()
	defer d.mu.Unlock()
	return d.byUser[user]
}

func (d *directory) noteFarewell(s *session, reason string, now time.Time) {
	d.mu.Lock()
	defer d.mu.Unlock()
	if now.Sub(d.farewellsSince) > farewellMemory {
		d.oldFarewells, d.farewells, d.farewellsSince = d.farewells, map[uint64]string{}, now
	}
	d.farewells[s.binary.id], d.farewells[s.client] = reason, reason
}

func (d *directory) farewell(id uint64) (reason string, found bool) {
	d.mu.Lock()
	defer d.mu.Unlock()
	if reason, found = d.farewells[id]; !found {
		reason, found = d.oldFarewells[id]
	}
	return reason, found
}
