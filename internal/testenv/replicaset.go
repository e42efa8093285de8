package testenv

import (
	"context"
	"strings"
	"testing"
	"time"

	"go.mongodb.org/mongo-driver/v2/bson"
	"go.mongodb.org/mongo-driver/v2/mongo"
)

// ReplicaSet is three mongod processes that elect a primary quickly.
type ReplicaSet struct {
	Members []*Mongod
	URL     string

	t      testing.TB
	admins []*mongo.Database // a direct connection to each member
}

// StartReplicaSet returns once a write has reached all three members.
func StartReplicaSet(t testing.TB) *ReplicaSet {
	t.Helper()
	set := &ReplicaSet{t: t}
	var hosts []string
	var members bson.A
	for id := range 3 {
		member := StartMongod(t, "--replSet", "test", "--oplogSize", "128",
			"--setParameter", "shutdownTimeoutMillisForSignaledShutdown=100")
		set.Members = append(set.Members, member)
		set.admins = append(set.admins, MongoClient(t, member.URL+"/?directConnection=true").Database("admin"))
		hosts = append(hosts, member.Addr)
		members = append(members, bson.M{"_id": id, "host": member.Addr})
	}
	set.URL = "mongodb://" + strings.Join(hosts, ",") + "/?replicaSet=test"
	config := bson.M{"_id": "test", "members": members, "settings": bson.M{"electionTimeoutMillis": 2000, "heartbeatIntervalMillis": 250}}
	must(t, set.admins[0].RunCommand(t.Context(), bson.M{"replSetInitiate": config}).Err())

	probes := MongoClient(t, set.URL+"&w=3").Database("testenv").Collection("probes")
	ctx, cancel := context.WithTimeout(t.Context(), Patience)
	defer cancel()
	Eventually(t, "the replica set takes a write", func() bool {
		_, err := probes.InsertOne(ctx, bson.M{})
		return err == nil
	})
	// A new member has no vote at first, so until then there can be no failover.
	Eventually(t, "every member has a vote", func() bool {
		var status struct{ VotingMembersCount int }
		for _, admin := range set.admins {
			if admin.RunCommand(ctx, bson.M{"replSetGetStatus": 1}).Decode(&status) != nil || status.VotingMembersCount < 3 {
				return false
			}
		}
		return true
	})
	return set
}

// Primary waits until a member takes writes, and returns it.
func (s *ReplicaSet) Primary() (primary *Mongod) {
	s.t.Helper()
	Eventually(s.t, "the replica set has a primary", func() bool {
		for i, member := range s.Members {
			if member.Running() && isPrimary(s.admins[i]) {
				primary = member
				return true
			}
		}
		return false
	})
	return primary
}

func isPrimary(admin *mongo.Database) bool {
	ctx, cancel := context.WithTimeout(context.Background(), time.Second)
	defer cancel()
	var hello struct{ IsWritablePrimary bool }
	return admin.RunCommand(ctx, bson.M{"hello": 1}).Decode(&hello) == nil && hello.IsWritablePrimary
}
