package webhooks

import (
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"time"

	"github.com/mapweave/mapweave/internal/admin"
	"github.com/mapweave/mapweave/protocol"
)

// partBytes of changes keep a request below the 100 kB that web frameworks commonly take.
const partBytes = 64 << 10

// news is one thing that has happened to a map.
type news struct {
	position
	kind    string
	details details
	changes []protocol.Change
}

// details is a message's data.
type details struct {
	Map      string `json:"map"`
	Seq      uint64 `json:"seq"`
	User     string `json:"user,omitempty"`
	Nickname string `json:"nickname,omitempty"`
	Cause    string `json:"cause,omitempty"`
	Label    string `json:"label,omitempty"`

	Action string `json:"action,omitempty"`
	Target string `json:"target,omitempty"`
	Role   string `json:"role,omitempty"`
	Until  int64  `json:"until,omitempty"`
	Reason string `json:"reason,omitempty"`

	Part    int               `json:"part,omitempty"`
	Parts   int               `json:"parts,omitempty"`
	Changes []json.RawMessage `json:"changes,omitempty"`
}

// message is one request.
type message struct {
	id   string
	body []byte
}

// messages gives the same ids on any node at any time. The epoch stands in for a time that the log does not have.
func (n *news) messages(mapID string, epoch int64) ([]message, error) {
	parts, err := split(n.changes)
	if err != nil {
		return nil, err
	}
	at, data := time.UnixMilli(n.At), n.details
	if data.Map, data.Seq = mapID, n.Seq; n.At == 0 {
		at = time.Now()
	} else {
		epoch = n.At
	}
	all := make([]message, len(parts))
	for i, changes := range parts {
		if data.Changes = changes; changes != nil {
			data.Part, data.Parts = i+1, len(parts)
		}
		name := sha256.Sum256(fmt.Appendln(nil, n.kind, n.Seq, epoch, i, mapID))
		all[i].id = fmt.Sprintf("msg_%x", name[:16])
		if all[i].body, err = json.Marshal(struct {
			Type      string    `json:"type"`
			Timestamp time.Time `json:"timestamp"`
			Data      details   `json:"data"`
		}{n.kind, at.UTC(), data}); err != nil {
			return nil, err
		}
	}
	return all, nil
}

// split returns at least one part.
func split(changes []protocol.Change) ([][]json.RawMessage, error) {
	parts, bytes := [][]json.RawMessage{nil}, 0
	for _, change := range changes {
		text, err := json.Marshal(admin.EditOf(change))
		if err != nil {
			return nil, err
		}
		if bytes > 0 && bytes+len(text) > partBytes {
			parts, bytes = append(parts, nil), 0
		}
		last := &parts[len(parts)-1]
		*last, bytes = append(*last, text), bytes+len(text)+1
	}
	return parts, nil
}
