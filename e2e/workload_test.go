package e2e

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"reflect"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"github.com/mapweave/mapweave/internal/journal"
	"github.com/mapweave/mapweave/internal/state"
	"github.com/mapweave/mapweave/internal/testenv"
	"github.com/mapweave/mapweave/protocol"
	"github.com/mapweave/mapweave/store"
)

var editCommands = []string{"AssetCreate", "AssetMove", "AssetDelete", "MapInit", "ManagerEdit"}

// workload is three players who edit one map without waiting for answers. They
// fight over a few objects, and the admin keeps adding and removing the guest,
// so much is refused. Its audit holds all that they heard against the log.
type workload struct {
	deployment
	mapID   string
	players []*testenv.TextClient // the admin, a creator and the guest
	randoms []*rand.Rand
	serial  atomic.Int64 // makes every position unique

	// What the audit has read of the log.
	seq      uint64
	logged   map[string]uint64 // the position of each edit
	scene    picture
	creators map[string]bool

	refused     map[string]bool
	heardUpTo   map[string]uint64 // by user
	places      map[string]uint64 // by placeOf
	killedAt    uint64            // the end of the log at the last kill
	inspections map[string]inspection
	heard       int
}

// inspection is what a newcomer found. Its join marks the place in the log.
type inspection struct {
	scene    picture
	creators []string
}

func newWorkload(d deployment, mapID string, seed uint64) *workload {
	w := &workload{
		deployment: d, mapID: mapID, logged: map[string]uint64{}, scene: newPicture(), creators: map[string]bool{"admin" + mapID: true},
		refused: map[string]bool{}, heardUpTo: map[string]uint64{}, places: map[string]uint64{}, inspections: map[string]inspection{},
	}
	for i, role := range []string{"admin", "creator", "guest"} {
		w.players = append(w.players, d.joined(role+mapID, mapID))
		w.randoms = append(w.randoms, rand.New(rand.NewPCG(seed, uint64(i))))
	}
	w.players[0].Do("ManagerEdit", w.players[1].User, "Add")
	return w
}

// start lets the players edit until stop is called.
func (w *workload) start() (stop func()) {
	var stopping atomic.Bool
	var editors sync.WaitGroup
	for i := range w.players {
		editors.Go(func() {
			for !stopping.Load() {
				w.editOnce(w.players[i], w.randoms[i])
			}
		})
	}
	stop = func() {
		stopping.Store(true)
		editors.Wait()
	}
	w.t.Cleanup(stop)
	return stop
}

func (w *workload) editOnce(player *testenv.TextClient, random *rand.Rand) {
	send := func(command string, args ...string) {
		player.Send(command, args...)
		time.Sleep(3 * time.Millisecond)
	}
	position := func() string {
		serial := w.serial.Add(1)
		return fmt.Sprintf("%d/%d/0", serial%1000, serial/1000)
	}
	if player == w.players[0] {
		send("ManagerEdit", w.players[2].User, []string{"Add", "Delete"}[random.IntN(2)])
	}
	object := fmt.Sprint(random.IntN(20))
	send("AssetCreate", placing(object, position())...)
	send("AssetSelect", object)
	for range random.IntN(6) {
		send("AssetMove", moving(object, position())...)
	}
	send([]string{"AssetDeselect", "AssetDelete"}[random.IntN(2)], object)
}

// overhear waits until the admin gets a new message that matches, and leaves it for the audit.
// Meanwhile it keeps calling poke.
func (w *workload) overhear(what string, poke func(), matches func(wireMessage) bool) {
	w.t.Helper()
	admin := w.players[0]
	read := len(admin.Received())
	testenv.Eventually(w.t, what, func() bool {
		poke()
		news := admin.Received()[read:]
		read += len(news)
		return slices.ContainsFunc(news, func(text string) bool { return matches(splitMessage(text)) })
	})
}

// awaitEdit waits until an edit sent from now on has been accepted, and so all earlier ones are settled.
func (w *workload) awaitEdit() {
	w.t.Helper()
	sent := map[string]bool{}
	w.overhear("an edit is accepted",
		func() { sent[w.players[0].Send("ManagerEdit", w.players[1].User, "Add")] = true },
		func(m wireMessage) bool { return m.status == "s" && sent[m.String()] })
}

