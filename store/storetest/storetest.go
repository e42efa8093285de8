// Package storetest is the contract that every store.Store must meet.
package storetest

import (
	"fmt"
	"math"
	"reflect"
	"testing"

	"github.com/mapweave/mapweave/store"
)

// Database makes an empty database, and returns a function that opens it.
type Database func(t *testing.T) (open func() (store.Store, error))

// Run checks the contract.
func Run(t *testing.T, database Database) {
	for _, test := range []struct {
		name  string
		check func(*Subject)
	}{
		{"a lease lapses without heartbeats", leaseLapses}, // first: the others run while it waits
		{"matches a model", matchesModel},
		{"keeps everything over a reopening", survivesReopening},
		{"keeps odd names and texts", keepsOddText},
		{"scans and prunes a long log", handlesLongLog},
		{"ends a scan on request", endsScan},
		{"lets one of several writers win", oneWriterWins},
		{"takes overlapping retries", takesOverlappingRetries},
		{"fences a stale writer after a prune", fencesAfterPrune},
		{"keeps a snapshot over 16 MB", keepsLargeSnapshot},
		{"keeps a record over 16 MB", keepsLargeRecord},
		{"keeps documents", keepsDocuments},
		{"keeps constants", keepsConstants},
		{"deletes a map", deletesMap},
		{"gives a map to one of several nodes", oneNodeWins},
		{"refuses a cancelled call", refusesCancelledCall},
	} {
		t.Run(test.name, func(t *testing.T) {
			t.Parallel()
			test.check(NewSubject(t, database(t)))
		})
	}
}

// Subject is an open store whose short-hand methods fail the test on an error.
type Subject struct {
	*testing.T
	Store store.Store
	open  func() (store.Store, error)
}

// NewSubject opens a store until the test ends.
func NewSubject(t *testing.T, open func() (store.Store, error)) *Subject {
	t.Helper()
	s := &Subject{T: t, open: open}
	var err error
	s.Store, err = open()
	s.Must(err)
	t.Cleanup(func() { s.Must(s.Store.Close()) })
	return s
}

// Reopen closes the store and opens it again.
func (s *Subject) Reopen() {
	s.Helper()
	s.Must(s.Store.Close())
	reopened, err := s.open()
	s.Must(err)
	s.Store = reopened
}

// Must fails the test on an error.
func (s *Subject) Must(err error) {
	s.Helper()
	if err != nil {
		s.Fatal(err)
	}
}

// Equal compares deeply. An empty slice or map equals a nil one.
func (s *Subject) Equal(what string, got, want any) {
	s.Helper()
	if !reflect.DeepEqual(got, want) && (!isEmpty(got) || !isEmpty(want)) {
		s.Fatalf("%s:\n got %.1500s\nwant %.1500s", what, fmt.Sprintf("%+v", got), fmt.Sprintf("%+v", want))
	}
}

func isEmpty(value any) bool {
	v := reflect.ValueOf(value)
	return !v.IsValid() || (v.Kind() == reflect.Slice || v.Kind() == reflect.Map) && v.Len() == 0
}

// Append returns the fenced maps.
func (s *Subject) Append(runs ...store.Run) []string {
	s.Helper()
	fenced, err := s.Store.Append(s.Context(), runs)
	s.Must(err)
	return fenced
}

// Scan returns the records with after < Seq <= until.
func (s *Subject) Scan(mapID string, after, until uint64) (records []store.Record) {
	s.Helper()
	s.Must(s.Store.Scan(s.Context(), mapID, after, until, func(record store.Record) error {
		records = append(records, record)
		return nil
	}))
	return records
}

// Records returns a map's whole log.
func (s *Subject) Records(mapID string) []store.Record {
	s.Helper()
	return s.Scan(mapID, 0, math.MaxUint64)
}

// Creators returns the maps' lists.
func (s *Subject) Creators(mapIDs ...string) map[string]store.Creators {
	s.Helper()
	lists, err := s.Store.Creators(s.Context(), mapIDs)
	s.Must(err)
	return lists
}

// Maps returns all maps.
func (s *Subject) Maps() []string {
	s.Helper()
	ids, err := s.Store.Maps(s.Context())
	s.Must(err)
	return ids
}

// Extent returns the bounds of a map's log.
func (s *Subject) Extent(mapID string) store.Extent {
	s.Helper()
	extent, err := s.Store.Extent(s.Context(), mapID)
	s.Must(err)
	return extent
}

// Documents returns those with the prefix.
func (s *Subject) Documents(mapID, prefix string) []store.Document {
	s.Helper()
	found, err := s.Store.Documents(s.Context(), mapID, prefix)
	s.Must(err)
	return found
}

// Newest returns a map's newest snapshot.
func (s *Subject) Newest(mapID string) *store.Snapshot {
	s.Helper()
	snapshot, err := s.Store.Snapshot(s.Context(), mapID, math.MaxUint64, math.MaxInt64)
	s.Must(err)
	return snapshot
}

// PruneTo saves a snapshot at a record of NewRun, prunes up to it, and returns how many records went.
func (s *Subject) PruneTo(mapID string, seq uint64) int {
	s.Helper()
	s.Must(s.Store.SaveSnapshot(s.Context(), mapID, store.Snapshot{Seq: seq, At: timeOf(seq), Data: []byte("scene")}))
	pruned, err := s.Store.Prune(s.Context(), mapID, seq)
	s.Must(err)
	return pruned
}

// Claim returns the owner.
func (s *Subject) Claim(mapID, node string) string {
	s.Helper()
	owner, err := s.Store.Claim(s.Context(), mapID, node)
	s.Must(err)
	return owner
}

// NewRun returns the records from first to last, of a usual size. Their data names the writer.
func NewRun(mapID string, writer, first, last uint64) store.Run {
	run := store.Run{Map: mapID, Writer: writer}
	for seq := first; seq <= last; seq++ {
		text := fmt.Sprintf("AssetMove$writer%d;%d;%d;12.345/0.5/-67.891;0/123.456/0;1/1/1", writer, timeOf(seq), seq)
		run.Records = append(run.Records, store.Record{Seq: seq, At: timeOf(seq), Data: []byte(text)})
	}
	return run
}

// GrantRun returns one record that carries a grant.
func GrantRun(mapID string, writer, seq uint64, kind store.GrantKind, user string) store.Run {
	run := NewRun(mapID, writer, seq, seq)
	run.Records[0].Grant = &store.Grant{Kind: kind, User: user}
	return run
}

func timeOf(seq uint64) int64 { return 1_700_000_000_000 + int64(seq/2) }
