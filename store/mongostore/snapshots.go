package mongostore

import (
	"bytes"
	"context"
	"slices"

	"go.mongodb.org/mongo-driver/v2/bson"
	"go.mongodb.org/mongo-driver/v2/mongo/options"
	"go.mongodb.org/mongo-driver/v2/x/bsonx/bsoncore"

	"github.com/mapweave/mapweave/store"
)

// snapshotPart is one document of a snapshot. Part 0, the head, is written last.
type snapshotPart struct {
	Part      int
	Map       string `bson:"mapid"`
	Seq       int64
	Timestamp bson.DateTime
	Upload    bson.ObjectID // tells two saves of one Seq apart
	Parts     int
	Sum       int32 // of the whole snapshot
	Data      []byte
}

// SaveSnapshot implements store.Snapshots.
func (s *database) SaveSnapshot(ctx context.Context, mapID string, snapshot store.Snapshot) error {
	if err := s.writeSnapshot(ctx, mapID, snapshot); err != nil {
		return err
	}
	extent, err := s.Extent(ctx, mapID) // which notes a snapshot beyond the log
	if err != nil || extent.Deleted == 0 || snapshot.Seq > extent.Deleted {
		return err
	}
	return deleteAll(ctx, s.snapshotsAt(mapID, signed(snapshot.Seq))...)
}

func (s *database) writeSnapshot(ctx context.Context, mapID string, snapshot store.Snapshot) error {
	part := snapshotPart{
		Map: mapID, Seq: signed(snapshot.Seq), Timestamp: bson.DateTime(snapshot.At), Upload: bson.NewObjectID(),
		Parts: partsOf(snapshot.Data), Sum: checksum(mapID, snapshot.Seq, snapshot.At, snapshot.Data),
	}
	for part.Part = part.Parts - 1; part.Part >= 0; part.Part-- {
		part.Data = partOf(snapshot.Data, part.Part)
		if _, err := s.snapshots.InsertOne(ctx, part); err != nil {
			return err
		}
	}
	return nil
}

// snapshotsAt selects the heads first, so that deleting leaves no reader with a part missing.
func (s *database) snapshotsAt(mapID string, seq any) []selection {
	return []selection{
		{s.snapshots, bson.M{"part": 0, "mapid": mapID, "seq": seq}},
		{s.snapshots, bson.M{"part": bson.M{"$gt": 0}, "mapid": mapID, "seq": seq}},
	}
}

// Snapshot implements store.Snapshots.
func (s *database) Snapshot(ctx context.Context, mapID string, seq uint64, at int64) (*store.Snapshot, error) {
	var tried bsoncore.Document
	for {
		head, err := s.findHead(ctx, mapID, seq, at, options.FindOne())
		if head == nil {
			return nil, err
		}
		if bytes.Equal(head, tried) {
			return nil, &store.Damage{Map: mapID, Part: store.PartSnapshot, Seq: number(head, "seq"), Cause: store.BadChecksum}
		}
		snapshot, err := s.joinSnapshot(ctx, mapID, head)
		if err != nil {
			return nil, err
		}
		if hasSum(head, checksum(mapID, snapshot.Seq, snapshot.At, snapshot.Data)) {
			return &snapshot, nil
		}
		tried = head // pruned while it was being read, unless it turns up again
	}
}

func (s *database) findHead(ctx context.Context, mapID string, seq uint64, at int64, opts *options.FindOneOptionsBuilder) (bsoncore.Document, error) {
	filter := bson.M{"part": 0, "mapid": mapID, "seq": bson.M{"$lte": signed(seq)}, "timestamp": bson.M{"$lte": bson.DateTime(at)}}
	return findOne(ctx, s.snapshots, filter, opts.SetSort(bson.M{"seq": -1}))
}

func (s *database) joinSnapshot(ctx context.Context, mapID string, head bsoncore.Document) (snapshot store.Snapshot, err error) {
	snapshot.Seq = number(head, "seq")
	snapshot.At, _ = head.Lookup("timestamp").DateTimeOK()
	upload, _ := head.Lookup("upload").ObjectIDOK()
	_, first, _ := head.Lookup("data").BinaryOK()
	key := bson.M{"mapid": mapID, "seq": signed(snapshot.Seq), "upload": bson.ObjectID(upload)}
	snapshot.Data, err = joinParts(ctx, s.snapshots, key, bytes.Clone(first), int64(number(head, "parts")))
	return snapshot, err
}

// SnapshotPositions implements store.Snapshots.
func (s *database) SnapshotPositions(ctx context.Context, mapID string) (positions []uint64, err error) {
	heads, err := findAll[bson.Raw](ctx, s.snapshots, bson.M{"part": 0, "mapid": mapID, "seq": bson.M{"$gte": 0}},
		options.Find().SetSort(ascending("seq")).SetProjection(onlySeq))
	for _, head := range heads {
		positions = append(positions, number(bsoncore.Document(head), "seq"))
	}
	return slices.Compact(positions), err
}
