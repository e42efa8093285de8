// Package js holds the sources of the JavaScript client, so that a server can hand them to browsers.
package js

import (
	"embed"
	"io/fs"
)

//go:embed src
var embedded embed.FS

// Files returns the modules. The entry is index.js.
func Files() fs.FS {
	files, _ := fs.Sub(embedded, "src") // fails only for an invalid path
	return files
}
