// Package historytest writes long histories to a store for tests, and compares them.
package historytest

import (
	"context"
	"crypto/sha256"
	"encoding/binary"
	"fmt"
	"hash"
	"math/rand/v2"
	"strings"

	"github.com/mapweave/mapweave/internal/inspect"
	"github.com/mapweave/mapweave/internal/state"
	"github.com/mapweave/mapweave/protocol"
	"github.com/mapweave/mapweave/store"
)

// Shape says what history to write. The same shape gives the same history.
type Shape struct {
	Map           string
	Edits         int
	Objects       int // which the first edits create, and the others move
	AssetBytes    int
	SnapshotEvery int
	After         func(*state.State) // if set, sees every moment
}

// Write fills a new map, whose admin is ann.
func Write(ctx context.Context, to store.Store, shape Shape) error {
	random := rand.New(rand.NewChaCha8(sha256.Sum256([]byte(shape.Map))))
	filler, s := store.NewFiller(ctx, to, shape.Map), state.New()
	for i := range shape.Edits {
		at := 1_700_000_000_000 + 17*int64(i)
		head := fmt.Sprint("user", random.IntN(4), ";", at)
		place := fmt.Sprintf("%.3f/0/%.3f;0/%d/0;1/1/1", 100*random.Float32(), 100*random.Float32(), random.IntN(360))
		line := fmt.Sprintf("AssetMove$%s;%d;%s", head, random.IntN(shape.Objects), place)
		if i < shape.Objects {
			line = fmt.Sprintf("AssetCreate$%s;a%s;%d;%s;prop;True;True", head, strings.Repeat("x", shape.AssetBytes), i, place)
		}
		command, err := protocol.ParseText(line)
		if err != nil {
			return err
		}
		event := &state.Event{Command: command}
		s.Append([]*state.Event{event}, at)
		if err = filler.Record(event.Record()); err == nil && (i+1)%shape.SnapshotEvery == 0 {
			err = filler.Snapshot(s.Capture()())
		}
		if err != nil {
			return err
		}
		if shape.After != nil {
			shape.After(s)
		}
	}
	if err := filler.Flush(); err != nil {
		return err
	}
	return filler.Creators(store.Creators{Admin: "ann", Users: []string{"ann", "of " + shape.Map}})
}

// Digest describes a map's rights and documents, and every record and snapshot
// up to a position. Two maps with one digest are equal at every moment up to there.
func Digest(ctx context.Context, from store.Store, mapID string, until uint64) (string, error) {
	extent, err := from.Extent(ctx, mapID)
	if err != nil {
		return "", err
	}
	extent.End = min(extent.End, until)
	sum := digest{sha256.New()}
	found, err := inspect.Walk(ctx, from, mapID, extent, sum)
	if err != nil {
		return "", err
	}
	lists, err := from.Creators(ctx, []string{mapID})
	if err != nil {
		return "", err
	}
	documents, err := from.Documents(ctx, mapID, "")
	return fmt.Sprintf("%d to %d, %d snapshots, %x, %v, %q, %q", extent.Start, extent.End, found.Snapshots, sum.Sum(nil), found.Damage, lists, documents), err
}

type digest struct{ hash.Hash }

func (d digest) add(seq uint64, at int64, data []byte) error {
	_, _ = d.Write(binary.AppendVarint(binary.AppendVarint(binary.AppendUvarint(nil, seq), at), int64(len(data))))
	_, err := d.Write(data)
	return err
}

func (d digest) Record(r store.Record) error     { return d.add(r.Seq, r.At, r.Data) }
func (d digest) Snapshot(s store.Snapshot) error { return d.add(s.Seq, s.At, s.Data) }
