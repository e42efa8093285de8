package history

import (
	"context"

	"golang.org/x/sync/errgroup"
)

const maxAhead = 8

// readAhead visits stretches in order until visit returns false. The longer it goes on, the more it reads at once.
func readAhead[T any](ctx context.Context, stretches []*stretch, read func(context.Context, *stretch) (T, error), visit func(*stretch, T) bool) error {
	for done := 0; done < len(stretches); {
		batch := stretches[done:min(len(stretches), done+min(done/2+1, maxAhead))]
		results := make([]T, len(batch))
		var reads errgroup.Group
		for i, s := range batch {
			reads.Go(func() (err error) {
				results[i], err = read(ctx, s)
				return err
			})
		}
		if err := reads.Wait(); err != nil {
			return err
		}
		for i, s := range batch {
			if !visit(s, results[i]) {
				return nil
			}
		}
		done += len(batch)
	}
	return nil
}
