// Package gltf writes a scene as glTF 2.0: a node for each object, with a box to stand for its asset.
package gltf

import (
	"bufio"
	"encoding/base64"
	"encoding/binary"
	"encoding/json"
	"errors"
	"io"
	"math"
)

// Write writes a .gltf file, which is JSON and needs no other file.
func Write(w io.Writer, m Map) error {
	out := bufio.NewWriterSize(w, 64<<10)
	err := newTree(m).write(out, "data:application/octet-stream;base64,"+base64.StdEncoding.EncodeToString(box))
	return errors.Join(err, out.Flush())
}

// WriteBinary writes a .glb file.
func WriteBinary(w io.Writer, m Map) error {
	// The size comes first, and encoding twice spares holding all the text.
	t := newTree(m)
	var size counter
	if err := t.write(&size, ""); err != nil {
		return err
	}
	const head, chunkHead, version = 12, 8, 2
	padding := "   "[:-size&3]
	text := int64(size) + int64(len(padding))
	total := head + chunkHead + text + chunkHead + int64(len(box))
	if total > math.MaxUint32 {
		return errors.New("the scene is too large for a .glb file, which holds 4 GiB")
	}
	le, out := binary.LittleEndian, bufio.NewWriterSize(w, 64<<10)
	start := le.AppendUint32(le.AppendUint32([]byte("glTF"), version), uint32(total))
	_, _ = out.Write(append(le.AppendUint32(start, uint32(text)), "JSON"...)) // Flush reports any error
	err := t.write(out, "")
	_, _ = out.Write(append(le.AppendUint32([]byte(padding), uint32(len(box))), "BIN\x00"...))
	_, _ = out.Write(box)
	return errors.Join(err, out.Flush())
}

type counter int64

func (c *counter) Write(b []byte) (int, error) {
	*c += counter(len(b))
	return len(b), nil
}

// write writes the JSON, a node a line. Without a URI, the box is in the file's binary chunk.
func (t *tree) write(w io.Writer, uri string) (err error) {
	encoder := json.NewEncoder(w)
	encoder.SetEscapeHTML(false) // a property's text stays as it is
	put := func(before string, value any) {
		if err == nil {
			_, err = io.WriteString(w, before)
		}
		if err == nil && value != nil {
			err = encoder.Encode(value)
		}
	}
	put(`{"asset":{"version":"2.0","generator":"Mapweave"},"scene":0,"scenes":[`, t.root())
	if len(t.objects) > 0 { // glTF allows no empty list
		put(`],`+boxMesh+`,"buffers":[`, buffer{len(box), uri})
		put(`],"nodes":[`+"\n", t.node(0))
	}
	for i := 1; i < len(t.objects) && err == nil; i++ {
		put(",", t.node(i))
	}
	put("]}\n", nil)
	return err
}

type buffer struct {
	Size int    `json:"byteLength"`
	URI  string `json:"uri,omitempty"`
}
