// Protected-zone is Mapweave with one rule more: nobody builds within 10 m of the spawn point.
package main

import (
	"context"
	"fmt"
	"math"

	"github.com/mapweave/mapweave/app"
	"github.com/mapweave/mapweave/hook"
)

func main() {
	app.Main(hook.Hooks{Edit: func(_ context.Context, edit hook.Edit) error {
		for _, change := range edit.Changes {
			if o := change.After; o != nil && change.ID != "" && math.Hypot(float64(o.World.Position.X), float64(o.World.Position.Z)) < 10 {
				return fmt.Errorf("%s would be in the protected zone", change.ID)
			}
		}
		return nil
	}})
}
