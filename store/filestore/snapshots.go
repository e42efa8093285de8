package filestore

import (
	"context"
	"slices"

	"github.com/mapweave/mapweave/store"
)

// SaveSnapshot implements store.Snapshots. The file is durable before the catalogue names it.
func (s *Store) SaveSnapshot(ctx context.Context, mapID string, snapshot store.Snapshot) error {
	if err := s.db.view(ctx, func(catalogue) {}); err != nil {
		return err
	}
	files := s.db.files
	saved := snapshotFile{seq: snapshot.Seq, at: snapshot.At, file: files.fresh()}
	head := ownerOf(mapID).appendHead(nil, snapshot.Seq, uint64(snapshot.At), snapshot.Data)
	err := files.create(files.path(saved.file), head, snapshot.Data)
	if err == nil {
		err = files.syncFolder(files.dir)
	}
	named := false
	if s.db.note(err) == nil {
		err = s.db.updateMap(ctx, mapID, func(e *entry) []change {
			if e.Deleted > 0 && saved.seq <= e.Deleted {
				return nil
			}
			named = true
			changes := []change{numbered(dropSnapshot, mapID, saved.seq), saved.change(mapID)}
			if saved.seq > e.End {
				changes = append(changes, extentChange(mapID, store.Extent{Deleted: e.Deleted, Start: saved.seq, End: saved.seq}))
			}
			return changes
		})
	}
	if !named { // a commit that reported failure may yet have got through
		files.remove(saved.file)
	}
	return err
}

// Snapshot implements store.Snapshots.
func (s *Store) Snapshot(ctx context.Context, mapID string, seq uint64, at int64) (*store.Snapshot, error) {
	for tried := fileNumber(0); ; {
		var found snapshotFile
		err := s.db.view(ctx, func(c catalogue) { found = c.of(mapID).newestSnapshot(seq, at) })
		if err != nil || found.file == 0 {
			return nil, err
		}
		if found.file == tried {
			return nil, s.damage(mapID, store.PartSnapshot, found.seq, found.file)
		}
		data, err := s.db.files.read(found.file)
		if err != nil {
			return nil, err
		}
		if f, size := ownerOf(mapID).read(data, func(f frame) bool { return f.number == found.seq && int64(f.stamp) == found.at }); size > 0 {
			return &store.Snapshot{Seq: found.seq, At: found.at, Data: f.body}, nil
		}
		tried = found.file // pruned while it was being read, unless it turns up again
	}
}

// newestSnapshot returns the zero value if there is none.
func (e *entry) newestSnapshot(seq uint64, at int64) snapshotFile {
	for _, s := range slices.Backward(e.snapshots) {
		if s.seq <= seq && s.at <= at {
			return s
		}
	}
	return snapshotFile{}
}

// SnapshotPositions implements store.Snapshots.
func (s *Store) SnapshotPositions(ctx context.Context, mapID string) (positions []uint64, err error) {
	err = s.db.view(ctx, func(c catalogue) {
		for _, snapshot := range c.of(mapID).snapshots {
			positions = append(positions, snapshot.seq)
		}
	})
	return positions, err
}
