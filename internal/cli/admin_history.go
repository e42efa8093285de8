package cli

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"strconv"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/mapweave/mapweave/internal/admin"
	"github.com/mapweave/mapweave/internal/config"
	"github.com/mapweave/mapweave/internal/logging"
)

func newHistoryCommand() *cobra.Command {
	var limit int
	var before uint64
	cmd := adminCommand("history MAP", "Show who changed what and when, newest first", func(r *adminRun) error {
		query := r.onMap()
		query.Set("limit", strconv.Itoa(limit))
		query.Set("before", strconv.FormatUint(before, 10))
		return callAndShow(r, admin.Request{Path: "history", Query: query}, printHistory)
	})
	cmd.Flags().IntVar(&limit, "limit", 30, "how many changes to show, up to 1000")
	cmd.Flags().Uint64Var(&before, "before", 0, "show only changes before this `seq`")
	return cmd
}

func printHistory(out io.Writer, page admin.History) {
	printTable(out, "BEFORE AFTER TIME USER ACTION OBJECT", page.Changes, func(c admin.Change) []any {
		return []any{c.FirstSeq - 1, c.Seq, time.UnixMilli(c.At).Format(time.DateTime), c.User, c.Action, cmp.Or(c.Object, "-")}
	})
	if page.Next != 0 {
		fmt.Fprintf(out, "Older changes: --before %d\n", page.Next)
	}
}

func newRestoreCommand() *cobra.Command {
	var moment momentFlags
	cmd := adminCommand("restore MAP", "Take a map back to an earlier moment", func(r *adminRun) error {
		query, err := moment.query(r)
		if err != nil {
			return err
		}
		return callAndShow(r, admin.Request{Method: http.MethodPost, Path: "restore", Query: query}, printReport)
	})
	moment.addTo(cmd)
	cmd.MarkFlagsOneRequired("seq", "at", "ago")
	return cmd
}

func printReport(out io.Writer, report admin.Report) {
	fmt.Fprintf(out, "%d created, %d moved, %d deleted.\n", report.Created, report.Moved, report.Deleted)
	if len(report.Lost) > 0 {
		fmt.Fprintln(out, "Only the map server knew these objects, so they cannot come back:", logging.Printable(strings.Join(report.Lost, ", ")))
	}
	if unnamed := report.LostCount - len(report.Lost); unnamed > 0 {
		fmt.Fprintf(out, "The same goes for %d more.\n", unnamed)
	}
	if report.Seq != report.Before {
		fmt.Fprintf(out, "To reverse this, restore the map with --seq %d\n", report.Before)
	}
}

// momentFlags are the three ways to name a moment.
type momentFlags struct {
	seq uint64
	at  string
	ago time.Duration
}

func (m *momentFlags) addTo(cmd *cobra.Command) {
	cmd.Flags().Uint64Var(&m.seq, "seq", 0, "the moment, as a number from the history's BEFORE or AFTER column")
	cmd.Flags().StringVar(&m.at, "at", "", "the moment, as a `time`: \"2027-01-31 14:30\" in this machine's zone, or RFC 3339")
	config.DurationVar(cmd.Flags(), &m.ago, "ago", 0, "the moment, as a time before now: 90s, 10m, 2h")
	cmd.MarkFlagsMutuallyExclusive("seq", "at", "ago")
}

func (m *momentFlags) query(r *adminRun) (url.Values, error) {
	query := r.onMap()
	switch given := r.cmd.Flags().Changed; {
	case given("seq"):
		query.Set("seq", strconv.FormatUint(m.seq, 10))
	case given("at"):
		at, err := parseMoment(m.at)
		if err != nil {
			return nil, err
		}
		query.Set("at", at.Format(time.RFC3339Nano))
	case m.ago < 0:
		return nil, errors.New("--ago cannot be negative")
	case given("ago"):
		query.Set("at", time.Now().Add(-m.ago).Format(time.RFC3339Nano))
	}
	return query, nil
}

func parseMoment(text string) (time.Time, error) {
	for _, layout := range []string{time.RFC3339, time.DateTime, "2006-01-02T15:04:05", "2006-01-02 15:04", "2006-01-02T15:04"} {
		if at, err := time.ParseInLocation(layout, text, time.Local); err == nil {
			return at, nil
		}
	}
	return time.Time{}, fmt.Errorf("--at %q is not a time such as '2027-01-31 14:30' or 2027-01-31T14:30:00Z", text)
}
