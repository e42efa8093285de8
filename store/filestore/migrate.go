package filestore

import (
	"bytes"
	"cmp"
	"context"
	"encoding/binary"
	"errors"
	"maps"
	"slices"

	bolt "go.etcd.io/bbolt"

	"github.com/mapweave/mapweave/internal/state/format1"
	"github.com/mapweave/mapweave/store"
)

func format1Maps(tx *bolt.Tx) []string {
	ids := map[string]bool{}
	for _, name := range []string{"log", "snapshots", "creators"} {
		each(tx.Bucket([]byte(name)), func(id, _ []byte) { ids[string(id)] = true })
	}
	return slices.Sorted(maps.Keys(ids))
}

func each(bucket *bolt.Bucket, visit func(key, value []byte)) {
	if bucket != nil {
		_ = bucket.ForEach(func(key, value []byte) error { visit(key, value); return nil })
	}
}

var number = binary.BigEndian.Uint64

// copyFormat1 copies every map. One that is damaged stays so, and does not stop the others.
func copyFormat1(tx *bolt.Tx, to store.Store) (err error) {
	ctx := context.Background()
	for _, id := range format1Maps(tx) {
		old := oldMap{tx: tx, id: id, to: store.NewFiller(ctx, to, id)}
		err := catchDamage(old.copy)
		if errors.Is(err, store.ErrDamaged) {
			err = old.to.Record(store.Record{Seq: old.to.End() + 1}) // which no reader accepts
		}
		if err = cmp.Or(err, old.to.Flush()); err != nil {
			return err
		}
	}
	each(tx.Bucket([]byte("leases")), func(id, node []byte) {
		if err == nil {
			_, err = to.Claim(ctx, string(id), string(node))
		}
	})
	return err
}

// oldMap is a map in a file of format 1.
type oldMap struct {
	tx *bolt.Tx
	id string
	to *store.Filler
}

func (m oldMap) bucket(name string) *bolt.Bucket {
	return m.tx.Bucket([]byte(name)).Bucket([]byte(m.id))
}

func (m oldMap) copy() error {
	if err := m.copyCreators(); err != nil {
		return err
	}
	var err error
	each(m.bucket("snapshots"), func(key, marker []byte) {
		if err == nil {
			err = m.copyRecords(number(key))
		}
		if err == nil {
			err = m.copySnapshot(number(key), marker)
		}
	})
	if err != nil {
		return err
	}
	if err := m.copyRecords(1<<64 - 1); err != nil {
		return err
	}
	if log := m.bucket("log"); log != nil {
		if last, _ := log.Cursor().Last(); last != nil && number(last) > m.to.End() {
			return store.ErrDamaged
		}
	}
	return nil
}

func (m oldMap) copyCreators() error {
	bucket := m.bucket("creators")
	if bucket == nil {
		return nil
	}
	places := map[string]uint64{}
	each(bucket, func(key, place []byte) {
		if user, ok := bytes.CutPrefix(key, []byte("+")); ok {
			places[string(user)] = number(place)
		}
	})
	return m.to.Creators(store.Creators{
		Admin: string(bucket.Get([]byte("admin"))),
		Users: slices.SortedFunc(maps.Keys(places), func(a, b string) int { return cmp.Compare(places[a], places[b]) }),
	})
}

// copyRecords stops at a hole, such as pruning leaves before a snapshot.
func (m oldMap) copyRecords(until uint64) error {
	log := m.bucket("log")
	if log == nil {
		return nil
	}
	cursor := log.Cursor()
	key, value := cursor.Seek(binary.BigEndian.AppendUint64(nil, m.to.End()+1))
	for ; key != nil && number(key) == m.to.End()+1 && number(key) <= until; key, value = cursor.Next() {
		// Flags, writer, time, the text's length, the text, and the notes.
		textEnd := 21 + int(binary.BigEndian.Uint32(value[17:]))
		old := store.Record{Seq: number(key), At: int64(number(value[9:])), Data: clone(value[textEnd:])}
		record, err := format1.Record(old, string(value[21:textEnd]))
		if err != nil {
			record.Data = nil // which no reader accepts
		}
		record.Pinned = value[0]&1 != 0
		if err := m.to.Record(record); err != nil {
			return err
		}
	}
	return nil
}

func (m oldMap) copySnapshot(seq uint64, marker []byte) error {
	old := store.Snapshot{Seq: seq, At: int64(number(marker))}
	each(m.tx.Bucket([]byte("blobs")).Bucket(marker[16:]), func(_, piece []byte) { old.Data = append(old.Data, piece...) })
	snapshot, err := format1.Snapshot(old)
	if err != nil && seq <= m.to.End() {
		return nil // the log has all of it
	}
	if err != nil {
		snapshot = store.Snapshot{Seq: seq, At: old.At}
	}
	return m.to.Snapshot(snapshot)
}
