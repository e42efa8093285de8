package daemon

import (
	"context"
	"log/slog"

	"github.com/mapweave/mapweave/internal/config"
	"github.com/mapweave/mapweave/store"
	"github.com/mapweave/mapweave/store/filestore"
	"github.com/mapweave/mapweave/store/mongostore"
)

// openStore also writes the database that was chosen into cfg.
func openStore(ctx context.Context, cfg *config.Config, log *slog.Logger) (store.Store, error) {
	if cfg.MongoURL == "" {
		return filestore.Open(cfg.DataDir)
	}
	opened, err := mongostore.Open(ctx, cfg.MongoURL, cfg.MongoDatabase, log)
	if err != nil {
		return nil, err
	}
	cfg.MongoDatabase = opened.Database()
	return opened, nil
}
