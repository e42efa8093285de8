// Package bans keeps the bans from the whole server in its store.
package bans

import (
	"context"
	"crypto/rand"
	"encoding/json"
	"fmt"
	"sync"
	"sync/atomic"

	"github.com/mapweave/mapweave/internal/state"
	"github.com/mapweave/mapweave/store"
)

const (
	prefix = "ban/"
	// markKey is rewritten with each change, so that a poll reads one document however many bans there are.
	markKey = "bans-changed"
	version = 1
)

type storedBan struct {
	Version int    `json:"version"`
	User    string `json:"user"`
	Until   int64  `json:"until,omitempty"`
	Reason  string `json:"reason,omitempty"`
}

// List is this node's copy of the bans from the whole server. It is safe for concurrent use.
type List struct {
	store store.Documents
	read  func() // is called whenever the list has been read anew
	wrote func() // is called after each change through this node
	bans  atomic.Pointer[state.Bans]

	reading sync.Mutex
	mark    *string // as it was before the list was read
}

// NewList returns a list that is empty until Refresh.
func NewList(from store.Documents, read, wrote func()) *List {
	l := &List{store: from, read: read, wrote: wrote}
	l.bans.Store(&state.Bans{})
	return l
}

// Now returns the bans, which must not be changed. It never waits.
func (l *List) Now() state.Bans { return *l.bans.Load() }

// Refresh reads the list if it has changed.
func (l *List) Refresh(ctx context.Context) error {
	l.reading.Lock()
	defer l.reading.Unlock()
	mark, err := l.store.Document(ctx, "", markKey)
	if err != nil || l.mark != nil && *l.mark == string(mark) {
		return err
	}
	documents, err := l.store.Documents(ctx, "", prefix)
	if err != nil {
		return err
	}
	bans := state.Bans{}
	for _, document := range documents {
		var stored storedBan
		if json.Unmarshal(document.Value, &stored) != nil || stored.Version != version {
			return fmt.Errorf("the document %q is not a ban of version %d", document.Key, version)
		}
		bans[stored.User] = state.Ban{User: stored.User, Until: stored.Until, Reason: stored.Reason}
	}
	l.bans.Store(&bans)
	l.mark = new(string(mark))
	l.read()
	return nil
}

// Put adds or replaces a ban.
func (l *List) Put(ctx context.Context, ban state.Ban) error {
	value, err := json.Marshal(storedBan{version, ban.User, ban.Until, ban.Reason})
	if err == nil {
		err = l.store.PutDocument(ctx, "", prefix+ban.User, value)
	}
	return l.finishChange(ctx, err)
}

// Remove lifts a ban.
func (l *List) Remove(ctx context.Context, user string) error {
	return l.finishChange(ctx, l.store.DeleteDocument(ctx, "", prefix+user))
}

func (l *List) finishChange(ctx context.Context, err error) error {
	if err == nil {
		err = l.store.PutDocument(ctx, "", markKey, []byte(rand.Text()))
	}
	if err != nil {
		return err
	}
	l.wrote()
	return l.Refresh(ctx)
}
