package cli

import (
	"cmp"
	"fmt"
	"io"
	"strconv"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/mapweave/mapweave/internal/admin"
	"github.com/mapweave/mapweave/internal/config"
	"github.com/mapweave/mapweave/internal/history"
)

func newHistoryCommand() *cobra.Command {
	var limit int
	cmd := adminCommand("history MAP", "Show who changed what and when, newest first", func(r *adminRun) error {
		since, _, badSince := r.timeFlag("since")
		_, until, badUntil := r.timeFlag("until")
		if err := cmp.Or(badSince, badUntil); err != nil {
			return err
		}
		query := r.onMap("before", "user", "object", "action", "ago")
		query.Set("limit", strconv.Itoa(limit))
		setTime(query, "since", since)
		setTime(query, "until", until)
		return callAndShow(r, admin.Request{Path: "history", Query: query}, printHistory)
	})
	flags := cmd.Flags()
	flags.IntVar(&limit, "limit", 30, "how many changes to show, up to 1000")
	flags.Uint64("before", 0, "show only changes before this `seq`")
	flags.String("user", "", "show only this `user`'s changes")
	flags.String("object", "", "show only changes to the object with this `id`")
	flags.String("action", "", "show only this `action`: "+strings.Join(history.Actions, ", "))
	flags.String("since", "", "show only changes from this "+timeForms)
	flags.String("until", "", "show only changes up to this `time`")
	config.DurationVar(flags, new(time.Duration), "ago", 0, "show only the changes of the last 90s, 10m, 2h, 3d")
	cmd.MarkFlagsMutuallyExclusive("since", "ago")
	return cmd
}

func printHistory(out io.Writer, page admin.History) {
	printTable(out, "BEFORE AFTER TIME USER ACTION OBJECT WHAT LABEL", page.Changes, func(c admin.Change) []any {
		return []any{c.FirstSeq - 1, c.Seq, localTime(c.At), c.User, c.Action, cmp.Or(c.Object, "-"), what(c), c.Label}
	})
	if page.Next != 0 {
		fmt.Fprintf(out, "Older changes: --before %d\n", page.Next)
	}
}

func what(c admin.Change) string {
	switch {
	case c.Asset != "" && c.Objects > 1:
		return fmt.Sprintf("%s and %d more", c.Asset, c.Objects-1)
	case c.Asset != "":
		return c.Asset
	case c.Objects > 1:
		return fmt.Sprintf("%d objects", c.Objects)
	case c.Objects == 1:
		return "1 object"
	}
	return "-"
}
