package cli

import (
	"bufio"
	"cmp"
	"errors"
	"fmt"
	"io"
	"net/http"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/mapweave/mapweave/internal/admin"
	"github.com/mapweave/mapweave/internal/logging"
)

func newMapsCommand() *cobra.Command {
	cmd := adminCommand("maps", "List a running server's maps, or create, copy, name, hand over or delete one", func(r *adminRun) error {
		return callAndShow(r, admin.Request{Path: "maps"}, func(out io.Writer, maps []admin.Map) {
			printTable(out, "MAP STATE PLAYERS OBJECTS NODE NAME", maps, func(m admin.Map) []any {
				if !m.Open {
					return []any{m.ID, "stored", "-", "-", "-", m.Name}
				}
				return []any{m.ID, "open", m.Players, m.Objects, m.Node, m.Name}
			})
		})
	})
	cmd.AddCommand(
		withMapFlags(adminCommand("create MAP", "Make an empty map", createMap)),
		withMapFlags(addMomentFlags(adminCommand("copy MAP NEW", "Make a map with another's scene, owner and privacy", copyMap), "at")),
		withMapFlags(adminCommand("set MAP", "Name a map, hand it over, or make it private; without a flag, show these", setMap)),
		newDeleteCommand(),
	)
	return cmd
}

var mapFlags = []string{"name", "owner", "private"}

func withMapFlags(cmd *cobra.Command) *cobra.Command {
	cmd.Flags().String("name", "", "a name for people to know it by")
	cmd.Flags().String("owner", "", "the `user` to whom it belongs, or \"\" for nobody")
	cmd.Flags().Bool("private", false, "let in only those who have a role on it; --private=false lets everyone watch")
	return cmd
}

func createMap(r *adminRun) error {
	return callAndShow(r, admin.Request{Method: http.MethodPost, Path: "maps", Query: r.onMap(mapFlags...)}, printMap)
}

func copyMap(r *adminRun) error {
	query, err := r.onMoment(mapFlags...)
	if err != nil {
		return err
	}
	query.Set("from", r.args[0])
	query.Set("map", r.args[1])
	return callAndShow(r, admin.Request{Method: http.MethodPost, Path: "maps", Query: query}, printMap)
}

func setMap(r *adminRun) error {
	request := admin.Request{Path: "map", Query: r.onMap(mapFlags...)}
	if len(request.Query) > 1 {
		request.Method = http.MethodPatch
	}
	return callAndShow(r, request, printMap)
}

func printMap(out io.Writer, info admin.MapInfo) {
	printTable(out, "MAP OWNER PRIVATE NAME", []admin.MapInfo{info}, func(m admin.MapInfo) []any {
		return []any{m.ID, cmp.Or(m.Owner, "-"), m.Private, m.Name}
	})
}

func newDeleteCommand() *cobra.Command {
	var sure bool
	cmd := adminCommand("delete MAP", "Delete a map with all its history, for good", func(r *adminRun) error {
		if !sure {
			if err := confirmDeletion(r); err != nil {
				return err
			}
		}
		request := admin.Request{Method: http.MethodDelete, Path: "map", Query: r.onMap()}
		request.Query.Set("confirm", r.args[0])
		return callAndShow(r, request, func(out io.Writer, answer map[string]string) {
			fmt.Fprintln(out, "Deleted map", logging.Printable(answer["deleted"]))
		})
	})
	cmd.Flags().BoolVarP(&sure, "yes", "y", false, "do not ask")
	return cmd
}

func confirmDeletion(r *adminRun) error {
	var maps []admin.Map
	if err := r.client.Call(r.cmd.Context(), admin.Request{Path: "maps"}, &maps); err != nil {
		return err
	}
	at := slices.IndexFunc(maps, func(m admin.Map) bool { return m.ID == r.args[0] })
	if at < 0 {
		return errors.New("there is no such map")
	}
	r.progress.stop()
	fmt.Fprintf(r.cmd.ErrOrStderr(), "Delete map %s (players now: %d), with its history and named moments? This cannot be undone. [y/N] ",
		logging.Printable(strings.TrimSpace(maps[at].ID+" "+maps[at].Name)), maps[at].Players)
	typed := make(chan string, 1)
	go func() {
		line, _ := bufio.NewReader(r.cmd.InOrStdin()).ReadString('\n')
		typed <- strings.ToLower(strings.TrimSpace(line))
	}()
	select {
	case answer := <-typed:
		if answer == "y" || answer == "yes" {
			return nil
		}
	case <-r.cmd.Context().Done():
	}
	return errors.New("nothing deleted; answer y, or give --yes")
}
