package cli

import (
	"encoding/json"
	"errors"
	"fmt"
	"time"

	"github.com/spf13/cobra"

	"github.com/mapweave/mapweave/internal/config"
	"github.com/mapweave/mapweave/internal/load"
)

func newLoadCommand() *cobra.Command {
	options := load.Defaults()
	var asJSON bool
	var goals load.Goals
	cmd := &cobra.Command{
		Use:   "load",
		Short: "Run bots against a server, and report delivery and latency",
		Long: "Run bots against a server on a fixed schedule, and report bytes, delivery, latency, staleness and refusals.\n" +
			"It fails if a late joiner's scene differs from the editors'. Bots sign their own tokens with\n" +
			"--token-secret, which may also come from the server's variables or settings file.",
		Example: "  mapweave load --players 80 --editors 8 --duration 60s",
		Args:    cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			cfg, err := loadConfig(cmd)
			if err != nil {
				return err
			}
			options.TokenSecret = cfg.TokenSecret
			options.Progress = func(line string) { fmt.Fprintln(cmd.ErrOrStderr(), line) }
			report, err := load.Run(cmd.Context(), options)
			if err != nil {
				return err
			}
			if asJSON {
				err = json.NewEncoder(cmd.OutOrStdout()).Encode(report)
			} else {
				_, err = fmt.Fprint(cmd.OutOrStdout(), report)
			}
			return errors.Join(err, report.Check(goals))
		},
	}
	flags := cmd.Flags()
	addServerFlags(flags, &options.Addresses, &options.Protocol)
	flags.IntVar(&options.Maps, "maps", options.Maps, "number of maps")
	flags.IntVar(&options.Players, "players", options.Players, "players per map")
	flags.IntVar(&options.Editors, "editors", options.Editors, "how many of each map's players also place and drag objects")
	flags.IntVar(&options.Group, "group", 0, "let each editor drag this many objects at once (binary protocol)")
	flags.IntVar(&options.FirstMap, "first-map", options.FirstMap, "id of the first map; the others follow it")
	flags.BoolVar(&options.WebSocket, "websocket", false, "walk over WebSocket, with --protocol binary; --addr is then the HTTP port")
	flags.Float64Var(&options.Area, "area", options.Area, "the side of the square that players walk on, in metres")
	flags.IntVar(&options.Observers, "observers", 0, "players per map who count avatar moves (default all, or a sample of a crowd)")
	flags.Float64Var(&options.Hz, "hz", options.Hz, "avatar moves per player and second")
	flags.Float64Var(&options.DragHz, "drag-hz", options.DragHz, "object moves per editor and second")
	flags.Float64Var(&options.Churn, "churn", 0, "visitors per second, who join, walk for a second and leave")
	config.DurationVar(flags, &options.Duration, "duration", options.Duration, "how long to measure")
	config.DurationVar(flags, &options.Warmup, "warmup", time.Second, "how long to move before measuring")
	flags.BoolVar(&options.GRO, "gro", false, "receive segmented writes whole (Linux), which on loopback spares the server some work")
	flags.Float64Var(&goals.Delivery, "min-delivery", 0, "fail below this share of moves, such as 0.99, or if any edit, last move or visit is lost")
	config.DurationVar(flags, &goals.P99, "max-p99", 0, "fail above this 99th percentile of latency")
	flags.BoolVar(&asJSON, "json", false, "print the report as JSON")
	return cmd
}
