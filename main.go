// Mapweave is a UDP server for people who build a 3D map together.
package main

import (
	"github.com/mapweave/mapweave/app"
	"github.com/mapweave/mapweave/hook"
)

func main() { app.Main(hook.Hooks{}) }
