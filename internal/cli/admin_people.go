package cli

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"net/http"

	"github.com/spf13/cobra"

	"github.com/mapweave/mapweave/internal/admin"
	"github.com/mapweave/mapweave/internal/logging"
)

func newPlayersCommand() *cobra.Command {
	return adminCommand("players MAP", "List the players on a map", func(r *adminRun) error {
		return callAndShow(r, admin.Request{Path: "players", Query: r.onMap()}, func(out io.Writer, players []admin.Player) {
			printTable(out, "USER NICKNAME HOLDS PROTOCOL ADDRESS NODE ROLE", players, func(p admin.Player) []any {
				return []any{p.User, cmp.Or(p.Nickname, "-"), cmp.Or(p.Lock, "-"), p.Protocol, p.Address, p.Node, p.Role}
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
		err := callAndShow(r, request, func(out io.Writer, list admin.Creators) {
			printTable(out, "USER ROLE", list.Users, func(user string) []any {
				if user == list.Admin {
					return []any{user, "admin"}
				}
				return []any{user, "creator"}
			})
		})
		if problem, ok := errors.AsType[*admin.Problem](err); ok && problem.Code == "admin_stays" {
			return fmt.Errorf("%w; demote them with 'mapweave roles'", err)
		}
		return err
	})
	cmd.Flags().StringVar(&add, "add", "", "make this `user` a creator")
	cmd.Flags().StringVar(&remove, "remove", "", "take this `user` off the list")
	cmd.MarkFlagsMutuallyExclusive("add", "remove")
	return cmd
}

func newRolesCommand() *cobra.Command {
	return adminCommand("roles MAP [USER] [ROLE]", "List a map's roles, or make a user viewer, creator, admin or none", func(r *adminRun) error {
		request := admin.Request{Path: "roles", Query: r.onMap()}
		switch len(r.args) {
		case 2:
			return errors.New("name a role after the user: viewer, creator, admin or none")
		case 3:
			request.Method = http.MethodPut
			request.Query.Set("user", r.args[1])
			request.Query.Set("role", r.args[2])
		}
		return callAndShow(r, request, func(out io.Writer, roles []admin.Role) {
			printTable(out, "USER ROLE", roles, func(role admin.Role) []any {
				if role.Owner {
					role.Role += " (owner)"
				}
				return []any{role.User, role.Role}
			})
		})
	})
}
