package cli

import (
	"os"
	"path/filepath"
	"strings"
)

func (o *operator) exportsGLTF() {
	for name, start := range map[string]string{"map.GLB": "glTF", "map.gltf": `{"asset":`, "map.json": `{"version":`} {
		file := filepath.Join(o.t.TempDir(), name)
		o.sees("Wrote", "export", "7", file)
		if data, _ := os.ReadFile(file); !strings.HasPrefix(string(data), start) || !strings.Contains(string(data), `"asset":"table"`) {
			o.t.Errorf("%s holds %.200q", name, data)
		}
		if start == "glTF" {
			o.fails("glTF cannot be imported", "import", "8", file)
		}
	}
	o.sees(`"generator":"Mapweave"`, "export", "7", "--format", "gltf")
	o.fails("json, gltf or glb", "export", "7", "--format", "obj")
}
