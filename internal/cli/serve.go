package cli

import (
	"os"
	"runtime"

	"github.com/spf13/cobra"

	"github.com/mapweave/mapweave/hook"
	"github.com/mapweave/mapweave/server/daemon"
)

func newServeCommand(hooks hook.Hooks) *cobra.Command {
	return &cobra.Command{
		Use:   "serve",
		Short: "Run the server (the default)",
		Args:  cobra.NoArgs,
		RunE:  serving(hooks),
	}
}

func serving(hooks hook.Hooks) func(*cobra.Command, []string) error {
	return func(cmd *cobra.Command, _ []string) error {
		cfg, err := loadConfig(cmd)
		if err != nil {
			return err
		}
		// With one thread, no move goes out while a commit waits for the disk.
		if runtime.NumCPU() == 1 && os.Getenv("GOMAXPROCS") == "" {
			runtime.GOMAXPROCS(2)
		}
		return daemon.Run(cmd.Context(), cfg, hooks, cmd.ErrOrStderr(), nil)
	}
}
