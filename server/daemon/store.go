package daemon

import (
	"context"
	"fmt"
	"log/slog"

	"github.com/mapweave/mapweave/internal/config"
	"github.com/mapweave/mapweave/store"
	"github.com/mapweave/mapweave/store/filestore"
	"github.com/mapweave/mapweave/store/mongostore"
)

// openStore also writes the database that was chosen into cfg.
func openStore(ctx context.Context, cfg *config.Config, log *slog.Logger) (store.Store, error) {
	if cfg.MongoURL == "" {
		if filestore.NeedsMigration(cfg.DataDir) {
			log.Info("migrating the store, which happens once", "format", store.Format)
		}
		return filestore.Open(cfg.DataDir)
	}
	if filled, err := filestore.Filled(cfg.DataDir); err != nil {
		return nil, fmt.Errorf("MongoURL is set, but DataDir may hold maps; to leave them, choose another DataDir: %w", err)
	} else if filled {
		return nil, fmt.Errorf("MongoURL is set, but there are maps in DataDir (%s), which would not be served. "+
			"To move them, with no server running, run `mapweave backup FILE` without MongoURL, and `mapweave recover FILE` with it. "+
			"After that, or to leave them behind, rename that folder or choose another DataDir", cfg.DataDir)
	}
	opened, err := mongostore.Open(ctx, cfg.MongoURL, cfg.MongoDatabase, log)
	if err != nil {
		return nil, err
	}
	cfg.MongoDatabase = opened.Database()
	return opened, nil
}
