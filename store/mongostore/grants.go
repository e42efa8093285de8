package mongostore

import (
	"context"

	"go.mongodb.org/mongo-driver/v2/bson"
	"go.mongodb.org/mongo-driver/v2/mongo"
	"go.mongodb.org/mongo-driver/v2/mongo/options"

	"github.com/mapweave/mapweave/store"
)

// A grant spans two collections, without a transaction. Its record is stored
// with a pending mark, then the list is changed, then the mark is cleared.
// Whoever finds a mark finishes the job. The list notes the last grant that it
// took, so two who found the same mark cannot make the change twice.

type pendingGrant struct {
	ID        bson.ObjectID `bson:"_id"`
	Map       string        `bson:"mapid"`
	Seq       int64
	Timestamp bson.DateTime
	Pending   store.Grant
}

func (s *Store) finishGrants(ctx context.Context, mapIDs ...string) error {
	if len(mapIDs) == 0 {
		return nil
	}
	grants, err := findAll[pendingGrant](ctx, s.log, bson.M{"mapid": bson.M{"$in": mapIDs}, "pending": isPending["pending"], "seq": isRecord["seq"]},
		options.Find().SetHint(pendingIndex).SetSort(ascending("seq")))
	if err != nil || len(grants) == 0 {
		return err
	}
	var records bson.A
	for _, grant := range grants {
		records = append(records, grant.ID)
	}
	if err := s.changeLists(ctx, grants); err != nil {
		return err
	}
	_, err = s.log.UpdateMany(ctx, bson.M{"_id": bson.M{"$in": records}}, bson.M{"$unset": bson.M{"pending": ""}})
	return err
}

func (s *Store) changeLists(ctx context.Context, grants []pendingGrant) error {
	var changes []mongo.WriteModel
	for _, grant := range grants {
		if grant.Pending.Kind != store.GrantRemove {
			changes = append(changes, grant.startList())
		}
		if grant.Pending.Kind != store.GrantClaim {
			changes = append(changes, grant.editList())
		}
	}
	_, err := s.creators.BulkWrite(ctx, changes)
	if mongo.IsDuplicateKeyError(err) { // another node started the same list at the same moment
		_, err = s.creators.BulkWrite(ctx, changes)
	}
	return err
}

// order sorts a map's grants. The time comes first so that grants still work
// after someone has dropped the log and kept the lists.
func (g pendingGrant) order() bson.D {
	return bson.D{{Key: "timestamp", Value: g.Timestamp}, {Key: "seq", Value: g.Seq}}
}

// startList makes a list unless there is one. It takes the record's _id, since
// nothing else in creators is unique.
func (g pendingGrant) startList() mongo.WriteModel {
	admin := ""
	if g.Pending.Kind == store.GrantClaim {
		admin = g.Pending.User
	}
	return mongo.NewUpdateOneModel().SetUpsert(true).SetFilter(bson.M{"map_id": anyFormOf(g.Map)}).SetUpdate(bson.M{"$setOnInsert": bson.M{
		"_id": g.ID, "map_id": store.MapIDValue(g.Map), "admin_id": admin, "creator_list": bson.A{g.Pending.User}, "granted": g.order(),
	}})
}

// editList is a pipeline because $addToSet and $pull fail on a null list.
func (g pendingGrant) editList() mongo.WriteModel {
	user := literal(g.Pending.User)
	list := bson.M{"$cond": bson.A{bson.M{"$isArray": "$creator_list"}, "$creator_list", bson.A{}}}
	edited := bson.M{"$filter": bson.M{"input": list, "cond": bson.M{"$ne": bson.A{"$$this", user}}}}
	if g.Pending.Kind == store.GrantAdd {
		edited = bson.M{"$cond": bson.A{bson.M{"$in": bson.A{user, list}}, list, bson.M{"$concatArrays": bson.A{list, bson.A{user}}}}}
	}
	return mongo.NewUpdateManyModel().
		SetFilter(bson.M{"map_id": anyFormOf(g.Map), "granted": bson.M{"$not": bson.M{"$gte": g.order()}}}).
		SetUpdate(bson.A{bson.M{"$set": bson.M{"creator_list": edited, "granted": literal(g.order())}}})
}
