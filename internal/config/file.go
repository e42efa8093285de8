package config

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"slices"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

const (
	defaultFile   = "config.json"
	oldServerFile = "ServerConfig.json" // of the Next Reality game server
)

// readFile returns the values of the file that --config names, or else of those in the working directory.
func readFile(path string) (map[string]any, error) {
	if path != "" {
		return readValues(path)
	}
	ours, err := readValues(defaultFile)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, err
	}
	old, err := readValues(oldServerFile)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, err
	}
	if ours == nil {
		return old, nil
	}
	for _, key := range slices.Sorted(maps.Keys(old)) {
		if _, carriedOver := ours[key]; !carriedOver {
			return nil, fmt.Errorf("%s sets %s, and %s does not: remove one of the files, or choose one with --config", oldServerFile, key, defaultFile)
		}
	}
	return ours, nil
}

func readValues(path string) (map[string]any, error) {
	data, err := os.ReadFile(path)
	if err != nil {
		return nil, fmt.Errorf("cannot read the settings: %w", err)
	}
	values, err := parseFile(data)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return values, nil
}

func asUTF8(data []byte) ([]byte, error) {
	data, _, err := transform.Bytes(unicode.BOMOverride(transform.Nop), data)
	if err != nil || !utf8.Valid(data) || bytes.IndexByte(data, 0) >= 0 {
		return nil, errors.New("the file is not UTF-8 text; save it as UTF-8")
	}
	return data, nil
}

func newDecoder(data []byte) *json.Decoder {
	decoder := json.NewDecoder(bytes.NewReader(data))
	decoder.UseNumber() // user ids may be long numbers
	return decoder
}

func parseFile(data []byte) (map[string]any, error) {
	data, err := asUTF8(data)
	if err != nil {
		return nil, err
	}
	var syntax *json.SyntaxError
	if errors.As(json.Unmarshal(data, new(json.RawMessage)), &syntax) {
		line := 1 + bytes.Count(data[:max(syntax.Offset-1, 0)], []byte("\n"))
		return nil, fmt.Errorf("line %d is not valid JSON: %w", line, syntax)
	}
	decoder := newDecoder(data)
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
		setting, found := similarSetting(name)
		key := setting.Name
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
