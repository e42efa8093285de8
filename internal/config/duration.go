package config

import (
	"fmt"
	"strings"
	"time"

	"github.com/spf13/pflag"
	str2duration "github.com/xhit/go-str2duration/v2"
)

// ParseDuration reads Go's durations, and also days and weeks: "90s", "1h 30m", "30d". A day is 24 hours.
func ParseDuration(text string) (time.Duration, error) {
	d, err := str2duration.ParseDuration(strings.TrimSpace(unitGaps.Replace(text)))
	if err != nil {
		return 0, fmt.Errorf(`%q is not a duration with a unit, such as "90s", "10m", "12h" or "30d"`, text)
	}
	return d, nil
}

// unitGaps closes a gap after a unit only, so that "1 2h" is not taken for twelve hours.
var unitGaps = strings.NewReplacer("w ", "w", "d ", "d", "h ", "h")

// FormatDuration writes what ParseDuration reads, without units that are zero.
func FormatDuration(d time.Duration) string { return str2duration.String(d) }

// DurationVar defines a flag that ParseDuration reads.
func DurationVar(flags *pflag.FlagSet, target *time.Duration, name string, preset time.Duration, help string) {
	*target = preset
	flags.Var((*durationFlag)(target), name, help)
}

type durationFlag time.Duration

func (f *durationFlag) Type() string { return "duration" }

func (f *durationFlag) String() string {
	if *f == 0 {
		return "0" // which --help does not show as a default
	}
	return FormatDuration(time.Duration(*f))
}

func (f *durationFlag) Set(text string) error {
	d, err := ParseDuration(text)
	*f = durationFlag(d)
	return err
}
