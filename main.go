// Mapweave is a UDP server for people who build a 3D map together.
package main

import (
	"os"

	"github.com/mapweave/mapweave/internal/cli"
)

func main() {
	os.Exit(cli.Main())
}
