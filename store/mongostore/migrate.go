package mongostore

import (
	"context"
	"errors"
	"log/slog"
)

func (s *database) migrate(context.Context, *slog.Logger) error {
	return errors.New("it has format 1, which this build cannot migrate yet")
}
