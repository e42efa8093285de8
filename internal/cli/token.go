package cli

import (
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/spf13/cobra"

	"github.com/mapweave/mapweave/internal/auth"
	"github.com/mapweave/mapweave/internal/config"
	"github.com/mapweave/mapweave/protocol"
)

func newTokenCommand() *cobra.Command {
	var mapID, role string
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
			if !slices.Contains([]string{"", auth.Viewer, auth.Creator, auth.Admin}, role) {
				return errors.New("--role must be viewer, creator or admin")
			}
			if err := protocol.CheckID(args[0]); err != nil {
				return fmt.Errorf("USER: %w", err)
			}
			cfg, err := loadConfig(cmd)
			if err != nil {
				return err
			}
			signer := auth.NewVerifier(config.Config{TokenSecret: cfg.TokenSecret, TokenRoleClaim: cfg.TokenRoleClaim}, auth.Options{})
			token, err := signer.Mint(auth.Claims{User: args[0], Map: mapID, Role: role, Expires: time.Now().Add(ttl)})
			if err != nil {
				return err
			}
			_, err = fmt.Fprintln(cmd.OutOrStdout(), token)
			return err
		},
	}
	cmd.Flags().StringVar(&mapID, "map", "", "the only map that the token is good for (default every map)")
	cmd.Flags().StringVar(&role, "role", "", "viewer, creator or admin (default what the map's lists say)")
	config.DurationVar(cmd.Flags(), &ttl, "ttl", 24*time.Hour, "how long the token lasts")
	return cmd
}
