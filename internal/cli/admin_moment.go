package cli

import (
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
)

const timeForms = "`time`: \"2027-01-31 14:30\" in this machine's zone, or RFC 3339"

// addMomentFlags adds the ways to name a moment. The flag for a time is "at", or "since" where what follows the moment counts.
func addMomentFlags(cmd *cobra.Command, timeFlag string) *cobra.Command {
	cmd.Flags().Uint64("seq", 0, "the moment, as a number from the history's BEFORE or AFTER column")
	cmd.Flags().String(timeFlag, "", "the moment, as a "+timeForms)
	config.DurationVar(cmd.Flags(), new(time.Duration), "ago", 0, "the moment, as a time before now: 90s, 10m, 2h, 3d")
	cmd.Flags().String("moment", "", "the moment, by the `name` that 'mapweave moments' gave it")
	cmd.MarkFlagsMutuallyExclusive("seq", timeFlag, "ago", "moment")
	return cmd
}

// onMoment is onMap, with the moment that the flags name.
func (r *adminRun) onMoment(flags ...string) (url.Values, error) {
	query := r.onMap(append([]string{"seq", "ago", "moment"}, flags...)...)
	if first, _, err := r.timeFlag("since"); err != nil {
		return nil, err
	} else if first != nil {
		query.Set("at", strconv.FormatInt(*first-1, 10))
	}
	_, last, err := r.timeFlag("at")
	setTime(query, "at", last)
	return query, err
}

// timeFlag returns the first and last Unix millisecond of the second that the flag names, or nil.
// The history prints whole seconds, and a row's time must take in that row.
func (r *adminRun) timeFlag(name string) (first, last *int64, err error) {
	flag := r.cmd.Flag(name)
	if flag == nil || !flag.Changed {
		return nil, nil, nil
	}
	text := strings.TrimSpace(flag.Value.String())
	for _, layout := range []string{time.RFC3339, time.DateTime, "2006-01-02T15:04:05", "2006-01-02 15:04", "2006-01-02T15:04"} {
		at, err := time.ParseInLocation(layout, text, time.Local)
		if err != nil {
			continue
		}
		if first = new(at.UnixMilli()); strings.ContainsAny(text, ".,") {
			return first, first, nil
		}
		return first, new(*first + 999), nil
	}
	return nil, nil, fmt.Errorf("--%s %q is not a time such as '2027-01-31 14:30' or 2027-01-31T14:30:00Z", name, text)
}

func setTime(query url.Values, name string, at *int64) {
	if at != nil {
		query.Set(name, strconv.FormatInt(*at, 10))
	}
}

func newMomentsCommand() *cobra.Command {
	var add, remove string
	cmd := adminCommand("moments MAP", "List, add or remove named moments, which outlast Retention", func(r *adminRun) error {
		query, err := r.onMoment()
		if err != nil {
			return err
		}
		request := admin.Request{Path: "moments", Query: query}
		switch given := r.cmd.Flags().Changed; {
		case given("add"):
			request.Method = http.MethodPut
		case len(query) > 1:
			return errors.New("a moment goes with --add NAME")
		case given("remove"):
			request.Method = http.MethodDelete
		}
		query.Set("name", add+remove)
		return callAndShow(r, request, func(out io.Writer, moments []admin.Moment) {
			printTable(out, "SEQ TIME NAME", moments, func(m admin.Moment) []any { return []any{m.Seq, localTime(m.At), m.Name} })
		})
	})
	cmd.Flags().StringVar(&add, "add", "", "give this `name` to the present, or to the moment that the other flags name")
	cmd.Flags().StringVar(&remove, "remove", "", "forget this `name`")
	cmd.MarkFlagsMutuallyExclusive("add", "remove")
	return addMomentFlags(cmd, "at")
}
