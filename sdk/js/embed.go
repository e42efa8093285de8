// Package js holds the sources of the JavaScript client, so that a server can hand them to browsers.
package js

import (
	"embed"
	"io/fs"
	"net/http"
)

//go:embed src
var embedded embed.FS

// Handler serves the modules at the root. The entry is index.js.
func Handler() http.Handler {
	files, _ := fs.Sub(embedded, "src") // fails only for an invalid path
	return http.FileServerFS(files)
}
