package config

import (
	"fmt"
	"reflect"
	"slices"
	"strings"
	"time"

	"github.com/spf13/pflag"
	"github.com/spf13/viper"
)

const fileFlag = "config"

var settings = reflect.VisibleFields(reflect.TypeFor[Config]())

// AddFlags defines --config and a flag for every setting.
func AddFlags(flags *pflag.FlagSet) {
	flags.String(fileFlag, "", "settings `file` (default "+defaultFile+", if there is one)")
	defaults := reflect.ValueOf(Default())
	for _, setting := range settings {
		value := &flagText{kind: kindName(setting.Type)}
		flag := flags.VarPF(value, setting.Tag.Get("flag"), "", setting.Tag.Get("help"))
		if preset := defaults.FieldByIndex(setting.Index); !preset.IsZero() {
			flag.DefValue = fmt.Sprint(preset)
			if d, ok := reflect.TypeAssert[time.Duration](preset); ok {
				flag.DefValue = FormatDuration(d)
			}
		}
		if setting.Type.Kind() == reflect.Bool {
			flag.NoOptDefVal = "true"
		}
	}
}

// Load returns settings that are each valid: flags from AddFlags beat variables, which beat the file.
func Load(flags *pflag.FlagSet) (Config, error) {
	sources, err := gather(flags)
	if err != nil {
		return Config{}, err
	}
	cfg := Default()
	for _, setting := range settings {
		if !sources.IsSet(setting.Name) {
			continue
		}
		if err := decode(sources.Get(setting.Name), setting, &cfg); err != nil {
			return Config{}, fmt.Errorf("setting %s: %w", setting.Name, err)
		}
	}
	return cfg, cfg.validateEach()
}

func gather(flags *pflag.FlagSet) (*viper.Viper, error) {
	if err := checkVariables(); err != nil {
		return nil, err
	}
	file, err := readFile(flags.Lookup(fileFlag).Value.String())
	if err != nil {
		return nil, err
	}
	sources := viper.New()
	for _, setting := range settings {
		if err := sources.BindEnv(setting.Name, variable(setting.Name)); err != nil {
			return nil, err
		}
		flag := flags.Lookup(setting.Tag.Get("flag"))
		if err := sources.BindPFlag(setting.Name, untyped(flag)); err != nil {
			return nil, err
		}
		if secret, err := readSecretFile(setting); err != nil {
			return nil, err
		} else if secret != nil && !flag.Changed {
			sources.Set(setting.Name, secret)
		}
	}
	return sources, sources.MergeConfigMap(file)
}

// similarSetting finds the setting whose key differs from name only in letter case and word separators.
func similarSetting(name string) (reflect.StructField, bool) {
	name = strings.NewReplacer("_", "", "-", "", " ", "").Replace(name)
	i := slices.IndexFunc(settings, func(s reflect.StructField) bool { return strings.EqualFold(s.Name, name) })
	return settings[max(i, 0)], i >= 0
}

// flagText keeps a flag as typed, so that all three sources share one decoder and its messages.
type flagText struct{ kind, text string }

func (f *flagText) String() string { return f.text }
func (f *flagText) Type() string   { return f.kind }

func (f *flagText) Set(text string) error {
	if f.kind == listKind && f.text != "" {
		text = f.text + "," + text
	}
	f.text = text
	return nil
}

// untyped hides the flag's type from viper, which would turn a bad number into zero.
func untyped(flag *pflag.Flag) *pflag.Flag {
	return &pflag.Flag{Changed: flag.Changed, Value: &flagText{text: flag.Value.String()}}
}
