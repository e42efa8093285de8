package cli

import (
	"github.com/spf13/cobra"

	"github.com/mapweave/mapweave/server/daemon"
)

func newServeCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "serve",
		Short: "Run the server (the default)",
		Args:  cobra.NoArgs,
		RunE:  serve,
	}
}

func serve(cmd *cobra.Command, _ []string) error {
	cfg, err := loadConfig(cmd)
	if err != nil {
		return err
	}
	return daemon.Run(cmd.Context(), cfg, cmd.ErrOrStderr(), nil)
}
