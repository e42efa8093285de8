// Package store says what Mapweave needs of a database: a log and snapshots
// per map, creator lists, and leases. It knows nothing of the rules.
package store

import (
	"context"
	"errors"
	"time"
)

// LeaseTTL is how long a node keeps its maps after its last Heartbeat, by the database's clock.
const LeaseTTL = 3 * time.Second

// ErrStop ends a Scan early. Scan then returns nil.
var ErrStop = errors.New("stop scanning")

// Record is one entry of a map's log.
type Record struct {
	Seq  uint64 // consecutive within the map
	At   int64  // the server's Unix milliseconds; never decreases within the map
	Text string // the message in the text protocol, without its status
	Meta []byte // opaque to the store

	// Pinned records survive Prune. A writer's first record is pinned, so that
	// the writer before it stays fenced out for ever.
	Pinned bool
	// Grant is a change to the creator list that is stored with the record. Scan leaves it nil.
	Grant *Grant
}

// Grant is one change to a creator list. Making it twice is harmless.
type Grant struct {
	Kind GrantKind
	User string
}

// GrantKind says what a Grant does.
type GrantKind uint8

// The kinds of Grant.
const (
	GrantClaim  GrantKind = iota + 1 // starts the list with User as admin and creator, unless there is one
	GrantAdd                         // starts a list without an admin if there is none
	GrantRemove                      // does nothing if there is no list
)

// Run is consecutive records of one map, from one writer.
type Run struct {
	Map     string
	Writer  uint64 // random; tells a retry from a second writer
	Records []Record
}

// Snapshot is a map's state after record Seq.
type Snapshot struct {
	Seq  uint64
	At   int64
	Data []byte // opaque to the store, and of any size
}

// Creators is a map's creator list, without duplicates.
type Creators struct {
	Admin string
	Users []string
}

// LegacyRow is an edit in the log of the server that Mapweave replaces.
type LegacyRow struct {
	At   int64
	Text string // as stored, so perhaps malformed
}

// Store is safe for concurrent use. A write is durable when it returns nil.
// Slices that it returns or passes to a callback belong to the caller.
type Store interface {
	Log
	Snapshots
	Leases
	Legacy

	// Creators returns the lists of those of the maps that have one.
	Creators(ctx context.Context, maps []string) (map[string]Creators, error)
	// Maps returns, sorted, every map with a record, a snapshot or a creator list.
	Maps(ctx context.Context) ([]string, error)
	// Ping fails unless the store can be reached and is expected to take writes.
	Ping(ctx context.Context) error
	Close() error
}

// Log holds each map's records.
type Log interface {
	// Append stores the runs, at most one per map, and their grants.
	//
	// A run that meets another writer's record at one of its positions stops
	// there, and its map is returned as fenced. The other runs go on.
	//
	// After an error any prefix of each run may be stored, now or later. The
	// caller repeats the call with the same runs: records that this writer has
	// stored already count as written.
	Append(ctx context.Context, runs []Run) (fenced []string, err error)
	// Scan visits the durable records with after < Seq <= until, in order.
	// Every record whose Append has returned, on any node, is among them.
	Scan(ctx context.Context, mapID string, after, until uint64, visit func(Record) error) error
	// Prune finds the newest snapshot with At <= before. It deletes older
	// snapshots, and the unpinned records with Seq <= that snapshot's. It returns
	// how many records went.
	Prune(ctx context.Context, mapID string, before int64) (int, error)
}

// Snapshots holds each map's snapshots.
type Snapshots interface {
	// SaveSnapshot stores all of the snapshot or, as readers see it, none.
	// Saving one Seq twice keeps either.
	SaveSnapshot(ctx context.Context, mapID string, snapshot Snapshot) error
	// Snapshot returns the newest snapshot with Seq <= seq and At <= at, or nil.
	Snapshot(ctx context.Context, mapID string, seq uint64, at int64) (*Snapshot, error)
}

// Leases say which node has a map open. The log, not the lease, keeps a stale owner from writing.
type Leases interface {
	// Heartbeat keeps the node alive for LeaseTTL, and returns the live nodes, sorted.
	Heartbeat(ctx context.Context, node string) ([]string, error)
	// Retire ends the node's life at once. Its leases stay, for anyone to claim.
	Retire(ctx context.Context, node string) error
	// Claim gives the map to the node, unless another live node has it, and
	// returns the owner. When that is the node, grants that a crash left half
	// made have been finished.
	Claim(ctx context.Context, mapID, node string) (owner string, err error)
	// Release ends the node's lease, if it still has it.
	Release(ctx context.Context, mapID, node string) error
	// Claimed returns the owner, alive or not, of every map that has not been released.
	Claimed(ctx context.Context) (map[string]string, error)
}

// Legacy reads what the server that Mapweave replaces has logged. It never changes those rows.
type Legacy interface {
	// LegacyMaps returns the maps that have legacy rows but no record or snapshot yet.
	LegacyMaps(ctx context.Context) ([]string, error)
	// ScanLegacy visits the map's AssetCreate, AssetMove, AssetDelete and MapInit
	// rows in timestamp order, ties in the order of writing. It returns how many
	// other legacy rows the map has.
	ScanLegacy(ctx context.Context, mapID string, visit func(LegacyRow) error) (others int, err error)
}
