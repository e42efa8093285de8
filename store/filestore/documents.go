package filestore

import (
	"bytes"
	"context"
	"slices"
	"strings"

	"github.com/mapweave/mapweave/store"
)

// PutDocument implements store.Documents.
func (s *Store) PutDocument(ctx context.Context, mapID, key string, value []byte) error {
	if err := (store.Document{Key: key, Value: value}).Check(); err != nil {
		return err
	}
	return s.db.updateMap(ctx, mapID, func(*entry) []change {
		return []change{{kind: setDocument, mapID: mapID, key: key, data: value}}
	})
}

// Document implements store.Documents.
func (s *Store) Document(ctx context.Context, mapID, key string) (value []byte, err error) {
	err = s.db.view(ctx, func(c catalogue) { value = bytes.Clone(c.of(mapID).documents[key]) })
	return value, err
}

// DeleteDocument implements store.Documents.
func (s *Store) DeleteDocument(ctx context.Context, mapID, key string) error {
	return s.db.updateMap(ctx, mapID, func(*entry) []change { return []change{{kind: dropDocument, mapID: mapID, key: key}} })
}

// Documents implements store.Documents.
func (s *Store) Documents(ctx context.Context, mapID, prefix string) (found []store.Document, err error) {
	err = s.db.view(ctx, func(c catalogue) {
		for key, value := range c.of(mapID).documents {
			if strings.HasPrefix(key, prefix) {
				found = append(found, store.Document{Key: key, Value: clone(value)})
			}
		}
	})
	slices.SortFunc(found, func(a, b store.Document) int { return strings.Compare(a.Key, b.Key) })
	return found, err
}

// Constant implements store.Store.
func (s *Store) Constant(ctx context.Context, name string, fresh []byte) (value []byte, err error) {
	err = s.db.update(ctx, []string{""}, func(c catalogue) ([]change, error) {
		if value = bytes.Clone(c.constants[name]); value != nil {
			return nil, nil
		}
		value = clone(fresh)
		return []change{{kind: setConstant, key: name, data: fresh}}, nil
	})
	return value, err
}

// ID implements store.Store.
func (s *Store) ID(ctx context.Context) (string, error) { return store.ConstantID(ctx, s) }
