package filestore

import (
	"bytes"
	"context"

	"github.com/mapweave/mapweave/store"
)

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
