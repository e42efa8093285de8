// Package admin holds what the admin API's server and its command line share:
// the credential, the JSON documents, the scene file and an HTTP client.
package admin

import (
	"crypto/rand"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/mapweave/mapweave/internal/config"
)

// CredentialFile is the name, in DataDir, of the credential that the server made for itself.
const CredentialFile = "admin-token"

// Credential returns AdminToken if it is set, and else the one in DataDir.
// With create, a missing one is made.
func Credential(cfg config.Config, create bool) (string, error) {
	if cfg.AdminToken != "" {
		return cfg.AdminToken, nil
	}
	path := filepath.Join(cfg.DataDir, CredentialFile)
	saved, err := os.ReadFile(path)
	switch {
	case errors.Is(err, fs.ErrNotExist) && create:
		token := rand.Text()
		if err = os.MkdirAll(cfg.DataDir, 0o700); err == nil {
			err = WriteFile(path, strings.NewReader(token+"\n"), 0o600)
		}
		if err != nil {
			return "", fmt.Errorf("cannot save the admin credential (set AdminToken, or make DataDir writable): %w", err)
		}
		return token, nil
	case errors.Is(err, fs.ErrNotExist):
		return "", fmt.Errorf("no admin credential at %s: use the server's DataDir, or set MAPWEAVE_ADMINTOKEN", path)
	case err != nil:
		return "", fmt.Errorf("cannot read the admin credential: %w", err)
	}
	token := strings.TrimSpace(strings.TrimPrefix(string(saved), "\uFEFF"))
	if len(token) < 16 {
		return "", fmt.Errorf("the admin credential in %s is under 16 bytes: delete the file to get a new one", path)
	}
	return token, nil
}
