package lineclient

import (
	"fmt"
	"strings"
	"text/tabwriter"
)

// shorthand is a word that stands for a message of the text protocol.
type shorthand struct {
	word, usage, help string
	command           string
	// arguments has {0}, {1}... for what was typed. The last of those may be left out, for the defaults.
	arguments string
	required  int
	defaults  []string
}

const origin, unit = "0/0/0", "1/1/1"

var shorthands = []shorthand{
	{"move", "POSITION [ROTATION]", "move your avatar", "PlayerMove", ";{0};{1}", 1, []string{origin}},
	{"jump", "", "make it jump", "PlayerJump", "", 0, nil},
	{"create", "ID ASSET [POSITION [ROTATION [SCALE]]]", "place an object", "AssetCreate", ";{1};{0};{2};{3};{4};prop;True;True", 2, []string{origin, origin, unit}},
	{"select", "ID", "take its lock", "AssetSelect", ";{0}", 1, nil},
	{"drag", "ID POSITION [ROTATION [SCALE]]", "give it a whole new transform", "AssetMove", ";{0};{1};{2};{3}", 2, []string{origin, unit}},
	{"deselect", "ID", "release its lock", "AssetDeselect", ";{0}", 1, nil},
	{"delete", "ID", "delete the selected object", "AssetDelete", ";{0}", 1, nil},
	{"undo", "", "take back your last step", "Undo", "", 0, nil},
	{"redo", "", "repeat it", "Redo", "", 0, nil},
	{"clear", "", "delete every object", "MapInit", "", 0, nil},
	{"grant", "USER", "let a user edit", "ManagerEdit", ";{0};Add", 1, nil},
	{"revoke", "USER", "take that right away", "ManagerEdit", ";{0};Delete", 1, nil},
}

// expand turns a shorthand and its words into a message.
func expand(word string, typed []string, user string, time int64) (string, error) {
	for _, s := range shorthands {
		if s.word != word {
			continue
		}
		if len(typed) < s.required || len(typed) > s.required+len(s.defaults) {
			return "", fmt.Errorf("usage: %s %s", s.word, s.usage)
		}
		var pairs []string
		for i, value := range append(typed, s.defaults[len(typed)-s.required:]...) {
			if strings.Contains(value, ";") {
				return "", fmt.Errorf("%q holds a ';'", value)
			}
			pairs = append(pairs, fmt.Sprintf("{%d}", i), value)
		}
		return fmt.Sprintf("%s$%s;%d%s", s.command, user, time, strings.NewReplacer(pairs...).Replace(s.arguments)), nil
	}
	return "", fmt.Errorf("there is no command %q; try help", word)
}

// Help lists what a line can be.
func Help() string {
	var text strings.Builder
	table := tabwriter.NewWriter(&text, 0, 0, 2, ' ', 0)
	fmt.Fprintln(table, "  join USER MAP [NICKNAME]\tenter a map, and leave the last")
	for _, s := range shorthands {
		fmt.Fprintf(table, "  %s %s\t%s\n", s.word, s.usage, s.help)
	}
	for _, w := range editingWords {
		fmt.Fprintf(table, "  %s %s\t%s\n", w.word, w.usage, w.help)
	}
	fmt.Fprintln(table, "  scene, players\tlist the objects, or the other players")
	fmt.Fprintln(table, "  sleep DURATION\tonly listen for a while, such as 500ms")
	fmt.Fprintln(table, "  help, quit")
	table.Flush()
	return text.String() + "A vector is x/y/z. A message of the text protocol, such as AssetSelect$ann;1;42, works too."
}
