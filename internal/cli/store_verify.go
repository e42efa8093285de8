package cli

import (
	"fmt"
	"io"
	"net/http"
	"net/url"
	"time"

	"github.com/spf13/cobra"

	"github.com/mapweave/mapweave/internal/admin"
	"github.com/mapweave/mapweave/internal/inspect"
	"github.com/mapweave/mapweave/internal/logging"
)

func newVerifyCommand() *cobra.Command {
	return storeCommand("verify [MAP]", "Read the whole store, or one map, and name what is damaged", func(r *storeRun) error {
		report, err := r.inspect(false)
		if err == nil && len(report.Damaged) > 0 {
			return fmt.Errorf("found damage in %s: `mapweave repair MAP` does what is described, or recover a backup", plural(len(report.Damaged), "map"))
		}
		return err
	})
}

func newRepairCommand() *cobra.Command {
	var dryRun bool
	cmd := storeCommand("repair [MAP]", "Bring a damaged map, or each one, back to its last good moment, and keep the damaged part", func(r *storeRun) error {
		_, err := r.inspect(!dryRun)
		return err
	})
	cmd.Flags().BoolVar(&dryRun, "dry-run", false, "only say what would be lost")
	return cmd
}

func (r *storeRun) inspect(repair bool) (report inspect.Report, err error) {
	mapID := append(r.args, "")[0]
	run, request := inspect.Verify, admin.Request{Path: "verify", Query: url.Values{"map": {mapID}}}
	if repair {
		run, request.Method, request.Path = inspect.Repair, http.MethodPost, "repair"
	}
	if r.store != nil {
		report, err = run(r.cmd.Context(), r.store, mapID)
	} else {
		err = r.client.Call(r.cmd.Context(), request, &report)
	}
	if err != nil {
		return report, err
	}
	return report, show(&r.adminRun, report, printFindings)
}

func printFindings(out io.Writer, report inspect.Report) {
	for _, name := range report.Mended {
		fmt.Fprintf(out, "The file %s was damaged, and has been written anew from its copy. Nothing was lost.\n", name)
	}
	for _, d := range report.Damaged {
		for _, damage := range d.Damage {
			fmt.Fprintln(out, logging.Printable(damage))
		}
		if d.KeptIn == "" {
			fmt.Fprintf(out, "  A repair would lose %s.\n", describeLoss(d))
		} else {
			fmt.Fprintf(out, "  Repaired, with the loss of %s. What was taken out is in %s.\n", describeLoss(d), d.KeptIn)
		}
	}
	fmt.Fprintf(out, "Checked %s: %s and %s are sound", plural(report.Maps, "map"), plural(report.Records, "record"), plural(report.Snapshots, "snapshot"))
	if len(report.Damaged) == 0 {
		fmt.Fprint(out, ", and no map is damaged")
	}
	fmt.Fprintln(out, ".")
}

func describeLoss(d inspect.Damaged) string {
	newest := fmt.Sprintf("the newest %s, after position %d (%s)", plural(d.LostNewest, "record"), d.LastGood, time.UnixMilli(d.LastGoodAt).Format(time.DateTime))
	history := fmt.Sprintf("the oldest %s of its history", plural(d.LostHistory, "record"))
	switch {
	case d.LostNewest > 0 && d.LastGoodAt == 0:
		return fmt.Sprintf("the whole scene (%s)", plural(d.LostNewest, "record"))
	case d.LostNewest > 0 && d.LostHistory > 0:
		return newest + ", and " + history
	case d.LostNewest > 0:
		return newest
	case d.LostHistory > 0:
		return history + ", but nothing of the scene"
	}
	return "only that, and no edit"
}
