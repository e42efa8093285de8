package cli

import (
	"context"
	"fmt"
	"io"
	"net/netip"
	"os"
	"path/filepath"

	"github.com/spf13/cobra"

	"github.com/mapweave/mapweave/hook"
	"github.com/mapweave/mapweave/internal/admin"
	"github.com/mapweave/mapweave/internal/config"
	"github.com/mapweave/mapweave/internal/demo"
	"github.com/mapweave/mapweave/internal/logging"
	"github.com/mapweave/mapweave/server/daemon"
)

func newDemoCommand(hooks hook.Hooks) *cobra.Command {
	return &cobra.Command{
		Use:   "demo",
		Short: "Start a throwaway server with a furnished map and a few bots",
		Long: "Start a throwaway server with a furnished map and a few bots.\n" +
			"It listens on free loopback ports, ignores the settings, and keeps nothing.",
		Args: cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error { return runDemo(cmd, hooks) },
	}
}

func runDemo(cmd *cobra.Command, hooks hook.Hooks) (err error) {
	// The defaults, and never the settings: those may name a real database.
	cfg := config.Default()
	cfg.GameServerPort, cfg.HTTPPort = 0, 0
	if cfg.DataDir, err = os.MkdirTemp("", "mapweave-demo-"); err != nil {
		return err
	}
	defer os.RemoveAll(cfg.DataDir)
	if cfg.AdminToken, err = admin.Credential(cfg, true); err != nil {
		return err
	}

	// The server outlives the bots, so that they can leave.
	serving, stopServer := context.WithCancel(context.WithoutCancel(cmd.Context()))
	defer stopServer()
	bots := make(chan error, 1)
	err = daemon.Run(serving, cfg, hooks, io.Discard, func(udpAddr, httpAddr netip.AddrPort) {
		go func() {
			defer stopServer()
			bots <- demo.Run(cmd.Context(), udpAddr.String(), func() {
				announceDemo(cmd.OutOrStdout(), cfg, udpAddr, httpAddr)
			})
		}()
	})
	if err != nil {
		return err
	}
	return <-bots
}

func announceDemo(out io.Writer, cfg config.Config, udpAddr, httpAddr netip.AddrPort) {
	link := fmt.Sprintf("http://%s/#map=%s", httpAddr, demo.Map)
	if logging.IsTerminal(out) {
		link += "&admin=" + cfg.AdminToken
	} else {
		defer fmt.Fprintln(out, "The admin credential is in", filepath.Join(cfg.DataDir, admin.CredentialFile))
	}
	fmt.Fprintf(out, "Open this, in two tabs if you like:\n\n  %s\n\n", link)
	fmt.Fprintf(out, "UDP clients join map %s at %s. Everyone may edit. Ctrl+C stops the demo and deletes its data.\n", demo.Map, udpAddr)
}
