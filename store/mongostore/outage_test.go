package mongostore

import (
	"context"
	"fmt"
	"log/slog"
	"strings"
	"testing"
	"time"

	"go.mongodb.org/mongo-driver/v2/bson"

	"github.com/mapweave/mapweave/internal/testenv"
	"github.com/mapweave/mapweave/store"
	"github.com/mapweave/mapweave/store/storetest"
)

func wantRefusal(t *testing.T, url, cause string) {
	t.Helper()
	_, err := Open(t.Context(), url, "test", quiet)
	if err == nil || !strings.Contains(err.Error(), cause) || strings.Contains(err.Error(), "\n") || strings.Contains(err.Error(), "zq") {
		t.Errorf("%s: got %v, want one line with %q and no part of the password", url, err, cause)
	}
}

func TestBadURLsKeepThePassword(t *testing.T) {
	t.Parallel()
	host := fmt.Sprint("127.0.0.1:", testenv.FreePort(t))
	for url, cause := range map[string]string{
		"mongodb://ann:zq@" + host:                          "cannot connect to MongoDB at " + host,
		"mongodb://ann:%zq@" + host:                         "percent-encoded",
		"mongodb://ann:zq@zq:zq@" + host:                    "percent-encoded",
		"mongodb://ann:zq/zq@" + host:                       "percent-encoded",
		"mongodb://ann:zq":                                  "MongoURL is not valid",
		"mongo://ann:zq@" + host:                            "MongoURL is not valid",
		"ann:zq@" + host:                                    "MongoURL is not valid",
		"mongodb://ann:zq@" + host + "/?connectTimeoutMS=x": "invalid option",
	} {
		wantRefusal(t, url, cause)
	}
}

func briefly(t *testing.T, call func(context.Context) error) error {
	ctx, cancel := context.WithTimeout(t.Context(), 200*time.Millisecond)
	defer cancel()
	return call(ctx)
}

func appender(s *storetest.Subject, runs ...store.Run) func(context.Context) error {
	return func(ctx context.Context) error {
		fenced, err := s.Store.Append(ctx, runs)
		s.Equal("fenced", fenced, nil)
		return err
	}
}

func retry(t *testing.T, call func(context.Context) error) {
	t.Helper()
	testenv.Eventually(t, "the store is back", func() bool {
		ctx, cancel := context.WithTimeout(t.Context(), 5*time.Second)
		defer cancel()
		return call(ctx) == nil
	})
}

// lines passes each log line on, if there is room.
type lines chan string

func (l lines) Write(line []byte) (int, error) {
	select {
	case l <- string(line):
	default:
	}
	return len(line), nil
}

func TestTroubledMongod(t *testing.T) {
	t.Parallel()
	mongod := testenv.StartMongod(t, "--setParameter", "enableTestCommands=1")
	wantRefusal(t, "mongodb://ann:zq@"+mongod.Addr, "AuthenticationFailed")
	s := storetest.NewSubject(t, opener(t, mongod.URL+"/?w=0&journal=false", "test"))

	client := testenv.MongoClient(t, mongod.URL)
	failPoint := func(name, mode string) error {
		return client.Database("admin").RunCommand(t.Context(), bson.D{{Key: "configureFailPoint", Value: name}, {Key: "mode", Value: mode}}).Err()
	}

	t.Run("waits for the journal", func(t *testing.T) {
		s.Must(failPoint("pauseJournalFlusherBeforeFlush", "alwaysOn"))
		run := storetest.NewRun("8", 1, 1, 1)
		for name, call := range map[string]func(context.Context) error{"Append": appender(s, run), "a retry": appender(s, run), "Ping": s.Store.Ping} {
			if briefly(t, call) == nil {
				t.Errorf("%s succeeded while the journal stood still", name)
			}
		}
		_ = briefly(t, func(ctx context.Context) error {
			return s.Store.Scan(ctx, "8", 0, 1, func(store.Record) error {
				t.Error("Scan showed a record that is not in the journal")
				return nil
			})
		})
		s.Must(failPoint("pauseJournalFlusherBeforeFlush", "off"))
	})

	t.Run("reports a slow index build", func(t *testing.T) {
		_, err := client.Database("old").Collection("log").InsertOne(t.Context(), row("7", 1, "MapInit$ann;1"))
		s.Must(err)
		s.Must(failPoint("hangAfterStartingIndexBuild", "alwaysOn"))
		log, resumed := make(lines, 1), make(chan error, 1)
		go func() {
			for range connectTimeout/progressEvery + 1 {
				if line := <-log; !strings.Contains(line, "indexing the log") {
					t.Errorf("logged %q", line)
				}
			}
			resumed <- failPoint("hangAfterStartingIndexBuild", "off")
		}()
		opened, err := Open(t.Context(), mongod.URL, "old", slog.New(slog.NewTextHandler(log, nil)))
		s.Must(err)
		s.Must(opened.Close())
		s.Must(<-resumed)
	})

	run := storetest.NewRun("7", 1, 1, 1000)
	mongod.Pause()
	for name, call := range map[string]func(context.Context) error{
		"Append": appender(s, run),
		"Ping":   s.Store.Ping,
		"Scan":   func(ctx context.Context) error { return s.Store.Scan(ctx, "7", 0, 1, nil) },
		"Claim":  func(ctx context.Context) error { _, err := s.Store.Claim(ctx, "7", "a"); return err },
	} {
		if briefly(t, call) == nil {
			t.Errorf("%s succeeded while mongod was paused", name)
		}
	}
	mongod.Resume()
	retry(t, appender(s, run))

	mongod.Kill()
	mongod.Start()
	retry(t, s.Store.Ping)
	s.Equal("records", s.Records("7"), run.Records)
}

func TestRecordWithoutMajorityCountsForNothing(t *testing.T) {
	t.Parallel()
	set := testenv.StartReplicaSet(t)
	s := storetest.NewSubject(t, opener(t, set.URL, "test"))
	s.Append(storetest.NewRun("7", 1, 1, 10))

	primary := set.Primary()
	for _, member := range set.Members {
		if member != primary {
			member.Pause()
		}
	}
	unsure := storetest.GrantRun("7", 1, 11, store.GrantAdd, "bo")
	for _, attempt := range []string{"the first try", "the retry"} {
		if briefly(t, appender(s, unsure)) == nil {
			t.Errorf("%s succeeded without a majority", attempt)
		}
	}
	_ = briefly(t, func(ctx context.Context) error {
		return s.Store.Scan(ctx, "7", 10, 11, func(store.Record) error {
			t.Error("Scan showed a record that one member has")
			return nil
		})
	})
	if briefly(t, s.Store.Ping) == nil {
		t.Error("Ping succeeded without a majority")
	}

	primary.Kill()
	for _, member := range set.Members {
		if member != primary {
			member.Resume()
		}
	}
	retry(t, appender(s, unsure))
	s.Equal("records", s.Records("7"), storetest.NewRun("7", 1, 1, 11).Records)
	s.Equal("creators", s.Creators("7")["7"].Users, []string{"bo"})
}
