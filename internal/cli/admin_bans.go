package cli

import (
	"fmt"
	"io"
	"net/http"
	"net/url"
	"time"

	"github.com/spf13/cobra"

	"github.com/mapweave/mapweave/internal/admin"
	"github.com/mapweave/mapweave/internal/config"
)

func newBansCommand() *cobra.Command {
	return banCommand("bans [MAP]", "List who is banned from a map, or with --everywhere from the server", http.MethodGet)
}

func newBanCommand() *cobra.Command {
	cmd := banCommand("ban [MAP] USER", "Throw a user off a map, or with --everywhere off the server, and keep them out", http.MethodPut)
	config.DurationVar(cmd.Flags(), new(time.Duration), "for", 0, "how long, as in 12h or 2d; without it, until 'mapweave unban'")
	cmd.Flags().String("reason", "", "what the user is told")
	return cmd
}

func newUnbanCommand() *cobra.Command {
	return banCommand("unban [MAP] USER", "Lift a ban from a map, or with --everywhere from the server", http.MethodDelete)
}

func banCommand(use, short, method string) *cobra.Command {
	var everywhere bool
	cmd := adminCommand(use, short, func(r *adminRun) error {
		query, args := r.withFlags(url.Values{}, "everywhere", "for", "reason"), r.args
		if method != http.MethodGet {
			query.Set("user", args[len(args)-1])
			args = args[:len(args)-1]
		}
		if everywhere == (len(args) == 1) {
			return fmt.Errorf("name either a map or --everywhere: %s", r.cmd.UseLine())
		} else if !everywhere {
			query.Set("map", args[0])
		}
		return callAndShow(r, admin.Request{Method: method, Path: "bans", Query: query}, printBans)
	})
	cmd.Flags().BoolVar(&everywhere, "everywhere", false, "the whole server, in place of a map")
	return cmd
}

func printBans(out io.Writer, bans []admin.Ban) {
	printTable(out, "BANNED UNTIL REASON", bans, func(ban admin.Ban) []any {
		if ban.Until == 0 {
			return []any{ban.User, "no end", ban.Reason}
		}
		return []any{ban.User, localTime(ban.Until), ban.Reason}
	})
}
