package cli

import (
	"cmp"
	"fmt"
	"io"
	"net/http"

	"github.com/spf13/cobra"

	"github.com/mapweave/mapweave/internal/admin"
	"github.com/mapweave/mapweave/internal/logging"
)

func newMapsCommand() *cobra.Command {
	return adminCommand("maps", "List a running server's maps", func(r *adminRun) error {
		return callAndShow(r, admin.Request{Path: "maps"}, func(out io.Writer, maps []admin.Map) {
			printTable(out, "MAP STATE PLAYERS OBJECTS NODE", maps, func(m admin.Map) []any {
				if !m.Open {
					return []any{m.ID, "stored", "-", "-", "-"}
				}
				return []any{m.ID, "open", m.Players, m.Objects, m.Node}
			})
		})
	})
}

func newPlayersCommand() *cobra.Command {
	return adminCommand("players MAP", "List the players on a map", func(r *adminRun) error {
		return callAndShow(r, admin.Request{Path: "players", Query: r.onMap()}, func(out io.Writer, players []admin.Player) {
			printTable(out, "USER NICKNAME HOLDS PROTOCOL ADDRESS NODE", players, func(p admin.Player) []any {
				return []any{p.User, cmp.Or(p.Nickname, "-"), cmp.Or(p.Lock, "-"), p.Protocol, p.Address, p.Node}
			})
		})
	})
}

func newKickCommand() *cobra.Command {
	return adminCommand("kick MAP USER", "Remove a player from a map", func(r *adminRun) error {
		request := admin.Request{Method: http.MethodDelete, Path: "players", Query: r.onMap()}
		request.Query.Set("user", r.args[1])
		return callAndShow(r, request, func(out io.Writer, answer map[string]string) {
			fmt.Fprintln(out, "Kicked", logging.Printable(answer["kicked"]))
		})
	})
}

func newCreatorsCommand() *cobra.Command {
	var add, remove string
	cmd := adminCommand("creators MAP", "List, add or remove those who may edit a map", func(r *adminRun) error {
		request := admin.Request{Path: "creators", Query: r.onMap()}
		request.Query.Set("user", add+remove)
		if r.cmd.Flags().Changed("add") {
			request.Method = http.MethodPut
		} else if r.cmd.Flags().Changed("remove") {
			request.Method = http.MethodDelete
		}
		return callAndShow(r, request, func(out io.Writer, list admin.Creators) {
			printTable(out, "USER ROLE", list.Users, func(user string) []any {
				if user == list.Admin {
					return []any{user, "admin"}
				}
				return []any{user, "creator"}
			})
		})
	})
	cmd.Flags().StringVar(&add, "add", "", "make this `user` a creator")
	cmd.Flags().StringVar(&remove, "remove", "", "take this `user` off the list")
	cmd.MarkFlagsMutuallyExclusive("add", "remove")
	return cmd
}
