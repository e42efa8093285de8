// Package store says what Mapweave needs of a database: a log and snapshots
// per map, creator lists, small documents, and leases. It knows nothing of the rules.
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

// ErrNameTaken means that another process has sent a Heartbeat under the same name within LeaseTTL.
var ErrNameTaken = errors.New("another running server has the same NodeName")

// Record is one entry of a map's log.
type Record struct {
	Seq  uint64 // consecutive within the map
	At   int64  // the server's Unix milliseconds, which may go back
	Data []byte // of any size; MongoDB also shows the text form of the command in it

	// Pinned marks a writer's first record. The writer before it stays fenced out for ever.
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
	GrantAdmin                       // makes User, or nobody, the admin; starts an empty list if there is none
)

// Run is consecutive records of one map, from one writer.
type Run struct {
	Map     string
	Writer  uint64 // random; tells a retry from a second writer
	Records []Record
}

// Extent says which positions of a map's log are kept: all with Start < Seq <= End.
// The state at Start is a snapshot's, unless Start is Deleted: then it is empty.
type Extent struct {
	Deleted uint64 // the position that the last DeleteMap took, or zero
	Start   uint64
	End     uint64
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

// LegacyRow is a row in the log of the server that Mapweave replaces.
type LegacyRow struct {
	ID   string // sorts in the order of writing; empty if the row does not tell that
	At   int64
	Text string // as stored, so perhaps malformed
}

// Store is safe for concurrent use. A write is durable when it returns nil.
// Slices that it returns or passes to a callback belong to the caller.
// What fails its checksum, or has gone missing, is never returned: the call fails with a *Damage.
type Store interface {
	Log
	Snapshots
	Documents
	Leases
	Legacy

	// Creators returns the lists of those of the maps that have one.
	Creators(ctx context.Context, maps []string) (map[string]Creators, error)
	// SetCreators replaces the list of a map that is not open.
	SetCreators(ctx context.Context, mapID string, list Creators) error
	// Maps returns, sorted, every map with a record, a snapshot, a creator list or a document.
	Maps(ctx context.Context) ([]string, error)
	// DeleteMap removes all that the map has, but for legacy rows. The deletion
	// takes the next position of the log, so the map's writer is fenced, and a
	// new map of that id goes on from there. After an error, call it again.
	DeleteMap(ctx context.Context, mapID string) error
	// SetAside moves parts of a damaged map to a place that it describes: the records
	// outside start < Seq <= end, the snapshots beyond end, the listed ones, and damaged documents.
	SetAside(ctx context.Context, mapID string, start, end uint64, snapshots []uint64) (place string, err error)
	// Constant keeps fresh under the name unless something is there, and returns what is kept.
	// Constants belong to one database, and are in no backup.
	Constant(ctx context.Context, name string, fresh []byte) ([]byte, error)
	// ID returns a random constant that tells this database from all others.
	ID(ctx context.Context) (string, error)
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
	// A run is also fenced if it would leave a hole, begins at or below Start,
	// or follows another writer's record with one that is not pinned.
	//
	// After an error any prefix of each run may be stored, now or later. The
	// caller repeats the call with the same runs: records that this writer has
	// stored already count as written.
	Append(ctx context.Context, runs []Run) (fenced []string, err error)
	// Scan visits the durable records with max(after, Start) < Seq <= until, in order.
	// Every record whose Append has returned, on any node, is among them.
	Scan(ctx context.Context, mapID string, after, until uint64, visit func(Record) error) error
	// Extent returns the bounds of the map's log. They are zero for an unknown map.
	Extent(ctx context.Context, mapID string) (Extent, error)
	// Prune moves Start up to the newest undamaged snapshot with Seq <= upTo, and
	// deletes the snapshots below Start but for those at the positions to keep.
	// It returns how far Start moved.
	Prune(ctx context.Context, mapID string, upTo uint64, keep ...uint64) (int, error)
}

// Snapshots holds each map's snapshots.
type Snapshots interface {
	// SaveSnapshot stores all of the snapshot or, as readers see it, none.
	// Saving one Seq twice keeps either. A snapshot beyond End moves Start and
	// End there, and one of a map that has been deleted since is dropped.
	SaveSnapshot(ctx context.Context, mapID string, snapshot Snapshot) error
	// Snapshot returns the newest snapshot with Seq <= seq and At <= at, or nil.
	Snapshot(ctx context.Context, mapID string, seq uint64, at int64) (*Snapshot, error)
	// SnapshotPositions returns the Seq of each of the map's snapshots, in order.
	SnapshotPositions(ctx context.Context, mapID string) ([]uint64, error)
}

// Leases say which node has a map open. The log, not the lease, keeps a stale owner from writing.
type Leases interface {
	// Heartbeat keeps the node alive for LeaseTTL, and returns the live nodes, sorted.
	// It fails with ErrNameTaken while another process keeps that node alive.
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
	// LegacyMaps returns the maps that have legacy rows but no record or snapshot yet, and were never deleted.
	LegacyMaps(ctx context.Context) ([]string, error)
	// ScanLegacy visits the map's AssetCreate, AssetMove, AssetDelete and MapInit
	// rows in timestamp order, ties in the order of writing. It returns how many
	// other legacy rows the map has.
	ScanLegacy(ctx context.Context, mapID string, visit func(LegacyRow) error) (others int, err error)
	// LegacyGrants returns the map's ManagerEdit rows, in the same order.
	LegacyGrants(ctx context.Context, mapID string) ([]LegacyRow, error)
	// LastLegacy returns, cheaply, an ID that none of those rows exceeds, and that a new one does. It is empty if there are none.
	LastLegacy(ctx context.Context, mapID string) (string, error)
}
