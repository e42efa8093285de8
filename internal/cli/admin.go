package cli

import (
	"encoding/json"
	"fmt"
	"io"
	"net/url"
	"strings"
	"unicode"

	"github.com/spf13/cobra"
	"golang.org/x/text/width"

	"github.com/mapweave/mapweave/internal/admin"
	"github.com/mapweave/mapweave/internal/logging"
)

func newAdminCommands() []*cobra.Command {
	return []*cobra.Command{
		newMapsCommand(), newPlayersCommand(), newKickCommand(), newCreatorsCommand(),
		newHistoryCommand(), newRestoreCommand(), newExportCommand(), newImportCommand(),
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
func (r *adminRun) onMap() url.Values {
	return url.Values{"map": {r.args[0]}}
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

// printTable lines up a row per item. Cells hold other people's text, so none can drive the terminal.
func printTable[T any](out io.Writer, heading string, items []T, cells func(T) []any) {
	rows := [][]string{strings.Fields(heading)}
	for _, item := range items {
		var row []string
		for _, cell := range cells(item) {
			row = append(row, logging.Printable(fmt.Sprint(cell)))
		}
		rows = append(rows, row)
	}
	widths := make([]int, len(rows[0]))
	for _, row := range rows {
		for i, cell := range row {
			widths[i] = max(widths[i], columns(cell))
		}
	}
	for _, row := range rows {
		var line string
		for i, cell := range row {
			line += cell + strings.Repeat(" ", widths[i]-columns(cell)+2)
		}
		fmt.Fprintln(out, strings.TrimRight(line, " "))
	}
}

// columns is the text's width on a terminal. text/tabwriter would count a Korean syllable as one.
func columns(text string) (n int) {
	for _, r := range text {
		switch kind := width.LookupRune(r).Kind(); {
		case kind == width.EastAsianWide || kind == width.EastAsianFullwidth:
			n += 2
		case !unicode.Is(unicode.Mn, r):
			n++
		}
	}
	return n
}
