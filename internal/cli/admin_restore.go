package cli

import (
	"cmp"
	"fmt"
	"io"
	"net/http"
	"strings"

	"github.com/spf13/cobra"

	"github.com/mapweave/mapweave/internal/admin"
	"github.com/mapweave/mapweave/internal/logging"
	"github.com/mapweave/mapweave/internal/revert"
)

// leftShown bounds the table of what a revert has left. --json has more.
const leftShown = 50

// replaceCommand builds a command that changes a scene by its past.
func replaceCommand(name, short, timeFlag string) *cobra.Command {
	cmd := adminCommand(name+" MAP", short, func(r *adminRun) error {
		query, err := r.onMoment("user", "dry-run")
		if err != nil {
			return err
		}
		return callAndShow(r, admin.Request{Method: http.MethodPost, Path: name, Query: query}, printReport)
	})
	cmd.Flags().Bool("dry-run", false, "only say what would change")
	return addMomentFlags(cmd, timeFlag)
}

func newRestoreCommand() *cobra.Command {
	cmd := replaceCommand("restore", "Take a map back to an earlier moment", "at")
	cmd.MarkFlagsOneRequired("seq", "at", "ago", "moment")
	return cmd
}

func newRevertCommand() *cobra.Command {
	cmd := replaceCommand("revert", "Take back one user's changes, all or those after a moment, and keep everyone else's", "since")
	cmd.Flags().String("user", "", "the `user` whose changes are taken back")
	cmd.MarkFlagsOneRequired("user")
	return cmd
}

var leftReasons = map[revert.Reason]string{
	revert.ChangedSince: "someone has changed it since",
	revert.BuiltOn:      "objects that stay are attached to it",
	revert.ParentGone:   "its parent has been deleted",
	revert.TooDeep:      "its earlier parent is now below it, or too far down",
	revert.TooLarge:     "its earlier properties no longer fit",
	revert.OnlySaved:    "only the map server knows how it was",
}

func printReport(out io.Writer, report admin.Report) {
	if report.DryRun {
		fmt.Fprint(out, "Nothing has changed. Without --dry-run: ")
	}
	fmt.Fprintf(out, "%d created, %d moved, %d deleted.\n", report.Created, report.Moved, report.Deleted)
	if len(report.Lost) > 0 {
		fmt.Fprintln(out, "Only the map server knew these objects, so they cannot come back:", logging.Printable(strings.Join(report.Lost, ", ")))
	}
	if unnamed := report.LostCount - len(report.Lost); unnamed > 0 {
		fmt.Fprintf(out, "The same goes for %d more.\n", unnamed)
	}
	if report.LeftCount > 0 {
		printTable(out, "LEFT WHAT LAST-CHANGED-BY WHY", report.Left[:min(len(report.Left), leftShown)], func(left admin.Left) []any {
			return []any{cmp.Or(left.Object, "(the map)"), cmp.Or(left.Asset, "-"), cmp.Or(left.LastBy, "-"), cmp.Or(leftReasons[revert.Reason(left.Reason)], left.Reason)}
		})
	}
	if report.LeftCount > leftShown {
		fmt.Fprintf(out, "%d more are left.\n", report.LeftCount-leftShown)
	}
	if report.Seq != report.Before {
		fmt.Fprintf(out, "To reverse this, restore the map with --seq %d\n", report.Before)
	}
	for _, note := range report.Notes {
		fmt.Fprintln(out, logging.Printable(note))
	}
}
