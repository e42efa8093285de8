package web

import (
	"errors"
	"io"
	"net/http"

	"github.com/mapweave/mapweave/internal/admin"
	"github.com/mapweave/mapweave/internal/gltf"
)

// sceneFile is a scene as an answer. It is our own JSON unless format names another.
type sceneFile struct {
	head admin.SceneHead
	admin.Scene
	format string
}

var gltfFormats = map[string]struct {
	contentType string
	write       func(io.Writer, gltf.Map) error
}{
	"gltf": {"model/gltf+json", gltf.Write},
	"glb":  {"model/gltf-binary", gltf.WriteBinary},
}

func (r *request) sceneFormat() string {
	format, given := r.text("format")
	if _, known := gltfFormats[format]; given && !known && format != "json" {
		r.check("format", errors.New("must be json, gltf or glb"))
	}
	return format
}

func (f sceneFile) write(w http.ResponseWriter) error {
	if format, ok := gltfFormats[f.format]; ok {
		w.Header().Set("Content-Type", format.contentType)
		return format.write(w, gltf.Map{ID: f.head.Map, Objects: f.Objects, Properties: f.Properties})
	}
	w.Header().Set("Content-Type", "application/json")
	return admin.WriteScene(w, f.head, f.Scene)
}
