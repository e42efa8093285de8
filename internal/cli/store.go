package cli

import (
	"cmp"
	"errors"
	"fmt"
	"log/slog"
	"path/filepath"

	"github.com/spf13/cobra"

	"github.com/mapweave/mapweave/internal/admin"
	"github.com/mapweave/mapweave/internal/config"
	"github.com/mapweave/mapweave/internal/logging"
	"github.com/mapweave/mapweave/store"
	"github.com/mapweave/mapweave/store/filestore"
	"github.com/mapweave/mapweave/store/mongostore"
)

func newStoreCommands() []*cobra.Command {
	return []*cobra.Command{newBackupCommand(), newRecoverCommand(), newVerifyCommand(), newRepairCommand()}
}

// storeRun is one run of a command on the whole store. It has the store itself, or else a client of the server that has it.
type storeRun struct {
	adminRun
	store store.Store
}

// storeCommand builds a command that works whether the server runs or not.
func storeCommand(use, short string, run func(*storeRun) error) *cobra.Command {
	cmd := adminCommand(use, short, nil)
	cmd.RunE = func(_ *cobra.Command, args []string) (err error) {
		cfg, err := loadConfig(cmd)
		if err != nil {
			return err
		}
		base, _ := cmd.Flags().GetString("url")
		r := &storeRun{adminRun: startRun(cmd, args)}
		defer r.progress.stop()
		if base == "" {
			r.store, err = openIfFree(cmd, cfg)
		}
		if r.store != nil {
			defer func() { err = errors.Join(err, r.store.Close(), returnToOwner(cfg)) }()
		} else if err == nil {
			if r.client, err = admin.NewClient(cfg, base); err != nil {
				return unreached(cfg, base, err)
			}
		}
		if err != nil {
			return err
		}
		if err = run(r); errors.Is(err, admin.ErrNoAnswer) {
			return unreached(cfg, base, err)
		}
		return err
	}
	return cmd
}

// unreached says why the store itself was not tried, which is most often a wrong working directory.
func unreached(cfg config.Config, base string, err error) error {
	if base != "" {
		return err
	}
	folder, _ := filepath.Abs(cfg.DataDir)
	return fmt.Errorf("the data folder %s has no maps or is in use, and its server cannot be asked: %w", cmp.Or(folder, cfg.DataDir), err)
}

func startRun(cmd *cobra.Command, args []string) adminRun {
	asJSON, _ := cmd.Flags().GetBool("json")
	return adminRun{cmd: cmd, args: args, progress: startTransfer(cmd.ErrOrStderr()), asJSON: asJSON}
}

// openIfFree returns nil if only a server can reach the store: it has the folder, or settings that we lack.
func openIfFree(cmd *cobra.Command, cfg config.Config) (store.Store, error) {
	if cfg.MongoURL != "" {
		opened, err := mongostore.Open(cmd.Context(), cfg.MongoURL, cfg.MongoDatabase, commandLog(cmd))
		if err != nil {
			return nil, err
		}
		return opened, nil
	}
	if filled, err := filestore.Filled(cfg.DataDir); err == nil && !filled {
		return nil, nil
	}
	opened, err := filestore.Open(cfg.DataDir)
	if errors.Is(err, filestore.ErrInUse) {
		return nil, nil
	}
	if err != nil {
		return nil, errors.Join(err, returnToOwner(cfg))
	}
	return opened, nil
}

func commandLog(cmd *cobra.Command) *slog.Logger { return logging.New(cmd.ErrOrStderr(), "text") }

func plural[N int | uint64](count N, noun string) string {
	if count != 1 {
		noun += "s"
	}
	return fmt.Sprint(count, " ", noun)
}
