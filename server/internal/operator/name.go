package operator

import (
	"fmt"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/mapweave/mapweave/commands"
)

const maxName = 200

// checkName is for the names of maps and moments, and the reasons for bans.
func checkName(name string) error {
	if strings.TrimSpace(name) == "" || !utf8.ValidString(name) || utf8.RuneCountInString(name) > maxName || strings.ContainsFunc(name, unicode.IsControl) {
		return commands.AsRefusal(fmt.Errorf("%.40q is not one line of 1 to %d characters", name, maxName))
	}
	return nil
}
