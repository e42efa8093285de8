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

// grantsAtOnce lets a call that runs out of time leave less for its retry.
const grantsAtOnce = 500

func (s *database) finishGrants(ctx context.Context, mapIDs ...string) error {
	for more := len(mapIDs) > 0; more; {
		grants, err := findAll[pendingGrant](ctx, s.log, bson.M{"$and": bson.A{bson.M{"mapid": bson.M{"$in": mapIDs}}, isPending, isRecord}},
			options.Find().SetHint(pendingIndex).SetSort(ascending("seq")).SetLimit(grantsAtOnce))
		if err != nil || len(grants) == 0 {
			return err
		}
		if err := s.changeLists(ctx, grants); err != nil {
			return err
		}
		var records bson.A
		for _, grant := range grants {
			records = append(records, grant.ID)
		}
		if _, err := s.log.UpdateMany(ctx, bson.M{"_id": bson.M{"$in": records}}, bson.M{"$unset": bson.M{"pending": ""}}); err != nil {
			return err
		}
		more = len(grants) == grantsAtOnce
	}
	return nil
}

// changeLists makes two writes for a map, however many grants it has: they pile
// up in an outage, and a replica set that has just recovered takes writes slowly.
func (s *database) changeLists(ctx context.Context, grants []pendingGrant) error {
	var changes []mongo.WriteModel
	started, edits := map[string]bool{}, map[string][]pendingGrant{}
	latest := map[string]bson.DateTime{}
	for _, grant := range grants {
		grant.Timestamp = max(grant.Timestamp, latest[grant.Map])
		latest[grant.Map] = grant.Timestamp
		if grant.Pending.Kind != store.GrantRemove && !started[grant.Map] {
			started[grant.Map] = true
			changes = append(changes, grant.startList())
		}
		if grant.Pending.Kind != store.GrantClaim {
			edits[grant.Map] = append(edits[grant.Map], grant)
		}
	}
	for _, ofMap := range edits {
		changes = append(changes, editList(ofMap))
	}
	_, err := s.creators.BulkWrite(ctx, changes)
	if mongo.IsDuplicateKeyError(err) { // another node started the same list at the same moment
		_, err = s.creators.BulkWrite(ctx, changes)
	}
	return err
}

// order is what a list notes: it has taken every grant that is later neither in position nor in time.
// Time alone would fail when a clock is put back, and position alone when the log is dropped and the lists kept.
func (g pendingGrant) order() bson.D {
	return bson.D{{Key: "timestamp", Value: g.Timestamp}, {Key: "seq", Value: g.Seq}}
}

// startList makes a list unless there is one. It takes the record's _id, since
// nothing else in creators is unique.
func (g pendingGrant) startList() mongo.WriteModel {
	admin, users := g.Pending.User, bson.A{g.Pending.User}
	if g.Pending.Kind == store.GrantAdd {
		admin = ""
	}
	if g.Pending.Kind == store.GrantAdmin {
		users = bson.A{}
	}
	return mongo.NewUpdateOneModel().SetUpsert(true).SetFilter(bson.M{"map_id": anyFormOf(g.Map)}).SetUpdate(bson.M{"$setOnInsert": bson.M{
		"_id": g.ID, "map_id": store.MapIDValue(g.Map), "admin_id": admin, "creator_list": users, "granted": g.order(),
	}})
}

// editList folds into a map's list those of its grants that the list has not taken yet.
func editList(grants []pendingGrant) mongo.WriteModel {
	var edits bson.A
	last := grants[len(grants)-1]
	for _, g := range grants {
		edits = append(edits, bson.M{"order": g.order(), "user": g.Pending.User, "kind": int32(g.Pending.Kind)})
	}
	withUser := bson.M{"$cond": bson.A{
		bson.M{"$in": bson.A{"$$this.user", "$$value"}}, "$$value", bson.M{"$concatArrays": bson.A{"$$value", bson.A{"$$this.user"}}},
	}}
	withoutUser := bson.M{"$filter": bson.M{"input": "$$value", "as": "user", "cond": bson.M{"$ne": bson.A{"$$user", "$$this.user"}}}}
	ifKind := func(kind store.GrantKind, then, otherwise any) bson.M {
		return bson.M{"$cond": bson.A{bson.M{"$eq": bson.A{"$$this.kind", int32(kind)}}, then, otherwise}}
	}
	fold := func(initial, step any) bson.M {
		untaken := bson.M{"$filter": bson.M{"input": literal(edits), "cond": bson.M{"$or": bson.A{
			bson.M{"$gt": bson.A{"$$this.order.seq", "$granted.seq"}}, bson.M{"$gt": bson.A{"$$this.order.timestamp", "$granted.timestamp"}},
		}}}}
		return bson.M{"$reduce": bson.M{"input": untaken, "initialValue": initial, "in": step}}
	}
	users := fold(bson.M{"$cond": bson.A{bson.M{"$isArray": "$creator_list"}, "$creator_list", bson.A{}}},
		ifKind(store.GrantAdd, withUser, ifKind(store.GrantRemove, withoutUser, "$$value")))
	admin := fold("$admin_id", ifKind(store.GrantAdmin, "$$this.user", "$$value"))
	taken := bson.M{"granted.seq": bson.M{"$gte": last.Seq}, "granted.timestamp": bson.M{"$gte": last.Timestamp}}
	granted := bson.M{"timestamp": bson.M{"$max": bson.A{"$granted.timestamp", last.Timestamp}}, "seq": literal(last.Seq)}
	return mongo.NewUpdateManyModel().
		SetFilter(bson.M{"map_id": anyFormOf(last.Map), "$nor": bson.A{taken}}).
		SetUpdate(bson.A{bson.M{"$set": bson.M{"creator_list": users, "admin_id": admin, "granted": granted}}})
}
