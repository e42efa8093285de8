package config

import (
	"encoding/json"
	"errors"
	"fmt"
	"reflect"
	"strconv"
	"strings"
	"time"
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

// decode stores a flag's or variable's text, or a JSON value, in the field that target points to.
// Secrets are strings, and no error quotes a string setting.
func decode(raw, target any) error {
	if list, ok := target.(*[]string); ok {
		return decodeList(raw, list)
	}
	text, err := scalar(raw)
	if err != nil {
		return err
	}
	trimmed := strings.TrimSpace(text)
	var want string
	switch target := target.(type) {
	case *string:
		*target = text
	case *int:
		*target, err = strconv.Atoi(trimmed)
		want = "a whole number"
	case *bool:
		*target, err = strconv.ParseBool(trimmed)
		want = "true or false"
	case *time.Duration:
		*target, err = ParseDuration(text)
		return err
	}
	if err != nil {
		return fmt.Errorf("%q is not %s", text, want)
	}
	return nil
}

func scalar(raw any) (string, error) {
	switch raw.(type) {
	case string, json.Number, bool:
		return fmt.Sprint(raw), nil
	default:
		return "", errors.New("expected a single value, not a list, an object or null")
	}
}

// decodeList takes a JSON list, or text with commas between the items.
func decodeList(raw any, list *[]string) error {
	if items, ok := raw.([]any); ok {
		for _, item := range items {
			text, err := scalar(item)
			if err != nil {
				return err
			}
			*list = append(*list, text)
		}
		return nil
	}
	text, err := scalar(raw)
	if err != nil || strings.HasPrefix(text, "[") && json.Valid([]byte(text)) {
		return errors.New(`expected a list: ["a", "b"] in the file, a,b in a flag or variable`)
	}
	for item := range strings.SplitSeq(text, ",") {
		if item = strings.TrimSpace(item); item != "" {
			*list = append(*list, item)
		}
	}
	return nil
}
