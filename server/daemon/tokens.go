package daemon

import (
	"context"
	"log/slog"

	"github.com/mapweave/mapweave/internal/auth"
	"github.com/mapweave/mapweave/internal/config"
	"github.com/mapweave/mapweave/store"
)

func newVerifier(_ context.Context, cfg config.Config, _ store.Store, log *slog.Logger) (*auth.Verifier, error) {
	return auth.NewVerifier(cfg, auth.Options{Log: log}), nil
}
