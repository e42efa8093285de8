package admin

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"strconv"
	"unicode/utf8"
)

// sceneText is a scene file, and the place in it that an error would name.
type sceneText struct {
	text   []byte
	handed int // how much of it the decoder has
	offset int // of the value that is being read
}

// Read feeds the decoder, but not far beyond the start of the present value.
func (r *sceneText) Read(p []byte) (int, error) {
	end := min(len(r.text), r.offset+maxValueBytes)
	switch {
	case r.handed == len(r.text):
		return 0, io.EOF
	case r.handed >= end:
		return 0, errValueTooLong
	}
	n := copy(p, r.text[r.handed:end])
	r.handed += n
	return n, nil
}

func (r *sceneText) line(offset int) int {
	return 1 + bytes.Count(r.text[:offset], []byte("\n"))
}

// checkEncoding refuses the bytes that encoding/json would silently replace.
func (r *sceneText) checkEncoding() error {
	if bytes.HasPrefix(r.text, []byte("glTF")) {
		return errors.New("glTF cannot be imported: export the map with --format json")
	}
	if utf8.Valid(r.text) {
		return nil
	}
	for line := range bytes.Lines(r.text) {
		if !utf8.Valid(line) {
			break
		}
		r.offset += len(line)
	}
	return errors.New("the file is not UTF-8: save it again as UTF-8")
}

// checkVersion goes first, so that a newer file is not blamed for its new members. It also checks the syntax.
func (r *sceneText) checkVersion() error {
	var head struct{ Version json.RawMessage }
	err := json.Unmarshal(r.text, &head)
	if syntax, ok := errors.AsType[*json.SyntaxError](err); ok {
		r.offset = max(int(syntax.Offset)-1, 0)
		return fmt.Errorf("not JSON: %w", err)
	}
	switch version, _ := strconv.ParseFloat(string(head.Version[:min(len(head.Version), 20)]), 64); {
	case err != nil || head.Version == nil:
		return fmt.Errorf(`not a scene file, which looks like {"version": %d, "objects": [...]}`, SceneVersion)
	case head.Version[0] == '"':
		return fmt.Errorf(`"version" is %.20s: write it as a number, without quotes`, head.Version)
	case version != 1 && version != SceneVersion:
		return fmt.Errorf(`"version" is %.20s, and this server reads versions 1 to %d`, head.Version, SceneVersion)
	}
	return nil
}
