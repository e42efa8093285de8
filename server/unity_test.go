package server_test

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"
	"time"
)

// frame is the Unity client's step. A datagram takes up to one on its way.
const frame = 20 * time.Millisecond

// shown is an object in a Unity client's scene.
type shown struct {
	x        float32
	loadedAt time.Time // until then, moves and deletes are lost
}

// unity is the Unity client as docs/protocol.md describes it, faults and all.
type unity struct {
	*textClient
	random *rand.Rand
	saves  *savedMap // nil without a map server
	commas bool
	throws bool          // on a decimal point, as under fr-FR, and so loses the message
	skew   time.Duration // how fast its clock is

	outgoing               []string
	scene                  map[string]shown
	joinStamp              int64
	downloadedAt, readyAt  time.Time
	walksAt, clearingUntil time.Time
	joined, asked, hasQuit bool
	held                   string
}

// savedMap is what the map server keeps.
type savedMap struct {
	mapServer
	xs map[string]float32
}

func (u *unity) clock() time.Time { return time.Now().Add(u.skew) }

func (u *unity) within(longest time.Duration) time.Time {
	return time.Now().Add(time.Duration(u.random.Int64N(int64(longest))))
}

func (u *unity) say(command string, args ...string) {
	u.outgoing = append(u.outgoing, strings.Join(append([]string{command + "$" + u.user, fmt.Sprint(u.clock().UnixMilli())}, args...), ";"))
}

func (u *unity) write(x float32) string {
	if u.commas {
		return strings.Replace(fmt.Sprint(x), ".", ",", 1)
	}
	return fmt.Sprint(x)
}

// read skips the other locale's separator, which C# takes for one between thousands.
func (u *unity) read(vector string) float32 {
	if u.commas {
		return xOf(strings.NewReplacer(".", "", ",", ".").Replace(vector))
	}
	return xOf(strings.ReplaceAll(vector, ",", ""))
}

func (u *unity) start() {
	u.scene, u.joinStamp = map[string]shown{}, u.clock().UnixMilli()
	u.say("PlayerJoin", u.user, mapID, unityPeer)
}

// exchange sends what the last frame said, and reads what has come since.
func (u *unity) exchange(arrived []message) {
	for _, datagram := range u.outgoing {
		u.sendRaw(datagram)
	}
	u.outgoing = nil
	for _, m := range arrived {
		u.hear(m.fields())
	}
	if !u.walksAt.IsZero() && time.Now().After(u.walksAt) {
		// Only now can the server tell its locale.
		u.walksAt = time.Time{}
		u.say("PlayerMove", vector(u.write(0.5)), vector(0))
	}
	if u.joined && !u.asked && time.Now().After(u.downloadedAt) {
		if u.asked = true; u.saves != nil {
			for _, id := range slices.Sorted(maps.Keys(u.saves.xs)) {
				u.add(id, u.saves.xs[id])
			}
		}
		u.say("MapReady")
	}
}

// statusAt is where the client looks for each command's status.
var statusAt = map[string]int{
	"PlayerJoin": 6, "PlayerLeave": 3, "MapReady": 3, "MapInit": 3,
	"AssetCreate": 11, "AssetSelect": 4, "AssetDeselect": 4, "AssetMove": 7, "AssetDelete": 4,
}

func (u *unity) hear(f []string) {
	if at, known := statusAt[f[0]]; !known || f[at] != "s" {
		return
	}
	if u.throws && strings.HasPrefix(f[0], "Asset") && strings.Contains(strings.Join(f[3:], ";"), ".") {
		return
	}
	own := f[1] == u.user
	object, has := u.scene[f[3]]
	loaded := has && !time.Now().Before(object.loadedAt)
	switch command := f[0]; {
	case command == "PlayerJoin" && own && !u.joined:
		u.joined, u.downloadedAt = true, u.within(time.Second).Add(3*frame)
		u.walksAt = u.within(2 * time.Second)
	case command == "PlayerLeave" && own:
		u.hasQuit = true
	case command == "MapReady" && u.readyAt.IsZero():
		u.readyAt = time.Now()
	case command == "MapInit":
		clear(u.scene)
		if u.clearingUntil = time.Now().Add(5 * frame); own {
			u.save()
		}
	case command == "AssetCreate" && time.Now().After(u.clearingUntil):
		u.add(f[4], u.read(f[5]))
	case command == "AssetMove" && loaded:
		if stamp, _ := strconv.ParseInt(f[2], 10, 64); !own || stamp <= u.joinStamp {
			u.scene[f[3]] = shown{x: u.read(f[4])}
		}
	case command == "AssetDelete" && loaded:
		delete(u.scene, f[3])
	case command == "AssetSelect" && own:
		u.held = f[3]
	case command == "AssetDeselect" && own:
		u.held = ""
	}
}

// add loads a model. Those that come with the map take seconds; nothing repairs a slow one later on.
func (u *unity) add(id string, x float32) {
	if _, has := u.scene[id]; has {
		return
	}
	object := shown{x: x}
	if u.readyAt.IsZero() {
		object.loadedAt = u.within(4 * time.Second)
	}
	u.scene[id] = object
}

func (u *unity) move(id string, x float32) {
	u.scene[id] = shown{x: x}
	u.say("AssetMove", moving(id, u.write(x))...)
}

func (u *unity) positions() map[string]float32 {
	xs := map[string]float32{}
	for id, object := range u.scene {
		xs[id] = object.x
	}
	return xs
}

func (u *unity) save() {
	if u.saves != nil {
		u.saves.xs = u.positions()
		u.saves.savedAt.Store(new(u.clock()))
	}
}
