package mongostore

import (
	"context"
	"errors"
	"maps"
	"math"
	"slices"

	"go.mongodb.org/mongo-driver/v2/bson"
	"go.mongodb.org/mongo-driver/v2/mongo/options"
	"go.mongodb.org/mongo-driver/v2/x/bsonx/bsoncore"

	"github.com/mapweave/mapweave/store"
)

var onlySeq = bson.M{"_id": 0, "seq": 1}

// Extent implements store.Log. It also finishes the saving of a snapshot that lies beyond the log.
func (s *database) Extent(ctx context.Context, mapID string) (store.Extent, error) {
	if err := s.catchUp(ctx); err != nil {
		return store.Extent{}, err
	}
	// The snapshot is read first: otherwise the log could grow up to it in between.
	head, err := s.findHead(ctx, mapID, math.MaxUint64, math.MaxInt64, options.FindOne().SetProjection(onlySeq))
	if err != nil {
		return store.Extent{}, err
	}
	newest := number(head, "seq")
	extent, err := s.logExtent(ctx, mapID)
	if err != nil || newest <= extent.End {
		return extent, err
	}
	snapshot, err := s.Snapshot(ctx, mapID, newest, math.MaxInt64)
	if errors.Is(err, store.ErrDamaged) {
		return extent, nil
	}
	if err = errors.Join(err, s.catchUp(ctx)); err == nil { // a new primary may have answered from an earlier time
		extent, err = s.logExtent(ctx, mapID)
	}
	if err != nil || snapshot == nil || snapshot.Seq <= extent.End {
		return extent, err
	}
	extent.Start, extent.End = snapshot.Seq, snapshot.Seq
	return extent, s.changeExtent(ctx, mapID, "$max", bson.M{"start": signed(extent.Start)})
}

func (s *database) logExtent(ctx context.Context, mapID string) (store.Extent, error) {
	last, err := findOne(ctx, s.log, bson.M{"mapid": mapID, "seq": bson.M{"$gt": 0}},
		options.FindOne().SetHint(recordsIndex).SetSort(bson.M{"seq": -1}).SetProjection(onlySeq))
	if err != nil {
		return store.Extent{}, err
	}
	extent, err := s.storedExtent(ctx, mapID)
	extent.End = max(extent.Start, number(last, "seq"))
	return extent, err
}

// storedExtent leaves out End, which only the log knows.
func (s *database) storedExtent(ctx context.Context, mapID string) (store.Extent, error) {
	found, err := findOne(ctx, s.extents, bson.M{"_id": mapID})
	return store.Extent{Deleted: number(found, "deleted"), Start: number(found, "start")}, err
}

func (s *database) changeExtent(ctx context.Context, mapID, operator string, fields bson.M) error {
	_, err := s.extents.UpdateByID(ctx, mapID, bson.M{operator: fields}, options.UpdateOne().SetUpsert(true))
	return err
}

// Maps implements store.Store.
func (s *database) Maps(ctx context.Context) ([]string, error) {
	ids := map[string]bool{}
	if err := s.collectLogs(ctx, ids); err != nil {
		return nil, err
	}
	deleted, err := findAll[bson.Raw](ctx, s.extents, bson.M{"deleted": bson.M{"$gt": 0}})
	if err != nil {
		return nil, err
	}
	for batch := range slices.Chunk(deleted, 500) {
		var later bson.A
		for _, extent := range batch {
			id := mapIDOf(extent.Lookup("_id"))
			later = append(later, bson.M{"mapid": id, "seq": bson.M{"$eq": signed(number(bsoncore.Document(extent), "deleted") + 1)}})
			if number(bsoncore.Document(extent), "start") == number(bsoncore.Document(extent), "deleted") {
				delete(ids, id)
			}
		}
		err = errors.Join(err, collectMapIDs(ctx, ids, s.log, "mapid", bson.M{"$or": later}))
	}
	err = errors.Join(err, s.collectSnapshots(ctx, ids),
		collectMapIDs(ctx, ids, s.creators, "map_id", bson.M{}), collectMapIDs(ctx, ids, s.documents, "mapid", bson.M{"mapid": anyMap}))
	if err != nil {
		return nil, err
	}
	return slices.Sorted(maps.Keys(ids)), nil
}

// startedMaps returns the maps that have or had a record or a snapshot.
func (s *database) startedMaps(ctx context.Context) (map[string]bool, error) {
	ids := map[string]bool{}
	return ids, errors.Join(s.collectLogs(ctx, ids), s.collectSnapshots(ctx, ids))
}

// collectLogs finds deleted maps too, by the record that the deletion left.
func (s *database) collectLogs(ctx context.Context, ids map[string]bool) error {
	return collectMapIDs(ctx, ids, s.log, "mapid", bson.M{"mapid": anyMap, "seq": bson.M{"$gt": 0}})
}

func (s *database) collectSnapshots(ctx context.Context, ids map[string]bool) error {
	return collectMapIDs(ctx, ids, s.snapshots, "mapid", bson.M{"part": 0, "mapid": anyMap})
}
