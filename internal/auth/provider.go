package auth

import (
	"context"
	"log/slog"
	"sync/atomic"
	"time"

	"github.com/go-jose/go-jose/v4"
	"github.com/golang-jwt/jwt/v5"
)

const (
	// refreshEvery bounds how long a key that the provider has withdrawn is still accepted.
	refreshEvery = 5 * time.Minute
	// fetchGap is the least time between fetches, since anyone can send tokens that name unknown keys.
	fetchGap = 2 * time.Second
)

// provider keeps an identity provider's keys fresh. While it is away, the last keys stay in use.
type provider struct {
	latest atomic.Pointer[keyring]
	begun  atomic.Int64  // fetches
	wanted chan struct{} // holds one: a token has named a key that we lack
	stop   func()
}

// keyring is the outcome of one fetch.
type keyring struct {
	keys     []jose.JSONWebKey
	number   int64
	failed   bool
	replaced chan struct{} // closed when the next fetch has ended
}

type fetcher func(context.Context) ([]jose.JSONWebKey, error)

func startProvider(fetch fetcher, log *slog.Logger) *provider {
	ctx, cancel := context.WithCancel(context.Background())
	stopped := make(chan struct{})
	p := &provider{wanted: make(chan struct{}, 1), stop: func() { cancel(); <-stopped }}
	p.latest.Store(&keyring{replaced: make(chan struct{})})
	go func() {
		defer close(stopped)
		for ctx.Err() == nil {
			pause := refreshEvery
			if err := p.refresh(ctx, fetch); err != nil && ctx.Err() == nil {
				log.Warn("cannot fetch the identity provider's keys", "reason", err)
				pause /= 10
			}
			sleep(ctx, fetchGap, nil)
			sleep(ctx, pause, p.wanted)
		}
	}()
	return p
}

func sleep(ctx context.Context, d time.Duration, wake <-chan struct{}) {
	select {
	case <-ctx.Done():
	case <-wake:
	case <-time.After(d):
	}
}

func (p *provider) refresh(ctx context.Context, fetch fetcher) error {
	old := p.latest.Load()
	next := &keyring{number: p.begun.Add(1), replaced: make(chan struct{})}
	var err error
	if next.keys, err = fetch(ctx); err != nil {
		next.keys, next.failed = old.keys, true
	}
	p.latest.Store(next)
	close(old.replaced)
	return err
}

// keysFor returns the keys with this id, or all of them for a token that names none.
// A key that we lack may be newer than the last fetch, so it is asked for, and never called a bad signature.
func (p *provider) keysFor(keyID string) (jwt.VerificationKeySet, error) {
	var set jwt.VerificationKeySet
	for _, key := range p.latest.Load().keys {
		if keyID == "" || key.KeyID == keyID {
			set.Keys = append(set.Keys, key.Key)
		}
	}
	if len(set.Keys) > 0 {
		return set, nil
	}
	select {
	case p.wanted <- struct{}{}:
	default:
	}
	return set, ErrKeysPending
}

// staysUnknown tries known after each fetch. It reports that a fetch which began after the call did not bring the key.
func (p *provider) staysUnknown(ctx context.Context, known func() bool) bool {
	begun := p.begun.Load()
	for {
		ring := p.latest.Load()
		if known() {
			return false
		}
		if ring.number > begun {
			return !ring.failed
		}
		select {
		case <-ring.replaced:
		case <-ctx.Done():
			return false
		}
	}
}
