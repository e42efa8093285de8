// Replicaset forms a MongoDB replica set for scripts/cluster.sh, since mongod comes without a shell.
// It prints the set's URL once every member has taken a write.
package main

import (
	"context"
	"fmt"
	"log"
	"os"
	"strings"
	"time"

	"go.mongodb.org/mongo-driver/v2/bson"
	"go.mongodb.org/mongo-driver/v2/mongo"
	"go.mongodb.org/mongo-driver/v2/mongo/options"
)

func main() {
	if len(os.Args) < 3 {
		log.Fatal("usage: replicaset NAME HOST:PORT...")
	}
	name, hosts := os.Args[1], os.Args[2:]
	var members bson.A
	for id, host := range hosts {
		members = append(members, bson.M{"_id": id, "host": host})
	}
	set := bson.M{"_id": name, "members": members, "settings": bson.M{"electionTimeoutMillis": 2000}}
	if err := run("mongodb://"+hosts[0]+"/?directConnection=true", bson.D{{Key: "replSetInitiate", Value: set}}); err != nil {
		log.Fatal(err)
	}
	url := "mongodb://" + strings.Join(hosts, ",") + "/?replicaSet=" + name
	if err := run(url, bson.D{
		{Key: "appendOplogNote", Value: 1},
		{Key: "data", Value: bson.M{"formed": true}},
		{Key: "writeConcern", Value: bson.M{"w": len(hosts)}},
	}); err != nil {
		log.Fatal(err)
	}
	fmt.Println(url)
}

func run(url string, command bson.D) error {
	ctx, cancel := context.WithTimeout(context.Background(), time.Minute)
	defer cancel()
	client, err := mongo.Connect(options.Client().ApplyURI(url))
	if err != nil {
		return err
	}
	defer func() { _ = client.Disconnect(ctx) }()
	return client.Database("admin").RunCommand(ctx, command).Err()
}
