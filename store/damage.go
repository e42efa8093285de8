package store

import (
	"context"
	"errors"
	"fmt"
)

// Format is the version of what the stores keep.
const Format = 2

// ErrDamaged matches every *Damage. Trying again does not help.
var ErrDamaged = errors.New("stored data is damaged")

// Part is a kind of stored thing.
type Part string

// The parts of a map.
const (
	PartRecord   Part = "record"
	PartSnapshot Part = "snapshot"
	PartDocument Part = "document"
)

// Damage names something that is not as it was written.
type Damage struct {
	Map   string
	Part  Part
	Seq   uint64 // of a record or snapshot
	Key   string // of a document
	Cause string
}

// The usual causes of Damage.
const (
	BadChecksum = "its checksum does not match"
	Missing     = "it is missing"
)

func (d *Damage) Error() string {
	name := fmt.Sprint(d.Part, " ", d.Seq)
	if d.Part == PartDocument {
		name = fmt.Sprintf("%s %q", d.Part, d.Key)
	}
	if d.Map != "" {
		name += fmt.Sprintf(" of map %q", d.Map)
	}
	return name + " is damaged: " + d.Cause
}

// Unwrap returns ErrDamaged.
func (d *Damage) Unwrap() error { return ErrDamaged }

// SoundSnapshot is Snapshots.Snapshot, but passes over damaged snapshots and those that accept calls damaged.
func SoundSnapshot(ctx context.Context, from Snapshots, mapID string, seq uint64, at int64, accept func(*Snapshot) error) (*Snapshot, error) {
	for {
		snapshot, err := from.Snapshot(ctx, mapID, seq, at)
		if snapshot != nil && accept != nil {
			err = accept(snapshot)
		}
		damage, damaged := errors.AsType[*Damage](err)
		if !damaged {
			return snapshot, err
		}
		if damage.Seq == 0 {
			return nil, nil
		}
		seq = min(seq, damage.Seq) - 1
	}
}
