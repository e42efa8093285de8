// Package cli is the mapweave command line.
package cli

import (
	"context"
	"fmt"
	"os"
	"os/signal"
	"strings"
	"syscall"

	"github.com/spf13/cobra"

	"github.com/mapweave/mapweave/hook"
	"github.com/mapweave/mapweave/internal/config"
	"github.com/mapweave/mapweave/internal/logging"
)

// Main runs the command in os.Args and returns the exit status.
// SIGINT or SIGTERM ends the command's context, and a second signal ends the process.
func Main(hooks hook.Hooks) int {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	defer stop()
	context.AfterFunc(ctx, stop)
	if err := newRootCommand(hooks).ExecuteContext(ctx); err != nil {
		fmt.Fprintln(os.Stderr, "mapweave:", logging.Printable(strings.Join(strings.Fields(err.Error()), " ")))
		return 1
	}
	return 0
}

func newRootCommand(hooks hook.Hooks) *cobra.Command {
	root := &cobra.Command{
		Use:           "mapweave",
		Short:         "A UDP server for people who build a 3D map together",
		Long:          "Mapweave is a UDP server for people who build a 3D map together.\nWithout a command it serves.",
		Version:       version(),
		RunE:          serving(hooks),
		SilenceErrors: true,
		SilenceUsage:  true,
	}
	config.AddFlags(root.PersistentFlags())
	// The server's many settings would bury each command's own flags.
	root.SetUsageTemplate(strings.Replace(root.UsageTemplate(),
		"Global Flags:\n{{.InheritedFlags.FlagUsages | trimTrailingWhitespaces}}",
		`The server's settings, such as --config, are listed by "mapweave --help".`, 1))
	root.AddCommand(newAdminCommands()...)
	root.AddCommand(newStoreCommands()...)
	root.AddCommand(
		newDemoCommand(hooks),
		newServeCommand(hooks),
		newTokenCommand(),
		newHealthCommand(),
		newClientCommand(),
		newLoadCommand(),
		newVersionCommand(),
	)
	return root
}

// loadConfig reads the settings from the flags, the variables and the file.
func loadConfig(cmd *cobra.Command) (config.Config, error) {
	return config.Load(cmd.Root().PersistentFlags())
}
