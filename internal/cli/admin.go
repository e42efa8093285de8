package cli

import (
	"encoding/json"
	"fmt"
	"io"
	"net/url"
	"strings"

	"github.com/spf13/cobra"

	"github.com/mapweave/mapweave/internal/admin"
)

func newAdminCommands() []*cobra.Command {
	return []*cobra.Command{
		newMapsCommand(), newPlayersCommand(), newKickCommand(), newCreatorsCommand(), newRolesCommand(),
		newBanCommand(), newUnbanCommand(), newBansCommand(), newRevertCommand(),
		newHistoryCommand(), newMomentsCommand(), newRestoreCommand(), newExportCommand(), newImportCommand(),
	}
}

// adminRun is one run of a command that calls a running server.
type adminRun struct {
	cmd      *cobra.Command
	args     []string
	client   *admin.Client
	progress *transfer
	asJSON   bool
}

// adminCommand builds a command whose arguments are those that use names.
func adminCommand(use, short string, run func(*adminRun) error) *cobra.Command {
	cmd := &cobra.Command{Use: use, Short: short}
	base := cmd.Flags().String("url", "", "the server's HTTP address; by default, the one in this machine's settings")
	asJSON := cmd.Flags().Bool("json", false, "print JSON")
	cmd.Args = func(_ *cobra.Command, args []string) error {
		most := strings.Count(use, " ")
		if len(args) > most || len(args) < most-strings.Count(use, "[") {
			return fmt.Errorf("usage: %s", cmd.UseLine())
		}
		return nil
	}
	cmd.RunE = func(_ *cobra.Command, args []string) error {
		cfg, err := loadConfig(cmd)
		if err != nil {
			return err
		}
		client, err := admin.NewClient(cfg, *base)
		if err != nil {
			return err
		}
		progress := startTransfer(cmd.ErrOrStderr())
		defer progress.stop()
		return run(&adminRun{cmd: cmd, args: args, client: client, progress: progress, asJSON: *asJSON})
	}
	return cmd
}

// onMap starts a query for the map in the first argument.
func (r *adminRun) onMap(flags ...string) url.Values {
	return r.withFlags(url.Values{"map": {r.args[0]}}, flags...)
}

// withFlags adds those of the flags that were given, under their names in the API.
func (r *adminRun) withFlags(query url.Values, flags ...string) url.Values {
	for _, name := range flags {
		if flag := r.cmd.Flag(name); flag != nil && flag.Changed {
			query.Set(strings.Replace(name, "dry-run", "dryRun", 1), flag.Value.String())
		}
	}
	return query
}

// callAndShow makes the request and prints its answer.
func callAndShow[T any](r *adminRun, request admin.Request, forPeople func(out io.Writer, answer T)) error {
	var answer T
	if err := r.client.Call(r.cmd.Context(), request, &answer); err != nil {
		return err
	}
	return show(r, answer, forPeople)
}

func show[T any](r *adminRun, answer T, forPeople func(out io.Writer, answer T)) error {
	r.progress.stop()
	var text strings.Builder
	if !r.asJSON {
		forPeople(&text, answer)
	} else if err := json.NewEncoder(&text).Encode(answer); err != nil {
		return err
	}
	_, err := io.WriteString(r.cmd.OutOrStdout(), text.String())
	return err
}
