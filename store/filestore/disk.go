package filestore

import (
	"errors"
	"io"
	"os"
	"runtime"
)

// disk makes writes durable, unless it is volatile.
type disk struct{ volatile bool }

func (d disk) sync(file *os.File) error {
	if d.volatile {
		return nil
	}
	return file.Sync()
}

// create writes a file and syncs it, but not its name.
func (d disk) create(path string, parts ...[]byte) error {
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_TRUNC, 0o600)
	if err != nil {
		return err
	}
	for _, part := range parts {
		if err == nil {
			_, err = file.Write(part)
		}
	}
	if err = errors.Join(err, d.sync(file), file.Close()); err != nil {
		_ = os.Remove(path) // a full disk needs the room
	}
	return err
}

// syncFolder makes the names in a folder durable, where the system lets us.
func (d disk) syncFolder(dir string) error {
	if d.volatile || runtime.GOOS == "windows" {
		return nil
	}
	folder, err := os.Open(dir)
	if errors.Is(err, os.ErrPermission) {
		return nil
	}
	if err != nil {
		return err
	}
	defer folder.Close()
	return folder.Sync()
}

// copyFile syncs the copy, but not its name.
func (d disk) copyFile(from, to string) error {
	source, err := os.Open(from)
	if err != nil {
		return err
	}
	defer source.Close()
	target, err := os.OpenFile(to, os.O_WRONLY|os.O_CREATE|os.O_TRUNC, 0o600)
	if err != nil {
		return err
	}
	_, err = io.Copy(target, source)
	return errors.Join(err, d.sync(target), target.Close())
}
