// Package e2e tests the mapweave binary from outside, as real processes.
package e2e

import (
	"encoding/json"
	"log/slog"
	"maps"
	"net/http"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"go.mongodb.org/mongo-driver/v2/mongo"

	"github.com/mapweave/mapweave/internal/testenv"
	"github.com/mapweave/mapweave/store"
	"github.com/mapweave/mapweave/store/filestore"
	"github.com/mapweave/mapweave/store/mongostore"
)

const adminToken = "the-admin-token-of-a-test"

// deployment is a server process and its store.
type deployment struct {
	*testenv.Server
	t *testing.T
}

// onEachStore runs a test with the settings for each store.
func onEachStore(t *testing.T, test func(t *testing.T, storage testenv.Config)) {
	t.Run("embedded", func(t *testing.T) { test(t, embedded(t.TempDir())) })
	t.Run("mongo", func(t *testing.T) { test(t, inMongo(t, testenv.MongoURL(t))) })
}

func embedded(dir string) testenv.Config {
	return testenv.Config{"DataDir": filepath.Join(dir, "data")}
}

func inMongo(t *testing.T, url string) testenv.Config {
	return testenv.Config{"MongoURL": url, "MongoDatabase": testenv.MongoDatabase(t, url)}
}

// databaseOf reaches the data as another program would.
func databaseOf(t *testing.T, storage testenv.Config) *mongo.Database {
	return testenv.MongoClient(t, storage["MongoURL"].(string)).Database(storage["MongoDatabase"].(string))
}

func deploy(t *testing.T, settings ...testenv.Config) deployment {
	t.Helper()
	config := testenv.Config{"AdminToken": adminToken}
	for _, more := range settings {
		maps.Copy(config, more)
	}
	return deployment{testenv.StartServer(t, config), t}
}

func noError(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// withStore opens the server's store. The embedded one needs the server to be down.
func (d deployment) withStore(use func(store.Store)) {
	d.t.Helper()
	var opened store.Store
	var err error
	if url, ok := d.Config["MongoURL"].(string); ok {
		opened, err = mongostore.Open(d.t.Context(), url, d.Config["MongoDatabase"].(string), slog.New(slog.DiscardHandler))
	} else {
		opened, err = filestore.Open(d.Config["DataDir"].(string))
	}
	noError(d.t, err)
	defer opened.Close()
	use(opened)
}

func (d deployment) stopCleanly() {
	d.t.Helper()
	if code := d.Stop(); code != 0 {
		d.t.Fatalf("SIGTERM gave exit code %d", code)
	}
}

func (d deployment) dial(user string) *testenv.TextClient {
	return testenv.DialText(d.t, d.Addr(), user)
}

func (d deployment) joined(user, mapID string) *testenv.TextClient {
	d.t.Helper()
	client := d.dial(user)
	client.Join(mapID)
	return client
}

func (d deployment) creatorList(mapID string) []string {
	d.t.Helper()
	status, body := d.Get("/creator_list?map_id=" + mapID)
	var answer struct {
		Message struct {
			Creators []string `json:"creator_list"`
		}
	}
	if status != http.StatusOK || json.Unmarshal([]byte(body), &answer) != nil {
		d.t.Fatalf("/creator_list answered %d %s", status, body)
	}
	return answer.Message.Creators
}

// placing returns the arguments of an AssetCreate.
func placing(object, position string) []string {
	return []string{"chair", object, position, "0/0/0", "1/1/1", "prop", "True", "True"}
}

// moving returns the arguments of an AssetMove.
func moving(object, position string) []string { return []string{object, position, "0/0/0", "1/1/1"} }

// wireMessage is a text message, taken apart without the server's own parser.
type wireMessage struct {
	command, user, time string
	args                []string
	status              string
}

func splitMessage(text string) (m wireMessage) {
	fields := strings.Split(text, ";")
	m.command, m.user, _ = strings.Cut(fields[0], "$")
	m.time = strings.TrimLeft(fields[1], "0") // the server may pad it
	m.args, m.status = fields[2:len(fields)-1], fields[len(fields)-1]
	return m
}

func (m wireMessage) String() string {
	return m.command + "$" + strings.Join(append([]string{m.user, m.time}, m.args...), ";")
}

// picture is a map as a client sees it.
type picture struct {
	positions map[string]string // by object
	holders   map[string]string // by object
}

func newPicture() picture { return picture{map[string]string{}, map[string]string{}} }

func (p picture) apply(m wireMessage) {
	switch m.command {
	case "AssetCreate":
		p.positions[m.args[1]] = m.args[2]
	case "AssetMove":
		if p.positions[m.args[0]] != "" {
			p.positions[m.args[0]] = m.args[1]
		}
	case "AssetDelete":
		delete(p.positions, m.args[0])
		delete(p.holders, m.args[0])
	case "AssetSelect":
		p.holders[m.args[0]] = m.user
	case "AssetDeselect":
		delete(p.holders, m.args[0])
	case "MapInit":
		clear(p.positions)
	}
}

func nextMessage(t *testing.T, client *testenv.TextClient) wireMessage {
	t.Helper()
	text, ok := client.Next(testenv.Patience)
	if !ok {
		t.Fatalf("%s hears nothing more", client.User)
	}
	return splitMessage(text)
}

// replayed asks for the replay, and returns what it shows.
func replayed(t *testing.T, client *testenv.TextClient) picture {
	t.Helper()
	client.Send("MapReady")
	seen := newPicture()
	for {
		m := nextMessage(t, client)
		if m.command != "MapReady" {
			seen.apply(m)
		} else if m.status == "s" {
			return seen
		} else {
			t.Fatalf("%s was refused MapReady", client.User)
		}
	}
}

// repeatUntil sends again and again until the receiver gets a message with the prefix and the suffix.
func repeatUntil(t *testing.T, send func(), receiver *testenv.TextClient, prefix, suffix string) {
	t.Helper()
	testenv.Eventually(t, receiver.User+" gets "+prefix+"..."+suffix, func() bool {
		send()
		for until := time.Now().Add(50 * time.Millisecond); ; {
			text, ok := receiver.Next(time.Until(until))
			if !ok || strings.HasPrefix(text, prefix) && strings.HasSuffix(text, suffix) {
				return ok
			}
		}
	})
}
