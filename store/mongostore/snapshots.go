package mongostore

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"go.mongodb.org/mongo-driver/v2/bson"
	"go.mongodb.org/mongo-driver/v2/mongo"
	"go.mongodb.org/mongo-driver/v2/mongo/options"

	"github.com/mapweave/mapweave/store"
)

// partBytes is far below MongoDB's 16 MB, because every commit that follows a
// part waits for it to reach the journal and the other members.
const partBytes = 1 << 20

// snapshotPart is one document of a snapshot. Part 0, the head, is written last.
type snapshotPart struct {
	Part      int
	Map       string `bson:"mapid"`
	Seq       int64
	Timestamp bson.DateTime
	Upload    bson.ObjectID // tells two saves of one Seq apart
	Parts     int
	Data      []byte
}

// SaveSnapshot implements store.Snapshots.
func (s *Store) SaveSnapshot(ctx context.Context, mapID string, snapshot store.Snapshot) error {
	part := snapshotPart{
		Map: mapID, Seq: signed(snapshot.Seq), Timestamp: bson.DateTime(snapshot.At),
		Upload: bson.NewObjectID(), Parts: max(1, (len(snapshot.Data)+partBytes-1)/partBytes),
	}
	for part.Part = part.Parts - 1; part.Part >= 0; part.Part-- {
		start := part.Part * partBytes
		part.Data = snapshot.Data[start:min(start+partBytes, len(snapshot.Data))]
		if _, err := s.snapshots.InsertOne(ctx, part); err != nil {
			return err
		}
	}
	return nil
}

// Snapshot implements store.Snapshots.
func (s *Store) Snapshot(ctx context.Context, mapID string, seq uint64, at int64) (*store.Snapshot, error) {
	var tried *snapshotPart
	for {
		head, err := s.findHead(ctx, mapID, seq, at, options.FindOne())
		if err != nil || head == nil {
			return nil, err
		}
		if tried != nil && head.Upload == tried.Upload {
			return nil, fmt.Errorf("snapshot %d of map %q is damaged: a part is missing", head.Seq, mapID)
		}
		data, whole, err := s.joinParts(ctx, head)
		if err != nil {
			return nil, err
		}
		if whole {
			return &store.Snapshot{Seq: uint64(head.Seq), At: int64(head.Timestamp), Data: data}, nil
		}
		tried = head // pruned while it was being read, unless it turns up again
	}
}

func (s *Store) findHead(ctx context.Context, mapID string, seq uint64, at int64, opts *options.FindOneOptionsBuilder) (head *snapshotPart, err error) {
	filter := bson.M{"part": 0, "mapid": mapID, "seq": bson.M{"$lte": signed(seq)}, "timestamp": bson.M{"$lte": bson.DateTime(at)}}
	err = s.snapshots.FindOne(ctx, filter, opts.SetSort(bson.M{"seq": -1})).Decode(&head)
	if errors.Is(err, mongo.ErrNoDocuments) {
		return nil, nil
	}
	return head, err
}

func (s *Store) joinParts(ctx context.Context, head *snapshotPart) (data []byte, whole bool, err error) {
	data = head.Data
	for number := 1; number < head.Parts; number++ {
		var part snapshotPart
		err := s.snapshots.FindOne(ctx, bson.M{"part": number, "mapid": head.Map, "seq": head.Seq, "upload": head.Upload}).Decode(&part)
		if errors.Is(err, mongo.ErrNoDocuments) {
			return nil, false, nil
		}
		if err != nil {
			return nil, false, err
		}
		data = append(slices.Grow(data, min(head.Parts-number, 256)*partBytes), part.Data...)
	}
	return data, true, nil
}
