package inspect

import (
	"context"
	"errors"
	"fmt"
	"math"
	"strings"

	"github.com/mapweave/mapweave/store"
)

// Report is what Verify or Repair found.
type Report struct {
	Maps      int       `json:"maps"`
	Records   uint64    `json:"records"`
	Snapshots int       `json:"snapshots"`
	Mended    []string  `json:"mended"` // files that the embedded store wrote anew from their second copy
	Damaged   []Damaged `json:"damaged"`
}

// Damaged is a map, or with no id the server's documents, and what a repair costs.
type Damaged struct {
	Map    string   `json:"map"`
	Damage []string `json:"damage"`

	LastGood    uint64 `json:"lastGood"`    // the position that the map goes back to
	LastGoodAt  int64  `json:"lastGoodAt"`  // zero if nothing is left
	LostNewest  uint64 `json:"lostNewest"`  // records after LastGood
	LostHistory uint64 `json:"lostHistory"` // the oldest records, which the scene does not need
	KeptIn      string `json:"keptIn"`      // where a repair has put them

	start     uint64
	snapshots []uint64
}

// Verify reads one map, or with no id everything. It changes nothing.
func Verify(ctx context.Context, s store.Store, mapID string) (Report, error) {
	report := Report{Mended: []string{}, Damaged: []Damaged{}}
	if embedded, ok := s.(interface{ Mended() []string }); ok {
		report.Mended = append(report.Mended, embedded.Mended()...)
	}
	ids, err := s.Maps(ctx)
	for _, id := range append([]string{""}, ids...) {
		if err == nil && (mapID == "" || id == mapID) {
			err = report.add(ctx, s, id)
		}
	}
	if err == nil && mapID != "" && report.Maps == 0 {
		err = fmt.Errorf("%w: %q", ErrNoMap, mapID)
	}
	return report, err
}

// ErrNoMap means that the store does not have the map to verify.
var ErrNoMap = errors.New("there is no such map")

func (r *Report) add(ctx context.Context, s store.Store, mapID string) error {
	var extent store.Extent
	var found Findings
	for err := ErrChanged; err != nil; {
		if !errors.Is(err, ErrChanged) {
			return err
		}
		if extent, err = s.Extent(ctx, mapID); err == nil {
			found, err = Walk(ctx, s, mapID, extent, ignore{})
		}
	}
	if mapID != "" {
		r.Maps++
	}
	r.Records, r.Snapshots = r.Records+found.Records, r.Snapshots+found.Snapshots

	damaged := Damaged{
		Map: mapID, LastGood: found.Last.Seq, LastGoodAt: found.Last.At, LostNewest: extent.End - found.Last.Seq,
		LostHistory: max(found.Whole.Seq, extent.Start) - extent.Start, start: found.Whole.Seq,
	}
	for _, damage := range found.Damage {
		if damaged.Damage = append(damaged.Damage, damage.Error()); damage.Part == store.PartSnapshot {
			damaged.snapshots = append(damaged.snapshots, damage.Seq)
		}
	}
	if _, err := s.Documents(ctx, mapID, ""); errors.Is(err, store.ErrDamaged) {
		damaged.Damage = append(damaged.Damage, strings.Split(err.Error(), "\n")...)
	} else if err != nil {
		return err
	}
	if len(damaged.Damage) > 0 {
		r.Damaged = append(r.Damaged, damaged)
	}
	return nil
}

type ignore struct{}

func (ignore) Record(store.Record) error     { return nil }
func (ignore) Snapshot(store.Snapshot) error { return nil }

// Repair is Verify, and then brings each damaged map back to its last good moment. What that costs is set aside, not deleted.
func Repair(ctx context.Context, s store.Store, mapID string) (Report, error) {
	report, err := Verify(ctx, s, mapID)
	for i := 0; i < len(report.Damaged) && err == nil; i++ {
		d := &report.Damaged[i]
		end := d.LastGood
		if d.LostNewest == 0 {
			end = math.MaxUint64 // it may be open, and have grown
		}
		d.KeptIn, err = s.SetAside(ctx, d.Map, d.start, end, d.snapshots)
	}
	return report, err
}
