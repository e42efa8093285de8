package history

import (
	"context"
	"errors"
	"fmt"
	"hash/crc32"
	"slices"

	"github.com/klauspost/compress/s2"

	"github.com/mapweave/mapweave/store"
)

// prefix holds the format's version. The documents can be made again from the log, so a new format needs no migration.
const prefix = store.CachePrefix + "history/1/"

// errStale means that a stretch's documents are not those that its summary names, as when two nodes have saved it at once.
var errStale = errors.New("the history's index is being rewritten; try again")

// shelf keeps one map's stretches in the store.
type shelf struct {
	store store.Store
	mapID string
}

func summaryKey(from uint64) string { return fmt.Sprintf("%sstretch/%020d", prefix, from) }

func pieceKey(kind string, from uint64, piece uint32) string {
	return fmt.Sprintf("%s%s/%d/%d", prefix, kind, from, piece)
}

// summaries returns the saved stretches, oldest first.
func (h shelf) summaries(ctx context.Context) ([]*stretch, error) {
	documents, err := h.store.Documents(ctx, h.mapID, prefix+"stretch/")
	if damage, ok := errors.AsType[*store.Damage](err); ok && damage.Part == store.PartDocument {
		if err = h.store.DeleteDocument(ctx, h.mapID, damage.Key); err == nil {
			documents, err = h.store.Documents(ctx, h.mapID, prefix+"stretch/")
		}
	}
	var stretches []*stretch
	for _, document := range documents {
		s := new(stretch)
		if _, unreadable := readFrame(document.Value, &s.summary); unreadable == nil && len(s.Words) > 0 {
			stretches = append(stretches, s)
		}
	}
	return stretches, err
}

// save writes the summary last, and returns the stretch without its contents.
func (h shelf) save(ctx context.Context, s *stretch) (_ *stretch, err error) {
	saved := &stretch{summary: s.summary}
	if saved.Lines, err = h.write(ctx, "lines", s.From, s.lines.encode()); err != nil {
		return nil, err
	}
	if saved.Steps, err = h.write(ctx, "steps", s.From, s.steps.encode()); err != nil {
		return nil, err
	}
	return saved, h.store.PutDocument(ctx, h.mapID, summaryKey(s.From), saved.AppendFrame(nil))
}

// drop deletes the summary last, so that a failure leaves nothing that cannot be found again.
func (h shelf) drop(ctx context.Context, s *stretch) error {
	for kind, b := range map[string]blob{"lines": s.Lines, "steps": s.Steps} {
		for piece := range b.Pieces {
			if err := h.store.DeleteDocument(ctx, h.mapID, pieceKey(kind, s.From, piece)); err != nil {
				return err
			}
		}
	}
	return h.store.DeleteDocument(ctx, h.mapID, summaryKey(s.From))
}

func (h shelf) linesOf(ctx context.Context, s *stretch) (*lines, error) {
	if s.lines != nil {
		return s.lines, nil
	}
	read := &lines{}
	return read, h.read(ctx, "lines", s, s.Lines, read.decode)
}

func (h shelf) stepsOf(ctx context.Context, s *stretch) (steps, error) {
	if s.lines != nil {
		return s.steps, nil
	}
	read := steps{}
	return read, h.read(ctx, "steps", s, s.Steps, read.decode)
}

func (h shelf) write(ctx context.Context, kind string, from uint64, plain []byte) (b blob, _ error) {
	data := s2.EncodeBetter(nil, plain)
	b.Sum = crc32.ChecksumIEEE(data)
	for piece := range slices.Chunk(data, store.MaxDocumentValue) {
		if err := h.store.PutDocument(ctx, h.mapID, pieceKey(kind, from, b.Pieces), piece); err != nil {
			return b, err
		}
		b.Pieces++
	}
	return b, nil
}

func (h shelf) read(ctx context.Context, kind string, s *stretch, b blob, decode func([]byte) error) error {
	var data []byte
	for n := range b.Pieces {
		piece, err := h.store.Document(ctx, h.mapID, pieceKey(kind, s.From, n))
		if err != nil && !errors.Is(err, store.ErrDamaged) {
			return err
		}
		data = append(data, piece...)
	}
	if crc32.ChecksumIEEE(data) == b.Sum {
		if plain, err := s2.Decode(nil, data); err == nil && decode(plain) == nil {
			return nil
		}
	}
	s.stale.Store(true)
	return errStale
}
