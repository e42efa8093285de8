package testenv

import (
	"context"
	"crypto/rand"
	"os"
	"strconv"
	"testing"

	"go.mongodb.org/mongo-driver/v2/mongo"
	"go.mongodb.org/mongo-driver/v2/mongo/options"
)

// MongoURL returns MAPWEAVE_TEST_MONGO, or else starts a mongod for this test
// and its subtests. The server may be shared, so use a database from MongoDatabase.
func MongoURL(t testing.TB) string {
	t.Helper()
	if url := os.Getenv("MAPWEAVE_TEST_MONGO"); url != "" {
		return url
	}
	return StartMongod(t).URL
}

// MongoDatabase returns the name of a fresh database, which is dropped after the test.
func MongoDatabase(t testing.TB, url string) string {
	t.Helper()
	name := "test_" + rand.Text()
	if url == os.Getenv("MAPWEAVE_TEST_MONGO") { // any other mongod goes with all its data
		database := MongoClient(t, url).Database(name)
		t.Cleanup(func() { must(t, database.Drop(context.Background())) })
	}
	return name
}

// MongoClient connects as another program would.
func MongoClient(t testing.TB, url string) *mongo.Client {
	t.Helper()
	client, err := mongo.Connect(options.Client().ApplyURI(url))
	must(t, err)
	t.Cleanup(func() { _ = client.Disconnect(t.Context()) }) // cancelled by now, so a dead server costs no wait
	return client
}

// Mongod is a mongod of the test's own, to stop, kill or pause.
type Mongod struct {
	*Process
	Addr string
	URL  string
}

// StartMongod starts a lone mongod with a small cache.
func StartMongod(t testing.TB, args ...string) *Mongod {
	t.Helper()
	port := FreePort(t)
	args = append([]string{
		"--bind_ip", "127.0.0.1", "--port", strconv.Itoa(port), "--dbpath", ".", "--nounixsocket", "--quiet",
		"--wiredTigerCacheSizeGB", "0.25", "--setParameter", "diagnosticDataCollectionEnabled=false",
	}, args...)
	m := &Mongod{Process: newProcess(t, Need(t, "mongod"), args...), Addr: loopback(port), URL: "mongodb://" + loopback(port)}
	m.Start()
	return m
}

// Start starts it again, with its data and port, and waits until it listens.
func (m *Mongod) Start() {
	m.t.Helper()
	m.startAndAwait("Waiting for connections")
}
