package admin

import (
	"crypto/rand"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
)

// WriteFile replaces a file only once all of its content is on disk, so a failure leaves the old one.
func WriteFile(path string, content io.Reader, mode fs.FileMode) error {
	return WriteFileAs(path, content, mode, func() string { return path })
}

// WriteFileAs is WriteFile, but once it has all the content it asks for the file's name, which is path or one beside it.
func WriteFileAs(path string, content io.Reader, mode fs.FileMode, name func() string) error {
	if info, err := os.Lstat(path); err == nil && !info.Mode().IsRegular() {
		return fmt.Errorf("%s is not a plain file, so it is left alone", path)
	}
	file, err := os.OpenFile(path+".part-"+rand.Text()[:8], os.O_WRONLY|os.O_CREATE|os.O_EXCL, mode)
	if err != nil {
		return fmt.Errorf("cannot write %s: %w", path, errors.Unwrap(err))
	}
	_, err = io.Copy(file, content)
	if err = errors.Join(err, file.Sync(), file.Close()); err == nil {
		err = os.Rename(file.Name(), name())
	}
	if err != nil {
		return errors.Join(fmt.Errorf("cannot write %s: %w", path, err), os.Remove(file.Name()))
	}
	return nil
}
