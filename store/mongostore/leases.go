package mongostore

import (
	"context"

	"go.mongodb.org/mongo-driver/v2/bson"
	"go.mongodb.org/mongo-driver/v2/mongo/options"

	"github.com/mapweave/mapweave/store"
)

// A lease names its node and has no time of its own, so one heartbeat renews all of a node's maps.
type lease struct {
	Map  string `bson:"_id"`
	Node string
	Turn bson.ObjectID // changes whenever a Claim succeeds
}

var isAlive = bson.M{"$gt": bson.A{"$until", "$$NOW"}}

// Heartbeat implements store.Leases.
func (s *Store) Heartbeat(ctx context.Context, node string) ([]string, error) {
	renew := bson.A{bson.M{"$set": bson.M{"until": bson.M{"$add": bson.A{"$$NOW", store.LeaseTTL.Milliseconds()}}}}}
	if _, err := s.nodes.UpdateByID(ctx, node, renew, options.UpdateOne().SetUpsert(true)); err != nil {
		return nil, err
	}
	alive, err := findAll[struct {
		Name string `bson:"_id"`
	}](ctx, s.nodes, bson.M{"$expr": isAlive}, options.Find().SetSort(ascending("_id")))
	names := make([]string, len(alive))
	for i, node := range alive {
		names[i] = node.Name
	}
	return names, err
}

// Retire implements store.Leases.
func (s *Store) Retire(ctx context.Context, node string) error {
	_, err := s.nodes.DeleteOne(ctx, bson.M{"_id": node})
	return err
}

// Claim implements store.Leases.
func (s *Store) Claim(ctx context.Context, mapID, node string) (string, error) {
	for {
		turn := bson.NewObjectID()
		takeIfFreeOrOwn := bson.A{
			bson.M{"$set": bson.M{"node": bson.M{"$ifNull": bson.A{"$node", literal(node)}}}},
			bson.M{"$set": bson.M{"turn": bson.M{"$cond": bson.A{bson.M{"$eq": bson.A{"$node", literal(node)}}, turn, "$turn"}}}},
		}
		var held lease
		if err := s.leases.FindOneAndUpdate(ctx, bson.M{"_id": mapID}, takeIfFreeOrOwn, upsertAndReturn()).Decode(&held); err != nil {
			return "", err
		}
		if held.Node == node {
			return node, s.finishGrants(ctx, mapID)
		}
		alive, err := s.nodes.CountDocuments(ctx, bson.M{"_id": held.Node, "$expr": isAlive})
		if err != nil {
			return "", err
		}
		if alive > 0 {
			return held.Node, nil
		}
		// Only one of several rivals matches this turn. The next round tells which.
		if _, err := s.leases.ReplaceOne(ctx, held, lease{mapID, node, turn}); err != nil {
			return "", err
		}
	}
}

// Release implements store.Leases.
func (s *Store) Release(ctx context.Context, mapID, node string) error {
	_, err := s.leases.DeleteOne(ctx, bson.M{"_id": mapID, "node": node})
	return err
}

// Claimed implements store.Leases.
func (s *Store) Claimed(ctx context.Context) (map[string]string, error) {
	leases, err := findAll[lease](ctx, s.leases, bson.M{})
	owners := make(map[string]string, len(leases))
	for _, lease := range leases {
		owners[lease.Map] = lease.Node
	}
	return owners, err
}
