package scene

import "math"

// Mark is a point in a map's past, by log position or by time. The zero Mark is the beginning.
type Mark struct {
	Seq uint64
	At  int64
}

// Never is a mark that nothing comes after.
var Never = Mark{Seq: math.MaxUint64}

func (m Mark) precedes(s Stamp) bool { return s.Seq > m.Seq && s.At >= m.At }

// Baseline is what a player has already. Each kind of message is sent only if it came after its mark.
type Baseline struct {
	Changes Mark // objects that have not changed since are left out whole
	Creates Mark
	Deletes Mark
	Clear   Mark
	// Upserts says that the player's AssetCreate also updates an object, so no AssetMove need follow one.
	Upserts bool
}

// Since returns the baseline of a player who has everything up to the mark.
func Since(mark Mark) Baseline {
	return Baseline{Changes: mark, Creates: mark, Deletes: mark, Clear: mark}
}
