//go:build unix

package cli

import (
	"errors"
	"io/fs"
	"os"
	"syscall"

	"github.com/mapweave/mapweave/internal/config"
	"github.com/mapweave/mapweave/store/filestore"
)

// returnToOwner gives what root has written in the data folder to the folder's owner, whose server could not open it otherwise.
func returnToOwner(cfg config.Config) error {
	folder, err := os.Stat(cfg.DataDir)
	if err != nil || cfg.MongoURL != "" || os.Geteuid() != 0 {
		return nil // nothing was written there
	}
	owner := folder.Sys().(*syscall.Stat_t)
	if owner.Uid == 0 {
		return nil
	}
	root, err := os.OpenRoot(cfg.DataDir)
	if err != nil {
		return err
	}
	defer root.Close()
	return fs.WalkDir(root.FS(), ".", func(name string, _ fs.DirEntry, err error) error {
		info, failed := root.Lstat(name)
		if err = errors.Join(err, failed); err != nil {
			return err
		}
		// A second link may be to a file of root's elsewhere.
		if file := info.Sys().(*syscall.Stat_t); file.Uid != 0 || !info.IsDir() && file.Nlink > 1 || !filestore.Owns(name) {
			return nil
		}
		return root.Lchown(name, int(owner.Uid), int(owner.Gid))
	})
}
