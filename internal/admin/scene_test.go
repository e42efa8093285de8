package admin

import (
	"bytes"
	"fmt"
	"math"
	"reflect"
	"runtime"
	"slices"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"
	"pgregory.net/rapid"

	"github.com/mapweave/mapweave/protocol"
	"github.com/mapweave/mapweave/scene"
)

const sample = `{"version": 1, "objects": [
{"id": "1", "asset": "의자", "type": "Object", "position": [1.5, 0, -2]},
{"id": "2", "external": true, "position": [1, 2, 3], "rotation": [0, 90, 0], "scale": [2, 2, 2]},
{"id": "3", "deleted": true}
]}
`

func TestSampleAsEditorsSaveIt(t *testing.T) {
	want := []*scene.Object{
		{ID: "1", Model: scene.Model{Asset: "의자", Type: "Object", MeshCollider: true, Rigidbody: true},
			Transform: scene.Transform{Position: protocol.Vector{X: 1.5, Z: -2}, Scale: protocol.Vector{X: 1, Y: 1, Z: 1}}},
		{ID: "2", Transform: scene.Transform{
			Position: protocol.Vector{X: 1, Y: 2, Z: 3}, Rotation: protocol.Vector{Y: 90}, Scale: protocol.Vector{X: 2, Y: 2, Z: 2}}},
		{ID: "3", Deleted: true},
	}
	utf16, err := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(sample)
	if err != nil {
		t.Fatal(err)
	}
	for name, text := range map[string]string{
		"plain": sample, "BOM": "\uFEFF" + sample, "CRLF": strings.ReplaceAll(sample, "\n", "\r\n"), "UTF-16": utf16,
	} {
		if got, err := ReadScene(strings.NewReader(text), 2); err != nil || !reflect.DeepEqual(got.Objects, want) {
			t.Errorf("%s: got %v, %v", name, got, err)
		}
	}
}

func TestBadSceneNamesThePlace(t *testing.T) {
	for _, c := range []struct{ old, new, want string }{
		{sample, "", "line 1: not JSON"},
		{sample, "[]", "not a scene file"},
		{sample, `{"version": 1}`, `"objects" is missing`},
		{sample, `{"version": 1, "objects": null}`, `"objects" must be one list`},
		{sample, sample + sample, "line 6: not JSON"},
		{`"version": 1,`, ``, "not a scene file"},
		{`"version": 1,`, `"lights": [], "version": 3,`, `"version" is 3, and this server reads versions 1 to 2`},
		{`"version": 1,`, `"version": "1",`, `"version" is "1": write it as a number`},
		{`"objects"`, `"object"`, `line 1: unknown field "object"`},
		{"true}\n]}", "true}", "line 4: not JSON"},
		{"true}\n", "true},\n", "line 5: not JSON"},
		{"의자", "\xc0\xc7\xc0\xda", "line 2: the file is not UTF-8"},
		{"의자", "a;b", `line 2: objects[0]: "asset"`},
		{`"type": "Object", `, ``, `line 2: objects[0]: "type" is missing`},
		{`"id": "2"`, `"id": 2`, `line 3: objects[1]: "id" takes text in quotes, found number`},
		{`"id": "3"`, `"id": "1"`, `line 4: objects[2]: id "1" is already used on line 2`},
		{`"id": "3"`, `"id": "` + strings.Repeat("9", 129) + `"`, `line 4: objects[2]: "id"`},
		{`{"id": "3", "deleted": true}`, `7`, "line 4: objects[2]: expected an object"},
		{`"rotation"`, `"rotaton"`, `line 3: objects[1]: unknown field "rotaton"`},
		{`, "position": [1.5, 0, -2]`, ``, `line 2: objects[0]: "position" is missing`},
		{"1.5", "1,5", `line 2: objects[0]: "position" must be three numbers`},
		{"1.5", "null", `"position" must be three numbers`},
		{"1.5", "1e39", `takes numbers that fit a float32`},
		{`"type": "Object"`, `"type": "Object", "parent": 2`, `line 2: objects[0]: "parent" takes text in quotes`},
		{`"type": "Object"`, `"type": "Object", "properties": []`, `"properties" takes keys and values`},
		{`"version": 1,`, `"version": 2, "properties": 7,`, `line 1: "properties": expected an object`},
		{`"external": true`, `"external": true, "parent": "1"`, `has no "asset", "parent" or "properties"`},
		{`"external": true`, `"external": true, "asset": "a"`, `has no "asset"`},
		{`"deleted": true`, `"external": true, "position": [0, 0, 0]`, "line 4: objects[2]: more objects than the server's MaxObjects"},
	} {
		_, err := ReadScene(strings.NewReader(strings.Replace(sample, c.old, c.new, 1)), 2)
		if err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("with %.40q: got %v, want %q", c.new, err, c.want)
		}
	}
}

