// Package console is the browser console: static files, embedded in the binary.
package console

import (
	"embed"
	"io/fs"
	"net/http"
)

//go:embed static
var embedded embed.FS

// Handler serves the console at the root.
func Handler() http.Handler {
	files, _ := fs.Sub(embedded, "static") // fails only for an invalid path
	return http.FileServerFS(files)
}
