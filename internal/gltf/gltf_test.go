package gltf

import (
	"bytes"
	"encoding/json"
	"fmt"
	"io"
	"math"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/mapweave/mapweave/geometry"
	"github.com/mapweave/mapweave/internal/testenv"
	"github.com/mapweave/mapweave/protocol"
	"github.com/mapweave/mapweave/scene"
)

// randomMap has its parents first. Only leaves are scaled unevenly, so that it has no shear.
func randomMap(size int) Map {
	random := rand.New(rand.NewPCG(1, 0))
	vector := func(size float32) protocol.Vector {
		return protocol.Vector{X: (random.Float32() - 0.5) * size, Y: (random.Float32() - 0.5) * size, Z: (random.Float32() - 0.5) * size}
	}
	m := Map{ID: "<7>", Properties: scene.Properties{{Key: "sky", Value: `"dusk"`}}}
	for i := range size {
		o := &scene.Object{ID: fmt.Sprint("의자", i), Model: scene.Model{Asset: "chair", Type: "Object"}}
		o.Position, o.Rotation, o.Scale = vector(20), vector(1500), vector(4)
		if i < size/2 {
			o.Scale.Y, o.Scale.Z = o.Scale.X, o.Scale.X
		}
		if i%7 > 0 && size > 1 {
			o.Parent = m.Objects[random.IntN(min(i, size/2))].ID
		}
		m.Objects = append(m.Objects, o)
	}
	return m
}

func written(t *testing.T, write func(io.Writer, Map) error, m Map) *bytes.Buffer {
	t.Helper()
	var file bytes.Buffer
	if err := write(&file, m); err != nil {
		t.Fatal(err)
	}
	return &file
}

func TestTheKhronosValidatorFindsNothing(t *testing.T) {
	validator, _ := filepath.Abs("../../.ci/node_modules/gltf-validator")
	if _, err := os.Stat(validator); err != nil {
		testenv.Lack(t, "gltf-validator is missing: run npm ci in .ci")
	}
	odd := randomMap(50)
	odd.Objects[0].Transform = geometry.Transform{Position: protocol.Vector{X: math.MaxFloat32}, Rotation: protocol.Vector{Y: -math.MaxFloat32}}
	odd.Objects[1].Properties = scene.Properties{{Key: "\"\n", Value: "{\n\"a\": [1e999, null]}"}}
	odd.Objects = append(odd.Objects, scene.Gone("gone"), &scene.Object{ID: "saved"})
	for _, m := range []Map{odd, {ID: "empty"}, {ID: "gone", Objects: []*scene.Object{scene.Gone("1")}}} {
		for _, write := range []func(io.Writer, Map) error{Write, WriteBinary} {
			cmd := exec.Command(testenv.Need(t, "node"), "testdata/validate.cjs", validator)
			cmd.Stdin = written(t, write, m)
			if out, err := cmd.CombinedOutput(); err != nil || string(out) != "version 2.0\n" {
				t.Errorf("%s: %v\n%s", m.ID, err, out)
			}
		}
	}
}

type point [3]float64

func (a point) cross(b point) point {
	return point{a[1]*b[2] - a[2]*b[1], a[2]*b[0] - a[0]*b[2], a[0]*b[1] - a[1]*b[0]}
}

// apply does to a point what the glTF specification says that a node does.
func (n node) apply(p point) point {
	var axis point
	for i := range p {
		p[i], axis[i] = p[i]*float64(n.Scale[i]), float64(n.Rotation[i])
	}
	once := axis.cross(p)
	twice := axis.cross(once)
	for i := range p {
		p[i] += 2*(float64(n.Rotation[3])*once[i]+twice[i]) + float64(n.Translation[i])
	}
	return p
}

func TestAViewerSeesTheMirroredWorld(t *testing.T) {
	m := randomMap(300)
	m.Objects[5].Properties = scene.Properties{{Key: "colour", Value: `"<red>"`}}
	var file struct {
		Scenes []root
		Nodes  []node
	}
	text := written(t, Write, m).String()
	if err := json.Unmarshal([]byte(text), &file); err != nil {
		t.Fatal(err)
	}
	worlds := map[string]geometry.Transform{"": geometry.Identity}
	for _, o := range m.Objects {
		worlds[o.ID] = geometry.Compose(worlds[o.Parent], o.Transform)
	}
	seen := 0
	var walk func(children []int, toWorld func(point) point)
	walk = func(children []int, toWorld func(point) point) {
		for _, i := range children {
			n := file.Nodes[i]
			got := toWorld(n.apply(point{-1, 2, 3}))
			want := geometry.Compose(worlds[n.Name], geometry.Transform{Position: protocol.Vector{X: 1, Y: 2, Z: 3}}).Position
			if off := math.Abs(got[0]+float64(want.X)) + math.Abs(got[1]-float64(want.Y)) + math.Abs(got[2]-float64(want.Z)); !(off < 0.001) {
				t.Errorf("a point of %s is at %v, and in the map at %v", n.Name, got, want)
			}
			seen++
			walk(n.Children, func(p point) point { return toWorld(n.apply(p)) })
		}
	}
	walk(file.Scenes[0].Nodes, func(p point) point { return p })
	const extras = `"extras":{"id":"의자5","asset":"chair","type":"Object","properties":{"colour":"<red>"}}`
	if seen != len(m.Objects) || string(file.Scenes[0].Extras.Properties["sky"]) != `"dusk"` || !strings.Contains(text, extras) {
		t.Errorf("saw %d objects in\n%.2000s", seen, text)
	}
}

func TestTheBoxIsClosedAndFacesOutwards(t *testing.T) {
	r, corners, volume := protocol.NewReader(box), [8]point{}, 0.0
	for i := range corners {
		corners[i] = point{float64(r.Float()), float64(r.Float()), float64(r.Float())}
	}
	edges := map[[2]byte]bool{}
	for at := box[8*12:]; len(at) > 0; at = at[3:] {
		a, normal := corners[at[0]], corners[at[1]].cross(corners[at[2]])
		volume += a[0]*normal[0] + a[1]*normal[1] + a[2]*normal[2]
		for i := range 3 {
			edges[[2]byte{at[i], at[(i+1)%3]}] = true
		}
	}
	if volume/6 != 1 || len(edges) != 36 {
		t.Errorf("it has the volume %v, and %d edges", volume/6, len(edges))
	}
}
