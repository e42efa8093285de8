package admin

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"reflect"
	"strings"
	"unique"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/mapweave/mapweave/scene"
)

const (
	// MaxSceneBytes is the size of the largest scene file that an import takes.
	MaxSceneBytes = 256 << 20
	// maxValueBytes bounds what is decoded in one go, which takes many times its size in memory.
	maxValueBytes = 2 << 20
	// idsPerObject is the rules' limit on ids, deleted ones included, as a multiple of MaxObjects.
	idsPerObject = 4
)

var errValueTooLong = fmt.Errorf("it takes over %d MiB of text", maxValueBytes>>20)

// ReadScene parses a scene file with at most maxObjects live objects. An error names the line.
func ReadScene(file io.Reader, maxObjects int) (Scene, error) {
	text, err := readText(file)
	if err != nil {
		return Scene{}, err
	}
	r := &sceneReader{sceneText: sceneText{text: text}, maxObjects: maxObjects}
	r.json = json.NewDecoder(r)
	r.json.DisallowUnknownFields()
	for _, step := range []func() error{r.checkEncoding, r.checkVersion, r.readDocument} {
		if err := step(); err != nil {
			return Scene{}, fmt.Errorf("line %d: %w", r.line(r.offset), err)
		}
	}
	return Scene{r.objects, r.properties.read()}, nil
}

func readText(file io.Reader) ([]byte, error) {
	return io.ReadAll(transform.NewReader(file, unicode.BOMOverride(transform.Nop)))
}

type sceneReader struct {
	sceneText
	json       *json.Decoder
	maxObjects int
	live       int
	objects    []*scene.Object
	properties fileProperties
}

// more reports whether the list or object has another element, and notes where that starts.
func (r *sceneReader) more() bool {
	r.offset = len(r.text) - len(bytes.TrimLeft(r.text[r.json.InputOffset():], " \t\r\n,:"))
	return r.json.More()
}

func (r *sceneReader) readDocument() error {
	if _, err := r.json.Token(); err != nil {
		return err
	}
	for r.more() {
		name, err := r.json.Token()
		if err != nil {
			return err
		}
		switch name {
		case "objects":
			err = r.readObjects()
		case "properties":
			if err = r.json.Decode(&r.properties); err != nil {
				err = fmt.Errorf(`"properties": %w`, explainMismatch(err))
			}
		case "version", "map", "seq", "at":
			err = r.json.Decode(new(json.RawMessage))
		default:
			err = fmt.Errorf("unknown field %.40q", name)
		}
		if err != nil {
			return err
		}
	}
	if r.objects == nil {
		return errors.New(`"objects" is missing; write "objects": [] for an empty scene`)
	}
	return nil
}

func (r *sceneReader) readObjects() error {
	if opening, err := r.json.Token(); err != nil || opening != json.Delim('[') || r.objects != nil {
		return errors.New(`"objects" must be one list`)
	}
	r.objects = []*scene.Object{}
	offsets := map[string]int{}
	for r.more() {
		object, err := r.readObject(offsets)
		if err != nil {
			return fmt.Errorf("objects[%d]: %w", len(r.objects), err)
		}
		r.objects = append(r.objects, object)
	}
	_, err := r.json.Token()
	return err
}

func (r *sceneReader) readObject(offsets map[string]int) (*scene.Object, error) {
	var written sceneObject
	if err := r.json.Decode(&written); err != nil {
		return nil, explainMismatch(err)
	}
	object, err := written.object()
	if err != nil {
		return nil, err
	}
	if first, taken := offsets[object.ID]; taken {
		return nil, fmt.Errorf("id %q is already used on line %d", object.ID, r.line(first))
	}
	offsets[object.ID] = r.offset
	// A map's many objects are of a few models.
	object.Model = unique.Make(object.Model).Value()
	if !object.Deleted {
		r.live++
	}
	if r.live > r.maxObjects || len(offsets) > idsPerObject*r.maxObjects {
		return nil, errors.New("more objects than the server's MaxObjects allows")
	}
	return object, nil
}

var kindNames = map[reflect.Kind]string{
	reflect.String:  "text in quotes",
	reflect.Bool:    "true or false",
	reflect.Map:     `keys and values, as in {"colour": "red"}`,
	reflect.Slice:   "a list of three numbers",
	reflect.Float32: "numbers that fit a float32",
}

// explainMismatch words a decoding error without Go's type names.
func explainMismatch(err error) error {
	mismatch, ok := errors.AsType[*json.UnmarshalTypeError](err)
	switch {
	case !ok:
		return fmt.Errorf("%.80s", strings.TrimPrefix(err.Error(), "json: "))
	case mismatch.Field == "unset":
		return fmt.Errorf(`"unset" takes a list of keys, found %.40s`, mismatch.Value)
	case mismatch.Field == "":
		return fmt.Errorf("expected an object, found %.40s", mismatch.Value)
	}
	return fmt.Errorf("%q takes %s, found %.40s", mismatch.Field, kindNames[mismatch.Type.Kind()], mismatch.Value)
}
