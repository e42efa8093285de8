package commands

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/mapweave/mapweave/protocol"
	"github.com/mapweave/mapweave/scene"
)

var errTooManyChanges = tooLarge("a batch", protocol.MaxChanges, "changes")

// checkBatch returns a copy of well-formed changes, with their JSON compacted.
func checkBatch(label string, changes []protocol.Change) ([]protocol.Change, error) {
	if len(changes) > protocol.MaxChanges {
		return nil, errTooManyChanges
	}
	bytes := 0
	for i := range changes {
		bytes += scene.ChangeSize(&changes[i])
	}
	if bytes > protocol.MaxBatchBytes {
		return nil, tooLarge("a batch", protocol.MaxBatchBytes, "bytes")
	}
	changes = slices.Clone(changes)
	for i := range changes {
		if err := checkChange(&changes[i]); err != nil {
			return nil, numbered("change", i, changes[i].Object, err)
		}
	}
	return changes, checkName("the label", label)
}

// numbered says where in a list a fault is. An id that is itself at fault is not repeated.
func numbered(what string, index int, id string, err error) *Refusal {
	why := *AsRefusal(err)
	why.Reason = fmt.Sprintf("%s %d: %s", what, index+1, why.Reason)
	if protocol.CheckID(id) == nil {
		why.Object = id
	}
	return &why
}

func checkChange(c *protocol.Change) (err error) {
	if c.HasParent = c.HasParent || c.Parent != ""; c.Parent != "" {
		err = checkID("the parent's id", c.Parent)
	}
	switch {
	case c.Kind > protocol.ChangeDelete:
		return errors.New("this server does not know its kind")
	case c.Object != "" || c.Kind != protocol.ChangeUpdate:
		err = cmp.Or(err, checkID("the object's id", c.Object))
	case scene.Places(c):
		return errors.New("it names no object, and the map itself has only properties")
	}
	if c.Kind == protocol.ChangeCreate {
		err = cmp.Or(err, checkID("the asset", c.Model.Asset), checkID("the type", c.Model.Type))
	}
	t := scene.Overlaid(scene.Transform{}, c)
	for _, v := range [...]protocol.Vector{t.Position, t.Rotation, t.Scale} {
		if sum := float64(v.X) + float64(v.Y) + float64(v.Z); math.IsNaN(sum) || math.IsInf(sum, 0) {
			return errors.New("its transform is not finite")
		}
	}
	if err == nil {
		c.Properties, err = checkProperties(c.Properties)
	}
	return err
}

func checkID(what, id string) error {
	if err := protocol.CheckID(id); err != nil {
		return fmt.Errorf("%s %w", what, err)
	}
	return nil
}

// checkName is for a short text that never enters a text message, and so may hold '$' and ';'.
func checkName(what, name string) error {
	switch {
	case len(name) > protocol.MaxID:
		return tooLarge(what, protocol.MaxID, "bytes")
	case !utf8.ValidString(name) || strings.ContainsFunc(name, unicode.IsControl):
		return fmt.Errorf("%s is not UTF-8, or holds a control character", what)
	}
	return nil
}
