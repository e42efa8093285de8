package room

import (
	"errors"
	"hash/maphash"
	"maps"
	"slices"
	"sync"
	"time"

	"github.com/mapweave/mapweave/commands"
)

// Directory is a node's open rooms and their players. It is safe for concurrent use.
type Directory struct {
	services             *Services
	protocols            []Protocol
	maxRooms, maxMembers int
	running              sync.WaitGroup
	quotas               quotas

	mu      sync.Mutex
	closed  bool
	rooms   map[string]*Room
	seated  map[string]*Member // by user
	members int
}

// NewDirectory returns a directory without rooms.
func NewDirectory(services *Services, maxRooms, maxMembers int) *Directory {
	return &Directory{
		services: services, maxRooms: maxRooms, maxMembers: maxMembers,
		rooms: map[string]*Room{}, seated: map[string]*Member{}, quotas: quotas{seed: maphash.MakeSeed()},
	}
}

// Serve adds a protocol. It must be called before any room opens.
func (d *Directory) Serve(p Protocol) { d.protocols = append(d.protocols, p) }

// Size counts the seated players and the open rooms.
func (d *Directory) Size() (players, rooms int) {
	d.mu.Lock()
	defer d.mu.Unlock()
	return len(d.seated), len(d.rooms)
}

// Rooms returns the open rooms.
func (d *Directory) Rooms() []*Room {
	d.mu.Lock()
	defer d.mu.Unlock()
	return slices.Collect(maps.Values(d.rooms))
}

// Find returns the map's room, or nil.
func (d *Directory) Find(mapID string) *Room {
	d.mu.Lock()
	defer d.mu.Unlock()
	return d.rooms[mapID]
}

// Seated returns the user's seated member, or nil.
func (d *Directory) Seated(user string) *Member {
	d.mu.Lock()
	defer d.mu.Unlock()
	return d.seated[user]
}

// With opens the room if need be, and this node would then rather own the map than give it to another.
// The room cannot close before it has read what use posts to it.
func (d *Directory) With(mapID string, use func(*Room)) *commands.Refusal {
	return d.with(mapID, anyone, use)
}

// ForNode is With for another node's message, which was sent when that node had read the log up to a position.
func (d *Directory) ForNode(mapID string, seq uint64, use func(*Room)) *commands.Refusal {
	return d.with(mapID, nodeAt(seq), use)
}

func (d *Directory) with(mapID string, by maker, use func(*Room)) *commands.Refusal {
	d.mu.Lock()
	defer d.mu.Unlock()
	r, why := d.open(mapID, true, by)
	if why == nil {
		use(r)
	}
	return why
}

// Applicant is a join on its way to a room.
type Applicant struct {
	User, Map string
	Client    uint64
	Role      string // in its token
	// Replaces says that it takes the place of a player who is in, so a full server has room for it.
	Replaces bool
	// Returns says that no person has asked for it, so it must not oust a newer client of its user.
	Returns bool
}

// Admit makes a member of the applicant. Connect returns its peer, and the call that the room is to make to start the join.
func (d *Directory) Admit(a Applicant, now time.Time, connect func(*Member) (peer Peer, join func())) *commands.Refusal {
	rules := d.services.Rules
	if why := rules.BarsEverywhere(a.User, now.UnixMilli()); why != nil {
		return why
	}
	d.mu.Lock()
	defer d.mu.Unlock()
	switch present := d.seated[a.User]; {
	case present != nil && a.Returns && present.Client != a.Client:
		return ErrTakenOver
	case d.members >= d.maxMembers && present == nil && !a.Replaces:
		return ErrServerFull
	}
	if why := d.quotas.of(a.User).admit(d.rooms[a.Map] == nil, now); why != nil {
		return why
	}
	by := nobody
	if rules.MayMakeMaps(a.User, a.Role) {
		by = anyone
	}
	r, why := d.open(a.Map, false, by)
	if why != nil {
		return why
	}
	m := newMember(r, a.User, a.Client)
	var join func()
	m.peer, join = connect(m)
	if !r.offerJoin(join, now) {
		return ErrOverloaded
	}
	d.members++
	return nil
}

func (d *Directory) open(mapID string, here bool, by maker) (*Room, *commands.Refusal) {
	r := d.rooms[mapID]
	switch {
	case d.closed:
		return nil, ErrStopping
	case r != nil:
		r.makers.add(by)
		return r, nil
	case len(d.rooms) >= d.maxRooms:
		return nil, ErrTooManyMaps
	}
	r = newRoom(d, mapID)
	r.makers.add(by)
	d.rooms[r.Map] = r
	d.running.Go(func() { r.run(here) })
	return r, nil
}

// Close opens no more rooms, and waits until the open ones have finished what they have or the node's life has ended.
// It returns the maps that had accepted something which did not become durable.
func (d *Directory) Close() (abandoned []string) {
	d.mu.Lock()
	d.closed = true
	d.mu.Unlock()
	rooms := d.Rooms()
	for _, r := range rooms {
		r.Post(r.lifespan.stop)
	}
	d.running.Wait()
	for _, r := range rooms {
		if r.driver != nil && r.driver.Uncommitted() {
			abandoned = append(abandoned, r.Map)
		}
	}
	slices.Sort(abandoned)
	return abandoned
}

// remove fails if the room has mail, unless it is forced. It also fails if the room found no map, and someone has come since who may make it.
func (d *Directory) remove(r *Room, force bool) bool {
	d.mu.Lock()
	defer d.mu.Unlock()
	if !force && !r.mailbox.empty() || errors.Is(r.fault, commands.ErrNoMap) && r.makers.hasNews() {
		return false
	}
	delete(d.rooms, r.Map)
	return true
}

// count adds a member that Admit did not make.
func (d *Directory) count() {
	d.mu.Lock()
	defer d.mu.Unlock()
	d.members++
}

// seat returns the member that this one replaces, or nil.
func (d *Directory) seat(m *Member) (replaced *Member) {
	d.mu.Lock()
	defer d.mu.Unlock()
	if old := d.seated[m.User]; old != m {
		replaced = old
	}
	d.seated[m.User] = m
	return replaced
}

func (d *Directory) forget(m *Member) {
	d.mu.Lock()
	defer d.mu.Unlock()
	if d.members--; d.seated[m.User] == m {
		delete(d.seated, m.User)
	}
}