// inspect has a newcomer look at the map, which nobody may be editing. The next audit checks what it saw.
func (w *workload) inspect() {
	w.t.Helper()
	newcomer := w.joined(fmt.Sprint("newcomer", w.serial.Add(1)), w.mapID)
	defer newcomer.Close()
	w.inspections[newcomer.User] = inspection{replayed(w.t, newcomer), slices.Sorted(slices.Values(w.creatorList(w.mapID)))}
	newcomer.Do("PlayerLeave")
}

// audit checks that every edit that a player heard of is in the log, once and in
// that order, that none that was refused is, and that newcomers saw the log's scene.
func (w *workload) audit(from store.Store) {
	w.t.Helper()
	// Taken before the log is read, which must then have all of it.
	news := make([][]string, len(w.players))
	for i, player := range w.players {
		news[i] = player.Drain()
	}
	_, err := journal.Read(w.t.Context(), from, w.mapID, w.seq, journal.Now, func(e *state.Event) {
		w.seq = e.Seq
		w.readLogged(splitMessage(protocol.Text(e.Command) + ";s"))
	})
	noError(w.t, err)
	for i, player := range w.players {
		for _, text := range news[i] {
			w.checkHeard(player.User, splitMessage(text))
		}
	}
	if len(w.inspections) > 0 {
		w.t.Fatalf("the log lacks the joins of %v", slices.Collect(maps.Keys(w.inspections)))
	}
}

func (w *workload) readLogged(m wireMessage) {
	if text := m.String(); slices.Contains(editCommands, m.command) {
		if w.logged[text] != 0 || w.refused[text] {
			w.t.Fatalf("record %d, %s: logged before at %d; refused: %t", w.seq, text, w.logged[text], w.refused[text])
		}
		w.logged[text], w.places[placeOf(m)] = w.seq, w.seq
	}
	w.scene.apply(m)
	if m.command == "ManagerEdit" {
		if w.creators[m.args[0]] = true; m.args[1] == "Delete" {
			delete(w.creators, m.args[0])
		}
	}
	if found, ok := w.inspections[m.user]; ok && m.command == "PlayerJoin" {
		if want := (inspection{w.scene, slices.Sorted(maps.Keys(w.creators))}); !reflect.DeepEqual(found, want) {
			w.t.Fatalf("at record %d a newcomer found\n%v\nand the log says\n%v", w.seq, found, want)
		}
		delete(w.inspections, m.user)
	}
}

func (w *workload) checkHeard(user string, m wireMessage) {
	text := m.String()
	switch {
	case !slices.Contains(editCommands, m.command) || strings.HasPrefix(m.user, "@"):
	case m.status == "f":
		if w.refused[text] = true; w.logged[text] != 0 {
			w.t.Fatalf("%s was refused, yet is record %d", text, w.logged[text])
		}
	case w.places[placeOf(m)] != 0 && w.places[placeOf(m)] <= w.killedAt:
		// After a kill, a replay of the scene stands in for what may have been unsent.
	case w.logged[text] == 0:
		w.t.Fatalf("%s heard of %s, which is not in the log", user, text)
	case w.logged[text] <= w.heardUpTo[user]:
		w.t.Fatalf("%s heard of record %d after record %d: %s", user, w.logged[text], w.heardUpTo[user], text)
	default:
		w.heardUpTo[user] = w.logged[text]
		w.heard++
	}
}

// placeOf names the object of a create or a move, and its position, which no other edit gives it.
func placeOf(m wireMessage) string {
	switch m.command {
	case "AssetCreate":
		return m.args[1] + ";" + m.args[2]
	case "AssetMove":
		return m.args[0] + ";" + m.args[1]
	}
	return m.String()
}

// finish lets the last edits settle, and concludes.
func (w *workload) finish() {
	w.t.Helper()
	w.awaitEdit()
	w.conclude()
}

// conclude has a newcomer look once more, stops the server, and audits.
func (w *workload) conclude() {
	w.t.Helper()
	w.inspect()
	w.stopCleanly()
	w.withStore(w.audit)
	w.t.Logf("map %s: %d edits logged, heard %d times; %d refused", w.mapID, len(w.logged), w.heard, len(w.refused))
	if w.heard == 0 || len(w.refused) == 0 {
		w.t.Error("the workload must have both accepted and refused edits")
	}
}
