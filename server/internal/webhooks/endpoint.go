package webhooks

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"strconv"
	"sync/atomic"
	"time"

	standardwebhooks "github.com/standard-webhooks/standard-webhooks/libraries/go"
	"golang.org/x/sync/semaphore"
)

const (
	requestTimeout = 15 * time.Second
	maxRequests    = 64       // at once, over all maps
	maxAnswer      = 64 << 10 // is read, so that the connection can be used again
)

// endpoint is the receiver. It is safe for concurrent use.
type endpoint struct {
	url, secret       string
	client            *http.Client
	slots             *semaphore.Weighted
	delivered, failed atomic.Uint64
}

func newEndpoint(url, secret string, transport http.RoundTripper) *endpoint {
	if transport == nil {
		transport = &http.Transport{Proxy: http.ProxyFromEnvironment, MaxIdleConnsPerHost: maxRequests, IdleConnTimeout: time.Minute}
	}
	return &endpoint{url: url, secret: secret, slots: semaphore.NewWeighted(maxRequests), client: &http.Client{
		Transport: transport, Timeout: requestTimeout,
		// Following one would turn the POST into a GET, whose success would lose the message.
		CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse },
	}}
}

// send makes one attempt.
func (e *endpoint) send(ctx context.Context, m message) error {
	if err := e.slots.Acquire(ctx, 1); err != nil {
		return err
	}
	defer e.slots.Release(1)
	err := e.post(ctx, m)
	if err == nil {
		e.delivered.Add(1)
		return nil
	}
	e.failed.Add(1)
	if withURL, ok := errors.AsType[*url.Error](err); ok { // which may hold a secret
		return withURL.Err
	}
	return err
}

func (e *endpoint) post(ctx context.Context, m message) error {
	signer, err := standardwebhooks.NewWebhook(e.secret)
	if err != nil {
		return err
	}
	now := time.Now()
	signature, err := signer.Sign(m.id, now, m.body)
	if err != nil {
		return err
	}
	request, err := http.NewRequestWithContext(ctx, http.MethodPost, e.url, bytes.NewReader(m.body))
	if err != nil {
		return err
	}
	request.Header.Set("Content-Type", "application/json")
	request.Header.Set("User-Agent", "Mapweave")
	request.Header.Set(standardwebhooks.HeaderWebhookID, m.id)
	request.Header.Set(standardwebhooks.HeaderWebhookTimestamp, strconv.FormatInt(now.Unix(), 10))
	request.Header.Set(standardwebhooks.HeaderWebhookSignature, signature)
	response, err := e.client.Do(request)
	if err != nil {
		return err
	}
	defer response.Body.Close()
	_, _ = io.CopyN(io.Discard, response.Body, maxAnswer) // only the status counts
	if response.StatusCode/100 != 2 {
		return fmt.Errorf("the receiver answered with status %d", response.StatusCode)
	}
	return nil
}
