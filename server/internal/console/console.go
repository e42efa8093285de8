// Package console is the browser console: one page and its files, embedded in the binary.
package console

import (
	"bytes"
	"crypto/sha256"
	"embed"
	"fmt"
	"io/fs"
	"maps"
	"net/http"
	"path"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/klauspost/compress/gzhttp"

	"github.com/mapweave/mapweave/internal/must"
	"github.com/mapweave/mapweave/sdk/js"
)

//go:embed index.html
var page string

//go:embed static
var static embed.FS

// Handler serves the page at the root, and its files in a folder that is named after their contents.
// So a browser keeps them for good, and never mixes two releases.
func Handler() http.Handler {
	routes := sync.OnceValue(newRoutes) // most servers are never asked
	return gzhttp.GzipHandler(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) { routes().ServeHTTP(w, r) }))
}

func newRoutes() http.Handler {
	files := files{}
	files.add("", must.Get(fs.Sub(static, "static")))
	files.add("sdk/", js.Files())
	folder := "static/" + files.fingerprint() + "/"
	html := strings.Replace(page, "<!-- modules -->", files.preloads(), 1)

	mux := http.NewServeMux()
	mux.Handle("/{$}", serve("index.html", []byte(strings.ReplaceAll(html, `"static/`, `"`+folder)), "no-store"))
	for name, content := range files {
		mux.Handle("/"+folder+name, serve(name, content, "max-age=31536000, immutable"))
	}
	return mux
}

func serve(name string, content []byte, caching string) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("Cache-Control", caching)
		http.ServeContent(w, r, name, time.Time{}, bytes.NewReader(content))
	}
}

// files holds contents by path.
type files map[string][]byte

func (f files) add(folder string, from fs.FS) {
	must.Do(fs.WalkDir(from, ".", func(name string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() {
			f[folder+name], err = fs.ReadFile(from, name)
		}
		return err
	}))
}

func (f files) fingerprint() string {
	sum := sha256.New()
	fmt.Fprintf(sum, "%q", f) // in the order of the keys
	return fmt.Sprintf("%.8x", sum.Sum(nil))
}

// preloads lets a browser ask for all modules at once, and not level by level as it reads their imports.
// It opens only six connections, so the modules of the first screen come first.
func (f files) preloads() string {
	var links strings.Builder
	left := slices.Sorted(maps.Keys(f))
	for _, pattern := range []string{"home/*.js", "ui/*.js", "sdk/names.js", "*.js", "*/*.js"} {
		left = slices.DeleteFunc(left, func(name string) bool {
			matches := must.Get(path.Match(pattern, name))
			if matches {
				fmt.Fprintf(&links, `<link rel="modulepreload" href="static/%s" />`, name)
			}
			return matches
		})
	}
	return links.String()
}
