package gltf

import (
	"cmp"
	"encoding/json"
	"math"
	"slices"

	"github.com/mapweave/mapweave/protocol"
	"github.com/mapweave/mapweave/scene"
)

// Map is what is written. Its objects may be in any order, and deleted ones are left out.
type Map struct {
	ID         string
	Objects    []*scene.Object
	Properties scene.Properties
}

type tree struct {
	Map
	objects  []*scene.Object  // by the index of their node
	children map[string][]int // by the parent's id, which is empty at the top
}

func newTree(m Map) *tree {
	t := &tree{Map: m, children: map[string][]int{}}
	t.objects = slices.DeleteFunc(slices.Clone(m.Objects), func(o *scene.Object) bool { return o.Deleted })
	slices.SortFunc(t.objects, func(a, b *scene.Object) int { return cmp.Compare(a.ID, b.ID) })
	for i, o := range t.objects {
		t.children[o.Parent] = append(t.children[o.Parent], i)
	}
	return t
}

type extras struct {
	ID           string                     `json:"id"`
	Asset        string                     `json:"asset,omitempty"`
	Type         string                     `json:"type,omitempty"`
	MeshCollider bool                       `json:"meshCollider,omitempty"`
	Rigidbody    bool                       `json:"rigidbody,omitempty"`
	Properties   map[string]json.RawMessage `json:"properties,omitempty"`
}

type root struct {
	Name   string `json:"name"`
	Nodes  []int  `json:"nodes,omitempty"`
	Extras extras `json:"extras"`
}

func (t *tree) root() root {
	return root{t.ID, t.children[""], extras{ID: t.ID, Properties: t.Properties.JSON()}}
}

type node struct {
	Name        string     `json:"name"`
	Mesh        int        `json:"mesh"`
	Translation [3]float32 `json:"translation"`
	Rotation    [4]float32 `json:"rotation"`
	Scale       [3]float32 `json:"scale"`
	Children    []int      `json:"children,omitempty"`
	Extras      extras     `json:"extras"`
}

// node mirrors X: glTF is right-handed, with the same up and forward as ours.
func (t *tree) node(i int) node {
	o := t.objects[i]
	x, y, z, w := quaternion(o.Rotation)
	return node{
		Name: o.ID, Children: t.children[o.ID],
		Translation: [3]float32{0 - o.Position.X, o.Position.Y, o.Position.Z}, // 0 - x is never -0
		Rotation:    [4]float32{float32(x), float32(0 - y), float32(0 - z), float32(w)},
		Scale:       [3]float32{o.Scale.X, o.Scale.Y, o.Scale.Z},
		Extras:      extras{o.ID, o.Asset, o.Type, o.MeshCollider, o.Rigidbody, o.Properties.JSON()},
	}
}

// quaternion turns about Z, then X, then Y.
func quaternion(degrees protocol.Vector) (x, y, z, w float64) {
	half := func(degrees float32) (sin, cos float64) {
		return math.Sincos(math.Mod(float64(degrees), 360) * math.Pi / 360)
	}
	sx, cx := half(degrees.X)
	sy, cy := half(degrees.Y)
	sz, cz := half(degrees.Z)
	return cy*sx*cz + sy*cx*sz, sy*cx*cz - cy*sx*sz, cy*cx*sz - sy*sx*cz, cy*cx*cz + sy*sx*sz
}
