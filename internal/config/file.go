package config

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

const defaultFile = "config.json"

// readFile returns the file's values by key. Only the default file may be missing.
func readFile(path string) (map[string]any, error) {
	data, err := os.ReadFile(cmp.Or(path, defaultFile))
	if path == "" && errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	}
	if err != nil {
		return nil, fmt.Errorf("cannot read the settings: %w", err)
	}
	values, err := parseFile(data)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", cmp.Or(path, defaultFile), err)
	}
	return values, nil
}

func parseFile(data []byte) (map[string]any, error) {
	data, _, err := transform.Bytes(unicode.BOMOverride(transform.Nop), data)
	if err != nil || !utf8.Valid(data) || bytes.IndexByte(data, 0) >= 0 {
		return nil, errors.New("the file is not UTF-8 text; save it as UTF-8")
	}
	var syntax *json.SyntaxError
	if errors.As(json.Unmarshal(data, new(json.RawMessage)), &syntax) {
		line := 1 + bytes.Count(data[:max(syntax.Offset-1, 0)], []byte("\n"))
		return nil, fmt.Errorf("line %d is not valid JSON: %w", line, syntax)
	}
	decoder := json.NewDecoder(bytes.NewReader(data))
	decoder.UseNumber() // user ids may be long numbers
	if first, _ := decoder.Token(); first != json.Delim('{') {
		return nil, errors.New(`expected a JSON object, such as {"GameServerPort": 8050}`)
	}
	return readMembers(decoder)
}

// readMembers goes key by key, because decoding into a map would hide a key that is set twice.
func readMembers(decoder *json.Decoder) (map[string]any, error) {
	values := map[string]any{}
	for decoder.More() {
		token, err := decoder.Token()
		if err != nil {
			return nil, err
		}
		name := fmt.Sprint(token)
		key, found := similarKey(name)
		if !found {
			return nil, fmt.Errorf("unknown key %q", name)
		}
		if !strings.EqualFold(key, name) {
			return nil, fmt.Errorf("unknown key %q; did you mean %s?", name, key)
		}
		if _, twice := values[key]; twice {
			return nil, fmt.Errorf("%s is set twice", key)
		}
		var value any
		if err := decoder.Decode(&value); err != nil {
			return nil, err
		}
		values[key] = value
	}
	return values, nil
}
