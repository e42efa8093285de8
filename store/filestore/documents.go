package filestore

import (
	"bytes"
	"context"
	"errors"
	"os"
	"slices"

	"github.com/mapweave/mapweave/store"
)

// maxInlineBytes is the most that a map's document adds to the catalogue. A larger one gets a file.
const maxInlineBytes = 512

// document is a value, or the file that has it.
type document struct {
	value []byte
	file  fileNumber
}

func (d document) change(mapID, key string) change {
	return change{kind: setDocument, mapID: mapID, key: key, numbers: [5]uint64{uint64(d.file)}, data: d.value}
}

// PutDocument implements store.Documents. The server's own are always in the catalogue, which is kept twice.
func (s *Store) PutDocument(ctx context.Context, mapID, key string, value []byte) error {
	if err := (store.Document{Key: key, Value: value}).Check(); err != nil {
		return err
	}
	return s.db.update(ctx, []string{mapID}, func(catalogue) ([]change, error) {
		if mapID == "" || len(value) <= maxInlineBytes {
			return []change{document{value: value}.change(mapID, key)}, nil
		}
		file := s.db.files.fresh()
		write := numbered(writeFile, "", uint64(file))
		write.data = append(ownerOf(mapID+key).appendHead(nil, uint64(file), 0, value), value...)
		return []change{write, document{file: file}.change(mapID, key)}, s.db.files.write(os.O_CREATE, false, write)
	})
}

// Document implements store.Documents.
func (s *Store) Document(ctx context.Context, mapID, key string) ([]byte, error) {
	for tried := fileNumber(0); ; {
		var found document
		if err := s.db.view(ctx, func(c catalogue) { found = c.of(mapID).documents[key] }); err != nil || found.file == 0 {
			return bytes.Clone(found.value), err
		}
		if found.file == tried {
			return nil, &store.Damage{Map: mapID, Part: store.PartDocument, Key: key, Cause: s.db.files.blame(found.file)}
		}
		data, err := s.db.files.read(found.file)
		if f, size := ownerOf(mapID+key).read(data, func(f frame) bool { return f.number == uint64(found.file) }); err != nil || size > 0 {
			return f.body, err
		}
		tried = found.file // replaced while it was being read, unless it turns up again
	}
}

// DeleteDocument implements store.Documents.
func (s *Store) DeleteDocument(ctx context.Context, mapID, key string) error {
	return s.db.updateMap(ctx, mapID, func(*entry) []change { return []change{{kind: dropDocument, mapID: mapID, key: key}} })
}

// Documents implements store.Documents.
func (s *Store) Documents(ctx context.Context, mapID, prefix string) (found []store.Document, err error) {
	var keys []string
	err = s.db.view(ctx, func(c catalogue) {
		for key := range c.of(mapID).documents {
			if store.Listed(key, prefix) {
				keys = append(keys, key)
			}
		}
	})
	slices.Sort(keys)
	for _, key := range keys {
		value, failed := s.Document(ctx, mapID, key)
		if failed != nil && !errors.Is(failed, store.ErrDamaged) {
			return nil, failed
		}
		if err = errors.Join(err, failed); value != nil {
			found = append(found, store.Document{Key: key, Value: value})
		}
	}
	return found, err
}
