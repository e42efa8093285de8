package mongostore

import (
	"context"

	"go.mongodb.org/mongo-driver/v2/bson"
)

// A lease names its node and has no time of its own, so one heartbeat renews all of a node's maps.
type lease struct {
	Map  string `bson:"_id"`
	Node string
	Turn bson.ObjectID // changes whenever a Claim succeeds
}

// Claim implements store.Leases.
func (s *database) Claim(ctx context.Context, mapID, node string) (string, error) {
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
func (s *database) Release(ctx context.Context, mapID, node string) error {
	_, err := s.leases.DeleteOne(ctx, bson.M{"_id": mapID, "node": node})
	return err
}

// Claimed implements store.Leases.
func (s *database) Claimed(ctx context.Context) (map[string]string, error) {
	leases, err := findAll[lease](ctx, s.leases, bson.M{})
	owners := make(map[string]string, len(leases))
	for _, lease := range leases {
		owners[lease.Map] = lease.Node
	}
	return owners, err
}
