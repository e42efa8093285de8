package cli

import (
	"cmp"
	"os"
	"time"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"
	"golang.org/x/term"

	"github.com/mapweave/mapweave/client"
	"github.com/mapweave/mapweave/internal/config"
	"github.com/mapweave/mapweave/internal/lineclient"
)

func newClientCommand() *cobra.Command {
	options := lineclient.Options{Client: client.Options{Protocol: client.Binary}}
	who := &options.Client
	cmd := &cobra.Command{
		Use:   "client",
		Short: "Join a map and play from lines of text, typed or piped",
		Long:  "Join a map and play from lines of text, typed or piped. A line is one of:\n\n" + lineclient.Help(),
		Example: "  mapweave client --user ann --map 7\n" +
			"  printf 'create 42 crate 1/0/2\\nscene\\n' | mapweave client --user ann --map 7",
		Args: cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			who.Nickname, who.Token = cmp.Or(who.Nickname, who.User), cmp.Or(who.Token, os.Getenv("MAPWEAVE_TOKEN"))
			options.In, options.Out, options.Notes = cmd.InOrStdin(), cmd.OutOrStdout(), cmd.ErrOrStderr()
			options.Interactive = options.In == os.Stdin && term.IsTerminal(int(os.Stdin.Fd()))
			return lineclient.Run(cmd.Context(), options)
		},
	}
	flags := cmd.Flags()
	addServerFlags(flags, &who.Addresses, &who.Protocol)
	flags.StringVar(&who.User, "user", "", "join as this user at once, without waiting for a join line")
	flags.StringVar(&who.Map, "map", "1", "the map that --user joins")
	flags.StringVar(&who.Nickname, "nickname", "", "the avatar's name (default the user)")
	flags.StringVar(&who.Token, "token", "", "the token for joining (default $MAPWEAVE_TOKEN)")
	config.DurationVar(flags, &options.Timeout, "timeout", 10*time.Second, "how long to wait for the server")
	flags.BoolVar(&options.Follow, "follow", false, "keep listening after the last line, until interrupted")
	return cmd
}

// addServerFlags defines how the client and the load reach a server.
func addServerFlags(flags *pflag.FlagSet, addresses *[]string, protocol *client.Protocol) {
	flags.StringSliceVar(addresses, "addr", []string{"127.0.0.1:8050"}, "the server's `HOST:PORT`; repeat it for the nodes of a cluster")
	flags.Var(protocol, "protocol", "the protocol to speak")
}
