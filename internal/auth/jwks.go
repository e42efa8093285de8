package auth

import (
	"context"
	"crypto/ecdsa"
	"crypto/rsa"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"strings"
	"time"

	"github.com/go-jose/go-jose/v4"

	"github.com/mapweave/mapweave/internal/config"
)

const (
	fetchWait   = 5 * time.Second
	maxDocument = 1 << 20
	minRSABits  = 2048 // RFC 7518, section 3.3
)

// keySource says where a provider publishes its keys.
type keySource struct {
	issuer string
	url    string // if empty, the issuer's OpenID configuration names it
}

func (s keySource) fetch(ctx context.Context) ([]jose.JSONWebKey, error) {
	ctx, cancel := context.WithTimeout(ctx, fetchWait)
	defer cancel()
	address, err := s.locate(ctx)
	if err != nil {
		return nil, err
	}
	var set struct{ Keys []json.RawMessage }
	if err := getJSON(ctx, address, &set); err != nil {
		return nil, err
	}
	if set.Keys == nil {
		return nil, errors.New(`the answer is not a JWKS, since it has no "keys"`)
	}
	var keys []jose.JSONWebKey
	for _, raw := range set.Keys { // one by one, since a set may hold kinds of key that we cannot read
		var key jose.JSONWebKey
		if key.UnmarshalJSON(raw) == nil && canVerify(key) {
			keys = append(keys, key)
		}
	}
	return keys, nil
}

func (s keySource) locate(ctx context.Context) (string, error) {
	if s.url != "" {
		return s.url, nil
	}
	var found struct {
		Issuer string `json:"issuer"`
		Keys   string `json:"jwks_uri"`
	}
	if err := getJSON(ctx, strings.TrimSuffix(s.issuer, "/")+"/.well-known/openid-configuration", &found); err != nil {
		return "", fmt.Errorf("no OpenID configuration (if the provider has none, set TokenKeysURL): %w", err)
	}
	if found.Issuer != s.issuer {
		return "", fmt.Errorf("TokenIssuer must be %.200q, as the provider writes it", found.Issuer)
	}
	return found.Keys, nil
}

func canVerify(key jose.JSONWebKey) bool {
	if key.Use != "" && key.Use != "sig" {
		return false
	}
	switch public := key.Key.(type) {
	case *rsa.PublicKey:
		return public.N.BitLen() >= minRSABits
	case *ecdsa.PublicKey:
		return true
	}
	return false
}

// safeTransport holds discovered and redirected addresses to the rule for configured ones.
type safeTransport struct{}

func (safeTransport) RoundTrip(request *http.Request) (*http.Response, error) {
	if !config.IsKeysURL(request.URL.String()) {
		return nil, errors.New("keys are fetched over https:// only, or over http:// on loopback")
	}
	return http.DefaultTransport.RoundTrip(request)
}

func getJSON(ctx context.Context, address string, document any) error {
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, address, nil)
	if err != nil {
		return err
	}
	request.Close = true // fetches are minutes apart
	response, err := (&http.Client{Transport: safeTransport{}}).Do(request)
	if err != nil {
		return err
	}
	defer response.Body.Close()
	if response.StatusCode != http.StatusOK {
		return fmt.Errorf("%s answered with status %d", request.URL.Redacted(), response.StatusCode)
	}
	if err := json.NewDecoder(io.LimitReader(response.Body, maxDocument)).Decode(document); err != nil {
		return fmt.Errorf("cannot read %s: %w", request.URL.Redacted(), err)
	}
	return nil
}
