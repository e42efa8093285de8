package backup

import (
	"context"
	"io"

	"github.com/mapweave/mapweave/store"
)

// Recover writes a backup to an empty store. The contents are what Check found in the same bytes.
func Recover(ctx context.Context, in io.Reader, contents Contents, to store.Store) error {
	var current *mapLoader // nil within a void map
	void := contents.void
	return read(in, func(e entry) error {
		if current != nil {
			if err := current.load(e); err != nil {
				return err
			}
		}
		if e.kind != beginMap {
			return nil
		}
		if len(void) == 0 {
			return ErrBadFile
		}
		if current = nil; !void[0] {
			current = &mapLoader{ctx: ctx, to: to, id: e.key, history: store.NewFiller(ctx, to, e.key)}
		}
		void = void[1:]
		return ctx.Err()
	})
}

type mapLoader struct {
	ctx      context.Context
	to       store.Store
	id       string
	history  *store.Filler
	creators *store.Creators
}

func (m *mapLoader) load(e entry) error {
	switch e.kind {
	case adminEntry:
		m.creators = &store.Creators{Admin: e.key}
	case creatorEntry:
		if m.creators == nil {
			return ErrBadFile
		}
		m.creators.Users = append(m.creators.Users, e.key)
	case document:
		return m.to.PutDocument(m.ctx, m.id, e.key, e.data)
	case record, pinnedRecord:
		return m.history.Record(store.Record{Seq: e.seq, At: e.at, Data: e.data, Pinned: e.kind == pinnedRecord})
	case snapshot:
		return m.history.Snapshot(store.Snapshot{Seq: e.seq, At: e.at, Data: e.data})
	case beginMap, theEnd:
		if err := m.history.Flush(); err != nil || m.creators == nil {
			return err
		}
		return m.to.SetCreators(m.ctx, m.id, *m.creators)
	default:
	}
	return nil
}
