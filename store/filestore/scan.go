package filestore

import (
	"context"
	"errors"

	"github.com/mapweave/mapweave/store"
)

// Extent implements store.Log.
func (s *Store) Extent(ctx context.Context, mapID string) (extent store.Extent, err error) {
	err = s.db.view(ctx, func(c catalogue) { extent = c.of(mapID).Extent })
	return extent, err
}

// Scan implements store.Log. Nothing is locked while visit runs.
func (s *Store) Scan(ctx context.Context, mapID string, after, until uint64, visit func(store.Record) error) error {
	var damage error
	var damaged fileNumber
	for {
		var part segment
		var more bool
		err := s.db.view(ctx, func(c catalogue) {
			after = max(after, c.of(mapID).Start)
			part, more = c.of(mapID).segmentAfter(after)
		})
		if err != nil || !more || after >= until {
			return err
		}
		if part.file == damaged {
			return damage
		}
		var refusal error
		err = s.scanSegment(mapID, part, after, until, func(record stored) error {
			after, refusal = record.Seq, visit(record.Record)
			return refusal
		})
		switch {
		case errors.Is(refusal, store.ErrStop):
			return nil
		case refusal == nil && errors.Is(err, store.ErrDamaged):
			damage, damaged = err, part.file // unless it was pruned while it was being read
		case err != nil:
			return err
		}
	}
}

// scanSegment visits a segment's records with after < Seq <= until. Damage to its others does not matter.
func (s *Store) scanSegment(mapID string, part segment, after, until uint64, visit func(stored) error) error {
	data, err := s.db.files.read(part.file)
	if err != nil {
		return err
	}
	until = min(until, part.last)
	belongs := func(f frame) bool {
		return part.first <= f.number && f.number <= part.last && len(f.body) >= recordHead
	}
	for f := range ownerOf(mapID).frames(data[:min(uint64(len(data)), part.size)], belongs) {
		if f.number <= after {
			continue
		}
		if f.number != after+1 {
			break
		}
		if err := visit(decodeRecord(f)); err != nil {
			return err
		}
		if after++; after == until {
			return nil
		}
	}
	return s.damage(mapID, store.PartRecord, after+1, part.file)
}

func (s *Store) damage(mapID string, part store.Part, seq uint64, file fileNumber) error {
	return &store.Damage{Map: mapID, Part: part, Seq: seq, Cause: s.db.files.blame(file)}
}
