package auth

import (
	"context"
	"errors"
	"log/slog"
	"strings"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"github.com/go-jose/go-jose/v4"
	"github.com/golang-jwt/jwt/v5"

	"github.com/mapweave/mapweave/internal/config"
	"github.com/mapweave/mapweave/internal/testenv"
)

func TestAProviderWithRotatingKeys(t *testing.T) {
	idp := testenv.StartProvider(t)
	trust := func(c *config.Config) { c.TokenIssuer, c.TokenAudience = idp.URL, testenv.Audience }
	v := verifier(t, Options{TicketKey: []byte(secret)}, trust)
	expect := func(name, token string, want error) Claims {
		t.Helper()
		claims, err := v.VerifyWait(t.Context(), token, "ann", "7", time.Now())
		if !errors.Is(err, want) {
			t.Errorf("%s: got %v, want %v", name, err, want)
		}
		return claims
	}
	first := idp.Token("ann", jwt.MapClaims{"groups": strings.Repeat("g", 8000), "map": 7, "mapweave_role": "admin"})
	claims := expect("a long ES256 token", first, nil)
	expect("other audience", idp.Token("ann", jwt.MapClaims{"aud": "shop"}), ErrAudience)
	expect("no audience", idp.Token("ann", jwt.MapClaims{"aud": nil}), ErrAudience)
	expect("other issuer", idp.Token("ann", jwt.MapClaims{"iss": idp.URL + "/other"}), ErrIssuer)
	forged := idp.Token("ann", nil)
	expect("another token's signature", forged[:strings.LastIndex(forged, ".")]+first[strings.LastIndex(first, "."):], ErrSignature)

	ticket, err := v.Mint(claims)
	if got := expect("the ticket", ticket, nil); err != nil || got != claims || got.Role != Admin || len(ticket) > 300 {
		t.Errorf("a ticket of %d bytes says %+v, %v", len(ticket), got, err)
	}

	idp.Rotate(jwt.SigningMethodRS256)
	second := idp.Token("ann", nil)
	expect("a new RS256 key", second, nil)
	expect("a withdrawn key", first, ErrSignature)

	idp.Close()
	expect("an unknown key while the provider is away", first, ErrKeysPending)
	expect("a known key while the provider is away", second, nil)
}

func TestUnknownKeysNeitherBlockNorFloodTheProvider(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var fetches atomic.Int64
		p := startProvider(func(context.Context) ([]jose.JSONWebKey, error) {
			fetches.Add(1)
			time.Sleep(time.Second)
			return nil, nil
		}, slog.New(slog.DiscardHandler))
		defer p.stop()
		start := time.Now()
		for range 2950 {
			if _, err := p.keysFor("made-up"); !errors.Is(err, ErrKeysPending) {
				t.Fatal(err)
			}
			time.Sleep(10 * time.Millisecond)
		}
		if took := time.Since(start); took != 29500*time.Millisecond || fetches.Load() != 10 {
			t.Errorf("took %v, with %d fetches", took, fetches.Load())
		}
		time.Sleep(refreshEvery + 10*time.Second)
		if fetches.Load() != 12 {
			t.Errorf("%d fetches after a quiet while", fetches.Load())
		}
	})
}

func TestKeysComeOnlyFromTheIssuerAndOverASafeConnection(t *testing.T) {
	idp := testenv.StartProvider(t)
	for want, source := range map[string]keySource{
		"TokenIssuer must be": {issuer: idp.URL + "/"},
		"https:// only":       {url: strings.Replace(idp.URL, "http", "ftp", 1)},
		"set TokenKeysURL":    {issuer: idp.URL + "/realm"},
		"not a JWKS":          {url: idp.URL + "/.well-known/openid-configuration"},
	} {
		if _, err := source.fetch(t.Context()); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%+v gave %v", source, err)
		}
	}
}
