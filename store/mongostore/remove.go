package mongostore

import (
	"context"
	"errors"
	"math"
	"math/rand/v2"
	"slices"
	"time"

	"go.mongodb.org/mongo-driver/v2/bson"
	"go.mongodb.org/mongo-driver/v2/mongo"
	"go.mongodb.org/mongo-driver/v2/mongo/options"

	"github.com/mapweave/mapweave/store"
)

const asideCollection = "mapweave_damaged"

// Prune implements store.Log. Pinned rows stay, to fence a writer that was paused between
// its look at the log and its insert. A row whose grant is unfinished stays until the next time.
func (s *database) Prune(ctx context.Context, mapID string, upTo uint64, keep ...uint64) (int, error) {
	head, err := s.findHead(ctx, mapID, upTo, math.MaxInt64, options.FindOne().SetProjection(onlySeq))
	if err != nil {
		return 0, err
	}
	was, err := s.storedExtent(ctx, mapID)
	start := was.Start
	if err == nil && number(head, "seq") > start {
		var kept *store.Snapshot
		if kept, err = store.SoundSnapshot(ctx, s, mapID, upTo, math.MaxInt64, nil); kept != nil && kept.Seq > start {
			start, err = kept.Seq, s.changeExtent(ctx, mapID, "$max", bson.M{"start": signed(kept.Seq)})
		}
	}
	if err != nil {
		return 0, err
	}
	upToStart := bson.M{"$lte": signed(start)}
	return int(start - was.Start), deleteAll(ctx, append(s.snapshotsAt(mapID, bson.M{"$lt": signed(start), "$nin": positions(keep)}),
		selection{s.log, bson.M{"mapid": mapID, "seq": upToStart, "pinned": bson.M{"$ne": true}, "pending": bson.M{"$exists": false}}},
		selection{s.parts, bson.M{"mapid": mapID, "seq": upToStart}})...)
}

func positions(all []uint64) bson.A {
	list := bson.A{}
	for _, seq := range all {
		list = append(list, signed(seq))
	}
	return list
}

func (s *database) recordsAt(mapID string, seq bson.M) []selection {
	return []selection{{s.log, bson.M{"mapid": mapID, "seq": seq}}, {s.parts, bson.M{"mapid": mapID, "seq": seq}}}
}

// DeleteMap implements store.Store. It hides the history, fences the writer with an empty row, and then deletes.
func (s *database) DeleteMap(ctx context.Context, mapID string) error {
	var seq uint64
	for seq == 0 {
		extent, err := s.Extent(ctx, mapID)
		if err != nil {
			return err
		}
		seq = extent.End + 1
		if err := s.changeExtent(ctx, mapID, "$max", bson.M{"deleted": signed(seq), "start": signed(seq)}); err != nil {
			return err
		}
		last := store.Record{Seq: seq, At: time.Now().UnixMilli(), Pinned: true}
		if _, err := s.insertSome(ctx, []store.Run{{Map: mapID, Writer: rand.Uint64(), Records: []store.Record{last}}}); mongo.IsDuplicateKeyError(err) {
			seq = 0 // the writer was quicker
		} else if err != nil {
			return err
		}
	}
	earlier := bson.M{"$lt": signed(seq)}
	return deleteAll(ctx, slices.Concat(s.snapshotsAt(mapID, earlier), s.recordsAt(mapID, earlier), []selection{
		{s.documents, bson.M{"mapid": mapID}}, {s.creators, bson.M{"map_id": anyFormOf(mapID)}}, {s.leases, bson.M{"_id": mapID}},
	})...)
}

// SetAside implements store.Store. It moves the documents to a collection of their own.
func (s *database) SetAside(ctx context.Context, mapID string, start, end uint64, snapshots []uint64) (string, error) {
	was, err := s.Extent(ctx, mapID)
	if err != nil {
		return "", err
	}
	sound, err := s.Documents(ctx, mapID, "")
	if err != nil && !errors.Is(err, store.ErrDamaged) {
		return "", err
	}
	var doomed []selection
	if keys := (bson.A{}); err != nil {
		for _, d := range sound {
			keys = append(keys, d.Key)
		}
		doomed = append(doomed, selection{s.documents, bson.M{"mapid": mapID, "key": bson.M{"$nin": keys, "$not": withPrefix(store.CachePrefix)}}})
	}
	doomed = slices.Concat(doomed, s.snapshotsAt(mapID, bson.M{"$in": positions(snapshots)}),
		s.recordsAt(mapID, bson.M{"$gt": signed(was.Start), "$lte": signed(start)}))
	if start = max(start, was.Start); end < was.End {
		// Positions will be used again, and grants there are new ones.
		if _, err := s.creators.UpdateMany(ctx, bson.M{"map_id": anyFormOf(mapID)}, bson.M{"$unset": bson.M{"granted": ""}}); err != nil {
			return "", err
		}
		start = min(start, end)
		doomed = slices.Concat(s.snapshotsAt(mapID, bson.M{"$gt": signed(end)}), doomed, s.recordsAt(mapID, bson.M{"$gt": signed(end)}))
	}
	for _, part := range doomed {
		merge := bson.M{"$merge": bson.M{"into": asideCollection, "whenMatched": "replace"}}
		cursor, err := part.collection.Aggregate(ctx, bson.A{bson.M{"$match": part.filter}, bson.M{"$set": bson.M{"from": part.collection.Name()}}, merge})
		if err != nil {
			return "", err
		}
		_ = cursor.Close(ctx)
	}
	if err := s.changeExtent(ctx, mapID, "$set", bson.M{"start": signed(start)}); err != nil {
		return "", err
	}
	return "the collection " + asideCollection, deleteAll(ctx, doomed...)
}
