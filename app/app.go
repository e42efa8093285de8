// Package app is the whole of Mapweave, for a program that adds hooks to it. See docs/library.md.
package app

import (
	"os"

	"github.com/mapweave/mapweave/hook"
	"github.com/mapweave/mapweave/internal/cli"
)

// Main runs the command line of mapweave, with the hooks in each server that it starts, and exits.
func Main(hooks hook.Hooks) { os.Exit(cli.Main(hooks)) }
