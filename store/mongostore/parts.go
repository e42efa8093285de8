package mongostore

import (
	"context"
	"slices"

	"go.mongodb.org/mongo-driver/v2/bson"
	"go.mongodb.org/mongo-driver/v2/mongo"
	"go.mongodb.org/mongo-driver/v2/mongo/options"

	"github.com/mapweave/mapweave/store"
)

// Large data is stored in parts. Part 0 is in the record's row or the snapshot's
// head, which is written last. partBytes is far below MongoDB's 16 MB, because
// every commit that follows a part waits for it to reach the journal and the other members.
const partBytes = 1 << 20

func partsOf(data []byte) int { return max(1, (len(data)+partBytes-1)/partBytes) }

func partOf(data []byte, part int) []byte {
	return data[part*partBytes : min((part+1)*partBytes, len(data))]
}

// saveParts stores all but part 0 of the runs' records.
func (s *database) saveParts(ctx context.Context, runs []store.Run) error {
	for _, run := range runs {
		for _, record := range run.Records {
			for part := 1; part < partsOf(record.Data); part++ {
				key := bson.M{"mapid": run.Map, "seq": signed(record.Seq), "writer": int64(run.Writer), "part": part}
				_, err := s.parts.UpdateOne(ctx, key, bson.M{"$set": bson.M{"data": partOf(record.Data, part)}}, options.UpdateOne().SetUpsert(true))
				if err != nil {
					return err
				}
			}
		}
	}
	return nil
}

// joinParts adds the other parts to the first. It stops at one that is missing.
func joinParts(ctx context.Context, collection *mongo.Collection, key bson.M, data []byte, parts int64) ([]byte, error) {
	for part := int64(1); part < parts; part++ {
		key["part"] = part
		found, err := findOne(ctx, collection, key)
		if found == nil {
			return data, err
		}
		_, more, _ := found.Lookup("data").BinaryOK()
		data = append(slices.Grow(data, int(min(parts-part, 256))*partBytes), more...)
	}
	return data, nil
}
