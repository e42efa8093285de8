package filestore

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"syscall"
	"time"

	"github.com/mapweave/mapweave/store"
)

// SetAside implements store.Store. It copies the files to a folder of their own.
func (s *Store) SetAside(ctx context.Context, mapID string, start, end uint64, snapshots []uint64) (place string, err error) {
	doomed := func(seq uint64) bool { return seq > end || slices.Contains(snapshots, seq) }
	sound, err := s.Documents(ctx, mapID, "")
	if err != nil && !errors.Is(err, store.ErrDamaged) {
		return "", err
	}
	anyDamaged := err != nil
	var changes []change
	names := map[fileNumber]string{}
	err = s.db.view(ctx, func(c catalogue) {
		e := c.of(mapID)
		for _, part := range e.segments {
			if start > e.Start && part.first <= start || part.last > end {
				names[part.file] = fmt.Sprintf("records-%d-%d", part.first, part.last)
			}
		}
		for key, d := range e.documents {
			if anyDamaged && d.file != 0 && store.Listed(key, "") && !slices.ContainsFunc(sound, func(d store.Document) bool { return d.Key == key }) {
				names[d.file], changes = fmt.Sprint("document-", d.file), append(changes, change{kind: dropDocument, mapID: mapID, key: key})
			}
		}
		for _, snapshot := range e.snapshots {
			if doomed(snapshot.seq) {
				names[snapshot.file] = fmt.Sprint("snapshot-", snapshot.seq)
			}
		}
	})
	if err == nil {
		place, err = s.copyAside(mapID, names)
	}
	if err != nil {
		return "", err
	}
	return place, s.db.updateMap(ctx, mapID, func(e *entry) []change {
		extent := store.Extent{Deleted: e.Deleted, Start: min(max(start, e.Start), end), End: min(end, e.End)}
		return e.dropSnapshots(append(changes, extentChange(mapID, extent)), mapID, doomed)
	})
}

func (s *Store) copyAside(mapID string, names map[fileNumber]string) (string, error) {
	files, parent := s.db.files, s.folder.path(asideName)
	if err := os.MkdirAll(parent, 0o700); err != nil {
		return "", err
	}
	place, err := os.MkdirTemp(parent, time.Now().UTC().Format("20060102-150405-"))
	if err != nil {
		return "", err
	}
	for file, name := range names {
		err := files.copyFile(files.path(file), filepath.Join(place, name))
		if err != nil && !errors.Is(err, fs.ErrNotExist) && !errors.Is(err, syscall.EIO) {
			return "", err
		}
	}
	return place, errors.Join(files.create(filepath.Join(place, "map-id"), []byte(mapID)),
		files.syncFolder(place), files.syncFolder(parent), files.syncFolder(s.folder.dir))
}
