package config

import (
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"reflect"
	"regexp"
	"strconv"
	"strings"
	"time"
	"unicode"
)

const listKind = "list"

// kindName is the word for a setting's type in --help.
func kindName(t reflect.Type) string {
	switch {
	case t == reflect.TypeFor[time.Duration]():
		return "duration"
	case t.Kind() == reflect.Slice:
		return listKind
	default:
		return t.Name()
	}
}

// slips are the marks of a value that a shell, a template or JSON did not treat as its writer expected.
var slips = []struct {
	mark    *regexp.Regexp
	problem string
}{
	{regexp.MustCompile(`^(".*"|'.*')$`), "has quotes around it, which would be part of the value"},
	{regexp.MustCompile(`\$\{\w{3,}(:?[-?][^}]*)?\}|\$\(\w{3,}\)|^\$[A-Z_]+(/|$)|^\{\{.*\}\}$|^<no value>$`), "holds a placeholder that nothing has filled in"},
	{regexp.MustCompile(`^~[/\\]`), "starts with ~, which only a shell expands; write the whole path"},
}

// wholeFloat is how templates write integers, as in 1e+06. It leaves out 10.000, which may be ten thousand.
var wholeFloat = regexp.MustCompile(`^\d+(\.0|(\.\d+)?e\+?\d+)$`)

// decode stores a flag's or variable's text, or a JSON value, in the setting's field of cfg.
// Secrets are strings, and no error quotes a string setting.
func decode(raw any, setting reflect.StructField, cfg *Config) error {
	target := reflect.ValueOf(cfg).Elem().FieldByIndex(setting.Index).Addr().Interface()
	if list, ok := target.(*[]string); ok {
		return decodeList(raw, list)
	}
	written, err := scalar(raw)
	if err != nil {
		return err
	}
	text := strings.TrimSpace(written)
	switch target := target.(type) {
	case *string:
		if *target = text; target == &cfg.TokenSecret {
			*target = written // the verifier tries it with and without the space around it
		} else if strings.ContainsFunc(text, unicode.IsControl) {
			err = errors.New(`holds a line break or a control character (in JSON, write \ as \\)`)
		}
	case *int:
		*target, err = parseInt(text)
	case *bool:
		*target, err = parseBool(text)
	case *time.Duration:
		*target, err = ParseDuration(text)
	}
	return err
}

func scalar(raw any) (string, error) {
	switch raw.(type) {
	case string, json.Number, bool:
	default:
		return "", errors.New("expected a single value, not a list, an object or null")
	}
	text := fmt.Sprint(raw)
	for _, slip := range slips {
		if slip.mark.MatchString(strings.TrimSpace(text)) {
			return "", errors.New(slip.problem)
		}
	}
	return text, nil
}

func parseInt(text string) (int, error) {
	if n, err := strconv.Atoi(text); err == nil {
		return n, nil
	}
	if n, _ := strconv.ParseFloat(text, 64); wholeFloat.MatchString(text) && n == math.Trunc(n) && n <= math.MaxInt32 {
		return int(n), nil
	}
	return 0, fmt.Errorf("%q is not a whole number", text)
}

func parseBool(text string) (bool, error) {
	switch strings.ToLower(text) {
	case "true", "t", "1", "yes", "on":
		return true, nil
	case "false", "f", "0", "no", "off":
		return false, nil
	}
	return false, fmt.Errorf("%q is not true or false", text)
}

// decodeList takes a JSON list, or text with commas or line breaks between the items.
func decodeList(raw any, list *[]string) (err error) {
	items, isList := raw.([]any)
	if !isList {
		if items, err = splitList(raw); err != nil {
			return err
		}
	}
	*list = nil
	for _, item := range items {
		text, err := scalar(item)
		if err != nil {
			return err
		}
		*list = append(*list, text)
	}
	return nil
}

var errList = errors.New(`expected a list, as a,b or as ["a", "b"]; only the second may have a space inside an item`)

func splitList(raw any) (items []any, err error) {
	text, err := scalar(raw)
	if text = strings.TrimSpace(text); err != nil {
		return nil, fmt.Errorf("%w: %w", errList, err)
	}
	if strings.HasPrefix(text, "[") && !strings.Contains(text, "::") { // the exception is an IPv6 host
		if !json.Valid([]byte(text)) {
			return nil, errList
		}
		err = newDecoder([]byte(text)).Decode(&items)
		return items, err
	}
	for item := range strings.SplitSeq(strings.ReplaceAll(text, "\n", ","), ",") {
		if item = strings.TrimSpace(item); strings.ContainsFunc(item, unicode.IsSpace) {
			return nil, errList
		} else if item != "" {
			items = append(items, item)
		}
	}
	return items, nil
}
