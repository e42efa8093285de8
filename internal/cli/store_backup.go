package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"time"

	"github.com/spf13/cobra"

	"github.com/mapweave/mapweave/internal/admin"
	"github.com/mapweave/mapweave/internal/backup"
	"github.com/mapweave/mapweave/internal/logging"
	"github.com/mapweave/mapweave/store"
	"github.com/mapweave/mapweave/store/filestore"
	"github.com/mapweave/mapweave/store/mongostore"
)

func newBackupCommand() *cobra.Command {
	return storeCommand("backup FILE", "Copy every map, with its history and rights, to a file; the server may be running", func(r *storeRun) error {
		stream, err := r.openBackup()
		if err != nil {
			return err
		}
		defer stream.Close()
		// The file takes its name only once all of it has been read back as whole.
		var contents backup.Contents
		checked := pipe(func(out io.Writer) (err error) {
			contents, err = backup.Check(io.TeeReader(stream, io.MultiWriter(out, r.progress)))
			return err
		})
		defer checked.Close()
		path := r.args[0]
		err = admin.WriteFileAs(path, checked, 0o600, func() string {
			// The earlier backup may be the one that is needed now.
			if earlier, err := os.Stat(path); err == nil && earlier.Size() > 0 && (len(contents.LeftOut) > 0 || contents.Maps == 0) {
				path += ".incomplete"
			}
			return path
		})
		if ctx := r.cmd.Context(); err != nil && ctx.Err() != nil {
			return fmt.Errorf("nothing written to %s: %w", path, context.Cause(ctx))
		} else if err != nil {
			return err
		}
		err = show(&r.adminRun, contents, func(out io.Writer, c backup.Contents) {
			fmt.Fprintf(out, "Wrote %s (%d bytes): %s.\n", path, r.progress.bytes.Load(), describeContents(c))
			printLeftOut(out, c)
		})
		return cmp.Or(err, shortcoming(contents, r.args[0], path))
	})
}

func shortcoming(contents backup.Contents, asked, written string) (err error) {
	if len(contents.LeftOut) > 0 {
		err = errors.New("the backup can be recovered, but lacks what is listed; see `mapweave verify`")
	}
	if written != asked {
		return fmt.Errorf("%s is left as it was, and the new file is %s: %w", asked, written, cmp.Or(err, errors.New("the store has no maps; do the settings name the right one?")))
	}
	return err
}

func (r *storeRun) openBackup() (io.ReadCloser, error) {
	if r.store == nil {
		return r.client.Open(r.cmd.Context(), admin.Request{Path: "backup"})
	}
	return pipe(func(out io.Writer) error { return backup.Write(r.cmd.Context(), r.store, out) }), nil
}

// pipe returns what write writes, and then its error.
func pipe(write func(io.Writer) error) io.ReadCloser {
	reader, writer := io.Pipe()
	go func() { writer.CloseWithError(write(writer)) }()
	return reader
}

func newRecoverCommand() *cobra.Command {
	cmd := adminCommand("recover FILE", "Load a backup into the empty store that the settings name, with the server stopped", nil)
	cmd.ResetFlags()
	cmd.Flags().Bool("json", false, "print JSON")
	cmd.RunE = func(_ *cobra.Command, args []string) error {
		r := startRun(cmd, args)
		defer r.progress.stop()
		contents, err := recoverFile(&r)
		if err != nil {
			return fmt.Errorf("nothing recovered from %s: %w", args[0], err)
		}
		return show(&r, contents, func(out io.Writer, c backup.Contents) {
			fmt.Fprintf(out, "Recovered %s, as of %s.\n", describeContents(c), time.UnixMilli(c.At).Format(time.DateTime))
			printLeftOut(out, c)
		})
	}
	return cmd
}

func recoverFile(r *adminRun) (contents backup.Contents, err error) {
	ctx := r.cmd.Context()
	cfg, err := loadConfig(r.cmd)
	if err != nil {
		return contents, err
	}
	if info, err := os.Stat(r.args[0]); err == nil && !info.Mode().IsRegular() {
		return contents, errors.New("it is not a plain file, which it must be, as it is checked first and then read again")
	}
	file, err := os.Open(r.args[0])
	if err != nil {
		return contents, err
	}
	defer file.Close()
	defer context.AfterFunc(ctx, func() { _ = file.Close() })()
	if contents, err = backup.Check(file); err == nil {
		_, err = file.Seek(0, io.SeekStart)
	}
	fill := func(to store.Store) error { return backup.Recover(ctx, io.TeeReader(file, r.progress), contents, to) }
	switch {
	case err != nil:
	case cfg.MongoURL != "":
		err = mongostore.Fill(ctx, cfg.MongoURL, cfg.MongoDatabase, commandLog(r.cmd), fill)
	default:
		err = errors.Join(filestore.Fill(cfg.DataDir, fill), returnToOwner(cfg))
	}
	if errors.Is(err, filestore.ErrInUse) {
		err = fmt.Errorf("%w: stop the server first", err)
	} else if err != nil && ctx.Err() != nil {
		err = context.Cause(ctx)
	}
	return contents, err
}

func describeContents(c backup.Contents) string {
	return fmt.Sprintf("%s, %s and %s", plural(c.Maps, "map"), plural(c.Records, "record"), plural(c.Snapshots, "snapshot"))
}

func printLeftOut(out io.Writer, c backup.Contents) {
	for _, what := range c.LeftOut {
		fmt.Fprintln(out, "Not in the backup:", logging.Printable(what))
	}
}
