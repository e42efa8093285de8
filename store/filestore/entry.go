package filestore

import (
	"cmp"
	"slices"

	"github.com/mapweave/mapweave/store"
)

// segmentBytes is the size from which a segment takes no more records. A scan reads whole segments.
const segmentBytes = 256 << 10

// entry is one map's part of the catalogue.
type entry struct {
	store.Extent
	segments  []segment      // in order; the first may begin at or below Start
	snapshots []snapshotFile // in order
	creators  *creators
	documents map[string]document
	node      string // which has the lease
}

// segment is a file of consecutive records.
type segment struct {
	file        fileNumber
	first, last uint64
	size        uint64
	writer      uint64 // of the last record; zero if unknown
}

func (s segment) change(mapID string) change {
	return numbered(setSegment, mapID, uint64(s.file), s.first, s.last, s.size, s.writer)
}

type snapshotFile struct {
	seq  uint64
	at   int64
	file fileNumber
}

func (s snapshotFile) change(mapID string) change {
	return numbered(setSnapshot, mapID, s.seq, uint64(s.at), uint64(s.file))
}

func extentChange(mapID string, extent store.Extent) change {
	return numbered(setExtent, mapID, extent.Deleted, extent.Start, extent.End)
}

func (e *entry) exists() bool {
	return e.End > e.Deleted || len(e.snapshots) > 0 || e.creators != nil || len(e.documents) > 0
}

func (e *entry) findSnapshot(seq uint64) (int, bool) {
	return slices.BinarySearchFunc(e.snapshots, seq, func(s snapshotFile, seq uint64) int { return cmp.Compare(s.seq, seq) })
}

// segmentAfter returns the segment with the first kept record after a position.
func (e *entry) segmentAfter(seq uint64) (segment, bool) {
	if seq >= e.End || e.Start == e.End {
		return segment{}, false
	}
	i, _ := slices.BinarySearchFunc(e.segments, seq+1, func(s segment, seq uint64) int { return cmp.Compare(s.last, seq) })
	return e.segments[i], true
}

func (e *entry) apply(c change) (unused []fileNumber) {
	switch n := c.numbers; c.kind {
	case setDocument, dropDocument:
		if old := e.documents[c.key]; old.file != 0 {
			unused = append(unused, old.file)
		}
		if e.documents == nil {
			e.documents = map[string]document{}
		}
		if e.documents[c.key] = (document{clone(c.data), fileNumber(n[0])}); c.kind == dropDocument {
			delete(e.documents, c.key)
		}
	case setLease:
		e.node = c.key
	case makeGrant:
		e.creators = e.creators.with(store.Grant{Kind: store.GrantKind(n[0]), User: c.key})
	case dropCreators:
		e.creators = nil
	case setExtent:
		return e.setExtent(store.Extent{Deleted: n[0], Start: n[1], End: n[2]})
	case setSegment:
		s := segment{file: fileNumber(n[0]), first: n[1], last: n[2], size: n[3], writer: n[4]}
		if last := len(e.segments) - 1; last >= 0 && e.segments[last].file == s.file {
			e.segments = e.segments[:last]
		}
		e.segments, e.End = append(e.segments, s), s.last
	case setSnapshot:
		i, _ := e.findSnapshot(n[0])
		e.snapshots = slices.Insert(e.snapshots, i, snapshotFile{seq: n[0], at: int64(n[1]), file: fileNumber(n[2])})
	case dropSnapshot:
		if i, found := e.findSnapshot(n[0]); found {
			unused = append(unused, e.snapshots[i].file)
			e.snapshots = slices.Delete(e.snapshots, i, i+1)
		}
	default:
	}
	return unused
}

func (e *entry) setExtent(extent store.Extent) (unused []fileNumber) {
	e.Extent = extent
	e.segments = slices.DeleteFunc(e.segments, func(s segment) bool {
		outside := min(s.last, e.End) <= e.Start || s.first > e.End
		if outside {
			unused = append(unused, s.file)
		}
		return outside
	})
	if last := len(e.segments) - 1; last >= 0 && e.segments[last].last > e.End {
		// Its file has other records for the next positions, so it counts as full.
		s := &e.segments[last]
		s.last, s.size, s.writer = e.End, max(s.size, segmentBytes), 0
	}
	return unused
}

func (e *entry) appendChanges(changes []change, mapID string) []change {
	changes = append(changes, extentChange(mapID, e.Extent))
	for _, s := range e.segments {
		changes = append(changes, s.change(mapID))
	}
	for _, s := range e.snapshots {
		changes = append(changes, s.change(mapID))
	}
	for key, d := range e.documents {
		changes = append(changes, d.change(mapID, key))
	}
	if e.creators != nil {
		changes = append(changes, listChanges(mapID, e.creators.list())...)
	}
	if e.node != "" {
		changes = append(changes, change{kind: setLease, mapID: mapID, key: e.node})
	}
	return changes
}
