package server_test

import (
	"fmt"
	"maps"
	"net/netip"
	"slices"
	"strconv"
	"strings"
	"testing/synctest"
	"time"

	"github.com/mapweave/mapweave/internal/simnet"
)

// sharedHost is where all clients are, as behind one NAT.
var sharedHost = netip.MustParseAddr("198.51.100.1")

// message is a datagram from the server, read without the server's own parser.
type message struct {
	text string
	at   time.Time
}

func (m message) String() string { return m.text }

// fields are the command, the user, the time, the arguments and the status.
func (m message) fields() []string { return strings.Split(strings.Replace(m.text, "$", ";", 1), ";") }

func (m message) accepted() bool { return strings.HasSuffix(m.text, ";s") }

// only returns the accepted messages with the prefix.
func only(prefix string, messages []message) []message {
	return slices.DeleteFunc(slices.Clone(messages), func(m message) bool { return !strings.HasPrefix(m.text, prefix) || !m.accepted() })
}

func refusals(messages []message) []message {
	return slices.DeleteFunc(slices.Clone(messages), message.accepted)
}

// textClient is one socket.
type textClient struct {
	world *world
	user  string
	conn  *simnet.Conn
	sent  int
	inbox []message // guarded by world.mu
	taken int
}

func (w *world) dial(user string) *textClient { return w.dialAt(user, serverAddress) }

func (w *world) dialAt(user string, node netip.AddrPort) *textClient {
	c := &textClient{world: w, user: user, conn: w.network.Dial(sharedHost, node)}
	w.mu.Lock()
	defer w.mu.Unlock()
	w.clients[netip.MustParseAddrPort(c.conn.LocalAddr().String())] = c
	return c
}

// roam gives the client a new port of the host, and closes the old one.
func (c *textClient) roam(host netip.Addr) {
	old := c.conn.LocalAddr().String()
	c.conn.Roam(host)
	c.world.mu.Lock()
	defer c.world.mu.Unlock()
	delete(c.world.clients, netip.MustParseAddrPort(old))
	c.world.clients[netip.MustParseAddrPort(c.conn.LocalAddr().String())] = c
}

// join returns a player on the map. A peer makes it a Unity client.
func (w *world) join(user string, peer ...string) *textClient {
	w.Helper()
	c := w.dial(user)
	c.do("PlayerJoin", append([]string{user, mapID}, peer...)...)
	return c
}

// gather returns players who have joined in this order, and have nothing left to take.
func (w *world) gather(users ...string) (players []*textClient) {
	w.Helper()
	for _, user := range users {
		players = append(players, w.join(user))
	}
	for _, p := range players {
		p.take()
	}
	return players
}

func (c *textClient) sendRaw(datagram string) {
	_, _ = c.conn.Write([]byte(datagram))
	if c.sent++; c.sent%1000 == 0 {
		// The server's receive buffer is not what is being tested.
		c.world.pass(10 * time.Millisecond)
	}
}

func (c *textClient) send(command string, args ...string) {
	c.sendRaw(strings.Join(append([]string{fmt.Sprint(command, "$", c.user), fmt.Sprint(time.Now().UnixMilli())}, args...), ";"))
}

// try reports whether a command that is answered to its sender was accepted. It takes all that came.
func (c *textClient) try(command string, args ...string) bool {
	c.world.Helper()
	c.send(command, args...)
	c.world.pass(moment)
	got := c.take()
	for _, m := range slices.Backward(got) {
		if strings.HasPrefix(m.text, command+"$"+c.user+";") {
			return m.accepted()
		}
	}
	c.world.Fatalf("%s got no answer to %s, only %.20q", c.user, command, got)
	return false
}

func (c *textClient) do(command string, args ...string) {
	c.world.Helper()
	if !c.try(command, args...) {
		c.world.Fatalf("%s was refused %s %q", c.user, command, args)
	}
}

func (c *textClient) isRefused(command string, args ...string) {
	c.world.Helper()
	if c.try(command, args...) {
		c.world.Fatalf("%s was not refused %s %q", c.user, command, args)
	}
}

// heard returns all that has ever come.
func (c *textClient) heard() []message {
	synctest.Wait()
	c.world.mu.Lock()
	defer c.world.mu.Unlock()
	return slices.Clip(c.inbox)
}

// take returns what has come since the last call.
func (c *textClient) take() []message {
	fresh := c.heard()[c.taken:]
	c.taken += len(fresh)
	return fresh
}

// expect takes what has come, which must be one accepted message with each prefix, in order.
func (c *textClient) expect(prefixes ...string) []message {
	c.world.Helper()
	got := c.take()
	if !slices.EqualFunc(got, prefixes, func(m message, prefix string) bool { return strings.HasPrefix(m.text, prefix) && m.accepted() }) {
		c.world.Fatalf("%s got %q, not %q", c.user, got[:min(len(got), 20)], prefixes)
	}
	return got
}

func vector(x any) string { return fmt.Sprint(x, "/0/0") }

func placing(object, x any) []string {
	return []string{"crate", fmt.Sprint(object), vector(x), "0/0/0", "1/1/1", "prop", "True", "True"}
}

func moving(object, x any) []string { return []string{fmt.Sprint(object), vector(x), "0/0/0", "1/1/1"} }

func xOf(vector string) float32 {
	x, _, _ := strings.Cut(vector, "/")
	parsed, _ := strconv.ParseFloat(x, 32)
	return float32(parsed)
}

// picture is a map as a client shows it. Objects differ only in their x.
type picture struct {
	xs      map[string]float32 // by object
	holders map[string]string  // by object
}

func newPicture() picture { return picture{map[string]float32{}, map[string]string{}} }

// picture folds all that the client has heard.
func (c *textClient) picture() picture {
	p := newPicture()
	for _, m := range only("", c.heard()) {
		switch f := m.fields(); f[0] {
		case "AssetCreate":
			if _, has := p.xs[f[4]]; !has {
				p.xs[f[4]] = xOf(f[5])
			}
		case "AssetMove":
			if _, has := p.xs[f[3]]; has {
				p.xs[f[3]] = xOf(f[4])
			}
		case "AssetDelete":
			delete(p.xs, f[3])
			delete(p.holders, f[3])
		case "AssetSelect":
			p.holders[f[3]] = f[1]
		case "AssetDeselect":
			delete(p.holders, f[3])
		case "MapInit":
			clear(p.xs)
		}
	}
	return p
}

// hasTheScene checks a client that has moved nothing itself, and is still in.
func (c *textClient) hasTheScene() {
	c.world.Helper()
	if left := only("PlayerLeave$"+c.user+";", c.heard()); len(left) > 0 {
		c.world.Fatalf("%s was removed", c.user)
	}
	got, want := c.picture(), c.world.truth()
	if !maps.Equal(got.xs, want.xs) || !maps.Equal(got.holders, want.holders) {
		c.world.Fatalf("%s shows %d objects and the server has %d:\n%.300s\n%.300s", c.user, len(got.xs), len(want.xs), fmt.Sprint(got), fmt.Sprint(want))
	}
}
