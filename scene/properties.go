package scene

import (
	"encoding/json"
	"slices"
	"strings"

	"github.com/mapweave/mapweave/protocol"
)

// keyOverhead is the memory of an entry beside its text.
const keyOverhead = 32

// Properties is JSON values, sorted by key. It never changes, so objects share it.
type Properties []protocol.Property

// Get returns the key's JSON text, or "".
func (p Properties) Get(key string) string {
	at, found := slices.BinarySearchFunc(p, protocol.Property{Key: key}, byKey)
	if !found {
		return ""
	}
	return p[at].Value
}

func byKey(a, b protocol.Property) int { return strings.Compare(a.Key, b.Key) }

// With returns the properties after the changes, in which an empty value removes its key.
func (p Properties) With(changes []protocol.Property) Properties {
	if len(changes) == 0 {
		return p
	}
	merged := slices.DeleteFunc(overwritten(p, changes), func(kept protocol.Property) bool { return kept.Value == "" })
	if len(merged) == 0 {
		return nil
	}
	return slices.Clone(merged) // without the room that replaced and removed keys took
}

// overwritten returns a new sorted list with the last value of each key, empty ones included.
func overwritten(sorted, changes []protocol.Property) []protocol.Property {
	changes = slices.Clone(changes)
	slices.SortStableFunc(changes, byKey)
	merged := make([]protocol.Property, 0, len(sorted)+len(changes))
	for i, change := range changes {
		if i+1 < len(changes) && changes[i+1].Key == change.Key {
			continue
		}
		at, found := slices.BinarySearchFunc(sorted, change, byKey)
		merged = append(append(merged, sorted[:at]...), change)
		if sorted = sorted[at:]; found {
			sorted = sorted[1:]
		}
	}
	return append(merged, sorted...)
}

// changesTo returns, sorted, what With needs to turn these properties into the others.
func (p Properties) changesTo(others Properties) (changes []protocol.Property) {
	if slices.Equal(p, others) {
		return nil
	}
	for _, old := range p {
		if others.Get(old.Key) == "" {
			changes = append(changes, protocol.Property{Key: old.Key})
		}
	}
	for _, wanted := range others {
		if p.Get(wanted.Key) != wanted.Value {
			changes = append(changes, wanted)
		}
	}
	slices.SortFunc(changes, byKey)
	return changes
}

// Bytes counts the text of the keys and values.
func (p Properties) Bytes() (n int) {
	for _, property := range p {
		n += len(property.Key) + len(property.Value)
	}
	return n
}

// Size is about their memory, and at least what they take in a snapshot.
func (p Properties) Size() int { return p.Bytes() + keyOverhead*len(p) }

// JSON returns the properties as the members of a JSON object, or nil if there are none.
func (p Properties) JSON() map[string]json.RawMessage {
	if len(p) == 0 {
		return nil
	}
	members := make(map[string]json.RawMessage, len(p))
	for _, property := range p {
		members[property.Key] = json.RawMessage(property.Value)
	}
	return members
}
