package server_test

import (
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"slices"
	"strings"
	"sync"
	"sync/atomic"

	standardwebhooks "github.com/standard-webhooks/standard-webhooks/libraries/go"

	"github.com/mapweave/mapweave/internal/config"
)

const webhookSecret = "whsec_dGhlIHNlY3JldCBvZiBhIHRlc3QncyB3ZWJob29rcw=="

func withWebhooks(c *config.Config) {
	c.WebhookURL, c.WebhookSecret = "http://backend.invalid/hook?key=hush", webhookSecret
}

// backEnd receives a simulated world's webhooks, in place of the network.
type backEnd struct {
	status atomic.Int64 // zero accepts, and hangs never answers

	mu       sync.Mutex
	seen     map[string]bool
	fresh    []webhook // without repeats
	repeats  int
	attempts int
}

const hangs = -1

type webhook struct {
	Type string
	Data struct {
		Map, User   string
		Seq         uint64
		Part, Parts int
		Changes     []json.RawMessage
	}
	body string
}

// String is the type and the data after the position.
func (h webhook) String() string {
	_, rest, _ := strings.Cut(h.body, fmt.Sprint(`"seq":`, h.Data.Seq))
	return strings.TrimSpace(h.Type + " " + strings.TrimPrefix(strings.TrimSuffix(rest, "}}"), ","))
}

func (b *backEnd) RoundTrip(r *http.Request) (*http.Response, error) {
	status := int(b.status.Load())
	if status == hangs {
		<-r.Context().Done()
	}
	if err := r.Context().Err(); err != nil {
		return nil, err
	}
	b.mu.Lock()
	defer b.mu.Unlock()
	if b.attempts++; status != 0 {
		return &http.Response{StatusCode: status, Header: http.Header{"Location": {"/login"}}, Body: http.NoBody}, nil
	}
	body, _ := io.ReadAll(r.Body)
	verifier, _ := standardwebhooks.NewWebhook(webhookSecret)
	hook := webhook{body: string(body)}
	if verifier.Verify(body, r.Header) != nil || json.Unmarshal(body, &hook) != nil {
		return &http.Response{StatusCode: http.StatusUnauthorized, Body: http.NoBody}, nil
	}
	if b.seen == nil {
		b.seen = map[string]bool{}
	}
	if id := r.Header.Get("Webhook-Id"); b.seen[id] {
		b.repeats++
	} else {
		b.seen[id], b.fresh = true, append(b.fresh, hook)
	}
	return &http.Response{StatusCode: http.StatusNoContent, Body: http.NoBody}, nil
}

func (b *backEnd) take() (fresh []webhook) {
	b.mu.Lock()
	defer b.mu.Unlock()
	fresh, b.fresh = b.fresh, nil
	return fresh
}

func (b *backEnd) counts() (attempts, repeats int) {
	b.mu.Lock()
	defer b.mu.Unlock()
	return b.attempts, b.repeats
}

// expectWebhooks takes what has come, which must begin as each of these does.
func (w *world) expectWebhooks(prefixes ...string) {
	w.Helper()
	got := w.backEnd.take()
	if !slices.EqualFunc(got, prefixes, func(h webhook, prefix string) bool { return strings.HasPrefix(h.String(), prefix) }) {
		w.Fatalf("the back end got\n%.300q, want\n%q", got, prefixes)
	}
}
