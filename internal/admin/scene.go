package admin

import (
	"bufio"
	"bytes"
	"cmp"
	"encoding/json"
	"io"
	"slices"

	"github.com/mapweave/mapweave/scene"
)

// SceneVersion is the version of the scene file that this program writes. It also reads version 1, which had no parents or properties.
const SceneVersion = 2

// SceneHead is what a scene file says about itself. An import needs only the version.
type SceneHead struct {
	Version int    `json:"version"`
	Map     string `json:"map"`
	Seq     uint64 `json:"seq"`
	At      int64  `json:"at"`
}

// Scene is what a scene file holds.
type Scene struct {
	Objects    []*scene.Object
	Properties scene.Properties
}

// WriteScene writes a scene file, an object a line and sorted by id, so that two of them diff well.
func WriteScene(w io.Writer, head SceneHead, s Scene) error {
	out := bufio.NewWriterSize(w, 64<<10)
	var line bytes.Buffer
	encoder := json.NewEncoder(&line)
	encoder.SetEscapeHTML(false) // a property's text stays as it is
	write := func(before string, value any, without string) error {
		line.Reset()
		err := encoder.Encode(value)
		_, _ = out.WriteString(before) // Flush reports any error
		_, _ = out.Write(bytes.TrimSuffix(line.Bytes(), []byte(without)))
		return err
	}
	head.Version = SceneVersion
	if err := write("", struct {
		SceneHead
		Properties fileProperties `json:"properties,omitempty"`
	}{head, s.Properties.JSON()}, "}\n"); err != nil {
		return err
	}
	_, _ = out.WriteString(`,"objects":[`)
	separator := "\n"
	for _, object := range slices.SortedFunc(slices.Values(s.Objects), byID) {
		if err := write(separator, fileObject(object), "\n"); err != nil {
			return err
		}
		separator = ",\n"
	}
	_, _ = out.WriteString("\n]}\n")
	return out.Flush()
}

func byID(a, b *scene.Object) int {
	return cmp.Or(cmp.Compare(len(a.ID), len(b.ID)), cmp.Compare(a.ID, b.ID))
}
