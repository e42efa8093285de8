//go:build !unix

package cli

import "github.com/mapweave/mapweave/internal/config"

func returnToOwner(config.Config) error { return nil }