func TestHugeValuesCostLittleAndGiveShortErrors(t *testing.T) {
	const size = 3 << 20
	for _, c := range []struct{ start, repeated, end, want string }{
		{`{"version":[`, `{},`, `{}]}`, `"version" is [{},`},
		{`{"version":1,"map":[`, `{},`, `{}]}`, "over 2 MiB"},
		{`{"version":1,"`, `k`, `":1}`, "over 2 MiB"},
		{`{"version":1,"objects":[{"position":[`, `1,`, `1]}]}`, "objects[0]: it takes over 2 MiB"},
	} {
		file := strings.NewReader(c.start + strings.Repeat(c.repeated, size/len(c.repeated)) + c.end)
		var before, after runtime.MemStats
		runtime.ReadMemStats(&before)
		_, err := ReadScene(file, 100)
		runtime.ReadMemStats(&after)
		if used := after.TotalAlloc - before.TotalAlloc; err == nil || !strings.Contains(err.Error(), c.want) || len(err.Error()) > 200 || used > 15*size {
			t.Errorf("%s… allocated %d MiB and gave %.300v", c.start, used>>20, err)
		}
	}
}

func TestDeletedIDsCountTowardsTheirLimit(t *testing.T) {
	file := `{"version":1,"objects":[`
	for id := range 5 {
		file += fmt.Sprintf(`{"id":"%d","deleted":true},`, id)
	}
	if _, err := ReadScene(strings.NewReader(strings.TrimSuffix(file, ",")+"]}"), 1); err == nil || !strings.Contains(err.Error(), "objects[4]: more objects") {
		t.Error(err)
	}
}

func TestParentsAndPropertiesAsAFormatterLeavesThem(t *testing.T) {
	got, err := ReadScene(strings.NewReader(`{"objects": [
		{"id": "2", "parent": "1", "asset": "lamp", "type": "Object", "position": [0, 1, 0], "properties": {
			"z": null,
			"colour": [ 1, 0.50, 12345678901234567890 ], "label": "<a  b>"
		}}], "properties": {"sky": {"tint": "red"}}, "version": 2}`), 2)
	want := scene.Properties{{Key: "colour", Value: "[1,0.50,12345678901234567890]"}, {Key: "label", Value: `"<a  b>"`}, {Key: "z", Value: "null"}}
	if err != nil || got.Objects[0].Parent != "1" || !slices.Equal(got.Objects[0].Properties, want) || got.Properties.Get("sky") != `{"tint":"red"}` {
		t.Fatalf("got %+v, %v", got, err)
	}
	roundTrip(t, got)
}

func roundTrip(t rapid.TB, s Scene) {
	var file bytes.Buffer
	if err := WriteScene(&file, SceneHead{Map: `"7"`}, s); err != nil {
		t.Fatal(err)
	}
	got, err := ReadScene(&file, len(s.Objects))
	slices.SortFunc(s.Objects, byID)
	same := func(a, b *scene.Object) bool { return a.ID == b.ID && a.Model == b.Model && scene.Same(a, b) }
	if err != nil || !slices.EqualFunc(got.Objects, s.Objects, same) || !slices.Equal(got.Properties, s.Properties) {
		t.Fatalf("wrote %v, read %v, %v", s, got, err)
	}
}

func TestSceneSurvivesWritingAndReading(t *testing.T) {
	name := rapid.StringMatching(`[a-z<>"\\& 가-힣]{1,8}`)
	vector := rapid.Custom(func(t *rapid.T) protocol.Vector {
		n := rapid.SliceOfN(rapid.Float32Range(-math.MaxFloat32, math.MaxFloat32), 3, 3).Draw(t, "xyz")
		return protocol.Vector{X: n[0], Y: n[1], Z: n[2]}
	})
	rapid.Check(t, func(t *rapid.T) {
		var objects []*scene.Object
		for i, kind := range rapid.SliceOf(rapid.IntRange(0, 4)).Draw(t, "kinds") {
			o := &scene.Object{ID: fmt.Sprint(name.Draw(t, "id"), i), Deleted: kind == 0}
			if kind > 0 {
				o.Transform = scene.Transform{Position: vector.Draw(t, "p"), Rotation: vector.Draw(t, "r"), Scale: vector.Draw(t, "s")}
			}
			if kind > 1 {
				o.Model = scene.Model{Asset: name.Draw(t, "asset"), Type: name.Draw(t, "type"), MeshCollider: kind == 2, Rigidbody: kind == 3}
			}
			objects = append(objects, o)
		}
		roundTrip(t, Scene{Objects: objects})
	})
}

func FuzzReadScene(f *testing.F) {
	f.Add(sample)
	f.Add(`{"version":2,"properties":{"a":[1]},"objects":[{"id":"1","parent":"2","asset":"a","type":"t","position":[0,0,0],"properties":{"k":"<"}}]}`)
	f.Add("\xff\xfe{\x00")
	f.Fuzz(func(t *testing.T, text string) {
		if objects, err := ReadScene(strings.NewReader(text), 100); err == nil {
			roundTrip(t, objects)
		}
	})
}
