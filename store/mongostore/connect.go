package mongostore

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"time"

	"go.mongodb.org/mongo-driver/v2/bson"
	"go.mongodb.org/mongo-driver/v2/mongo"
	"go.mongodb.org/mongo-driver/v2/mongo/options"
	"go.mongodb.org/mongo-driver/v2/mongo/readconcern"
	"go.mongodb.org/mongo-driver/v2/mongo/readpref"
	"go.mongodb.org/mongo-driver/v2/mongo/writeconcern"
	"go.mongodb.org/mongo-driver/v2/x/mongo/driver/topology"
)

const (
	appName        = "mapweave"
	connectTimeout = 4 * time.Second
	// A refusal ends the start after one attempt. Silence gets more, as a busy server or an election passes.
	connectAttempts = 3
)

var errNoPrimary = fmt.Errorf("no primary answered within %v", connectAttempts*connectTimeout)

func connect(ctx context.Context, url string, connections uint64) (client *mongo.Client, replicated bool, err error) {
	// What follows ApplyURI overrides the URL, which must not weaken durability.
	settings := options.Client().SetAppName(appName).SetConnectTimeout(connectTimeout).ApplyURI(url).
		SetMinPoolSize(0).SetMaxPoolSize(connections).
		SetReadConcern(readconcern.Majority()).
		SetReadPreference(readpref.Primary())
	if client, err = mongo.Connect(settings); err != nil {
		// The driver's message never quotes the URL, and so says little.
		return nil, false, fmt.Errorf("MongoURL is not valid: %w (the form is mongodb://user:password@host:27017/?option=value, "+
			"with any of @ : / ? %% in the password percent-encoded)", err)
	}

	var hello struct{ SetName, Msg string }
	for range connectAttempts {
		attempt, cancel := context.WithTimeout(ctx, connectTimeout)
		err = connectFault(client.Database("admin").RunCommand(attempt, bson.M{"hello": 1}).Decode(&hello))
		cancel()
		if !errors.Is(err, errNoPrimary) && !errors.Is(err, context.DeadlineExceeded) {
			break
		}
	}
	if err != nil {
		_ = disconnect(client)
		return nil, false, fmt.Errorf("cannot connect to MongoDB at %s: %w", strings.Join(settings.Hosts, ","), err)
	}
	return client, hello.SetName != "" || hello.Msg == "isdbgrid", nil
}

// durableWrites is a journaled majority. A lone mongod is its own majority, but
// must be asked for w: 1. Given "majority" it only starts a flush of its journal
// and leaves the waiting to replication, which it has none of.
func durableWrites(replicated bool) *writeconcern.WriteConcern {
	if replicated {
		return &writeconcern.WriteConcern{W: "majority", Journal: new(true)}
	}
	return &writeconcern.WriteConcern{W: 1, Journal: new(true)}
}

// connectFault picks the cause out of the driver's description of every server.
func connectFault(err error) error {
	selection, ok := errors.AsType[topology.ServerSelectionError](err)
	if !ok || errors.Is(err, context.Canceled) {
		return err
	}
	for _, server := range selection.Desc.Servers {
		if server.LastError != nil {
			return server.LastError
		}
	}
	return errNoPrimary
}
