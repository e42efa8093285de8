package daemon

import (
	"context"
	"crypto/rand"
	"fmt"
	"log/slog"

	"github.com/mapweave/mapweave/internal/auth"
	"github.com/mapweave/mapweave/internal/config"
	"github.com/mapweave/mapweave/store"
)

// newVerifier keeps the key for tickets in the store, so that it is the same on every node and after a restart.
func newVerifier(ctx context.Context, cfg config.Config, from store.Store, log *slog.Logger) (*auth.Verifier, error) {
	options := auth.Options{Log: log}
	if cfg.NeedsTokens() && cfg.TokenSecret == "" {
		var err error
		if options.TicketKey, err = from.Constant(ctx, "ticket-key", []byte(rand.Text()+rand.Text())); err != nil {
			return nil, fmt.Errorf("cannot keep the key for tickets in the store: %w", err)
		}
	}
	return auth.NewVerifier(cfg, options), nil
}
