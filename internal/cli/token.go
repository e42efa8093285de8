package cli

import (
	"errors"
	"fmt"
	"time"

	"github.com/spf13/cobra"

	"github.com/mapweave/mapweave/internal/auth"
	"github.com/mapweave/mapweave/internal/config"
)

func newTokenCommand() *cobra.Command {
	var mapID string
	var ttl time.Duration
	cmd := &cobra.Command{
		Use:     "token USER",
		Short:   "Print a token with which a user can join, signed with TokenSecret",
		Example: "  mapweave token ann --map 7 --ttl 8h",
		Args:    cobra.ExactArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			if ttl < time.Second {
				return errors.New("--ttl must be at least 1s")
			}
			cfg, err := loadConfig(cmd)
			if err != nil {
				return err
			}
			token, err := auth.Mint(cfg.TokenSecret, args[0], mapID, ttl)
			if err != nil {
				return err
			}
			_, err = fmt.Fprintln(cmd.OutOrStdout(), token)
			return err
		},
	}
	cmd.Flags().StringVar(&mapID, "map", "", "the only map that the token is good for (default every map)")
	config.DurationVar(cmd.Flags(), &ttl, "ttl", 24*time.Hour, "how long the token lasts")
	return cmd
}
