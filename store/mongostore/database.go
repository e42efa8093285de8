package mongostore

import (
	"cmp"
	"context"
	"errors"
	"fmt"

	"go.mongodb.org/mongo-driver/v2/bson"
	"go.mongodb.org/mongo-driver/v2/mongo"
	"go.mongodb.org/mongo-driver/v2/x/mongo/driver/connstring"
)

const defaultDatabase = "GameServer"

// chooseDatabase settles between the URL's database and the named one, either of which may be missing.
// A URL's may also mean no more than where its user is defined, so where there is doubt, the operator must say.
func chooseDatabase(ctx context.Context, client *mongo.Client, url, named string) (string, error) {
	parsed, err := connstring.Parse(url)
	if err != nil {
		return "", err
	}
	switch inURL := parsed.Database; {
	case inURL == "" || inURL == "admin" || inURL == cmp.Or(named, defaultDatabase):
		return cmp.Or(named, defaultDatabase), nil
	case named != "":
		return "", fmt.Errorf("MongoURL names the database %q, and MongoDatabase names %q: make them agree, "+
			"or to stay with %[2]q, end the URL in /?authSource=%[1]s", inURL, named)
	default:
		if used, err := holdsMaps(ctx, client.Database(defaultDatabase)); err != nil || !used {
			return inURL, err
		}
		return "", fmt.Errorf("MongoURL names the database %q, but there are maps in %q: to keep using those, end the URL in "+
			"/?authSource=%[1]s, or else set MongoDatabase to %[1]q", inURL, defaultDatabase)
	}
}

// holdsMaps is false for a database that the user may not read, since no server with this URL can have used it.
func holdsMaps(ctx context.Context, db *mongo.Database) (bool, error) {
	const unauthorized, unauthorizedOnAtlas = 13, 8000
	ctx, cancel := context.WithTimeout(ctx, connectAttempts*connectTimeout)
	defer cancel()
	for _, collection := range []string{"log", "creators"} {
		err := db.Collection(collection).FindOne(ctx, bson.M{}).Err()
		if refusal, ok := errors.AsType[mongo.CommandError](err); ok && (refusal.Code == unauthorized || refusal.Code == unauthorizedOnAtlas) {
			return false, nil
		}
		if !errors.Is(err, mongo.ErrNoDocuments) {
			return err == nil, err
		}
	}
	return false, nil
}

// Database is the name of the database in use.
func (s *Store) Database() string { return s.db.Name() }
