package config

import (
	"fmt"
	"os"
	"reflect"
	"regexp"
	"strings"
)

const (
	variablePrefix = "MAPWEAVE_"
	fileSuffix     = "_FILE"
)

// notSettings matches NAME=value for variables that have our prefix and belong to someone else.
var notSettings = regexp.MustCompile(`^MAPWEAVE(` + strings.Join([]string{
	`_TOKEN=`, // mapweave client's
	`_TEST_`,
	// Kubernetes sets these for each Service whose name starts with mapweave, and Docker for each such link.
	`(_\w+)?_SERVICE_(HOST|PORT\w*)=`,
	`(_\w+)?_PORT(_\d+_(TCP|UDP|SCTP)\w*=|=(tcp|udp|sctp)://)`,
	`(_\w+)?_(NAME=/|ENV_)`,
}, "|") + `)`)

func variable(key string) string { return variablePrefix + strings.ToUpper(key) }

func isSecret(setting reflect.StructField) bool { return setting.Tag.Get("secret") == "true" }

// checkVariables refuses a variable that was meant as a setting and is none.
func checkVariables() error {
	for _, entry := range os.Environ() {
		name, _, _ := strings.Cut(entry, "=")
		if !strings.HasPrefix(strings.ToUpper(name), variablePrefix) || notSettings.MatchString(entry) {
			continue
		}
		key, inFile := strings.CutSuffix(strings.ToUpper(name), fileSuffix)
		setting, found := similarSetting(strings.TrimPrefix(key, variablePrefix))
		if !found {
			return fmt.Errorf("unknown variable %q", name)
		}
		meant := variable(setting.Name)
		if inFile && isSecret(setting) {
			meant += fileSuffix
		}
		if name != meant {
			return fmt.Errorf("unknown variable %q; did you mean %s?", name, meant)
		}
	}
	return nil
}

// readSecretFile returns what is in the file that the setting's _FILE variable names, or nil.
func readSecretFile(setting reflect.StructField) (any, error) {
	name := variable(setting.Name)
	path := strings.TrimSpace(os.Getenv(name + fileSuffix))
	if path == "" {
		return nil, nil
	}
	if os.Getenv(name) != "" {
		return nil, fmt.Errorf("%s and %[1]s%s are both set; keep one", name, fileSuffix)
	}
	data, err := os.ReadFile(path)
	if err == nil {
		data, err = asUTF8(data)
	}
	if failure, ok := err.(*os.PathError); ok { //nolint:errorlint // never wrapped
		err = failure.Err // the path may be the secret itself, put there by mistake
	}
	if err != nil {
		return nil, fmt.Errorf("cannot read the file in %s%s: %w", name, fileSuffix, err)
	}
	if setting.Type.Kind() == reflect.Slice {
		lines := []any{}
		for line := range strings.Lines(string(data)) {
			if line = strings.TrimSpace(line); line != "" {
				lines = append(lines, line)
			}
		}
		return lines, nil
	}
	if strings.TrimSpace(string(data)) == "" {
		return nil, fmt.Errorf("the file in %s%s is empty", name, fileSuffix)
	}
	return string(data), nil
}
