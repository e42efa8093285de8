package journal

import (
	"errors"

	"github.com/mapweave/mapweave/internal/state"
	"github.com/mapweave/mapweave/store"
)

// ReadSnapshot decodes a snapshot.
func ReadSnapshot(mapID string, snapshot store.Snapshot) (*state.State, error) {
	s, err := state.ReadSnapshot(snapshot)
	return s, asDamage(err, mapID, store.PartSnapshot, snapshot.Seq)
}

// ReadEvent decodes a record.
func ReadEvent(mapID string, record store.Record) (*state.Event, error) {
	e, err := state.ReadEvent(record)
	return e, asDamage(err, mapID, store.PartRecord, record.Seq)
}

// asDamage takes what cannot be decoded for damaged, unless a newer release wrote it.
func asDamage(err error, mapID string, part store.Part, seq uint64) error {
	if err == nil || errors.Is(err, state.ErrNewer) {
		return err
	}
	return &store.Damage{Map: mapID, Part: part, Seq: seq, Cause: err.Error()}
}
