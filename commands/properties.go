package commands

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"unicode/utf8"

	"github.com/mapweave/mapweave/protocol"
	"github.com/mapweave/mapweave/scene"
)

// maxNesting is what the JSON parsers of other languages take by default, with room for a document around the value.
const maxNesting = 32

// checkProperties returns a copy of well-formed changes of keys, with their JSON compacted.
func checkProperties(changes []protocol.Property) (checked []protocol.Property, err error) {
	if len(changes) > protocol.MaxPropertyChanges {
		return nil, tooLarge("an object", protocol.MaxPropertyKeys, "properties")
	}
	for _, change := range changes {
		if change.Key == "" {
			return nil, errors.New("a property's key is empty")
		}
		if err := checkName("a property's key", change.Key); err != nil {
			return nil, err
		}
		if change.Value, err = compact(change.Value); err != nil {
			return nil, fmt.Errorf("the value of %q %w", change.Key, err)
		}
		checked = append(checked, change)
	}
	return checked, nil
}

func compact(value string) (string, error) {
	if value == "" {
		return "", nil
	}
	var out bytes.Buffer
	if err := json.Compact(&out, []byte(value)); err != nil {
		return "", fmt.Errorf("is not JSON (text needs double quotes): %w", err)
	}
	if !utf8.Valid(out.Bytes()) {
		return "", errors.New("is not UTF-8")
	}
	if nesting(out.Bytes()) > maxNesting {
		return "", tooLarge("a value", maxNesting, "levels of nesting")
	}
	if out.Len() == len(value) {
		return value, nil
	}
	return out.String(), nil
}

// nesting returns the depth of valid JSON.
func nesting(text []byte) (deepest int) {
	depth, quoted := 0, false
	for i := 0; i < len(text); i++ {
		switch c := text[i]; {
		case c == '\\':
			i++
		case c == '"':
			quoted = !quoted
		case quoted:
		case c == '[' || c == '{':
			depth++
			deepest = max(deepest, depth)
		case c == ']' || c == '}':
			depth--
		}
	}
	return deepest
}

func checkPropertySizes(id string, properties scene.Properties) error {
	switch {
	case len(properties) > protocol.MaxPropertyKeys:
		return tooLarge("it", protocol.MaxPropertyKeys, "properties").about(id)
	case properties.Bytes() > protocol.MaxPropertyBytes:
		return tooLarge("its properties", protocol.MaxPropertyBytes, "bytes").about(id)
	}
	return nil
}
