package testenv

import (
	"crypto"
	"crypto/ecdsa"
	"crypto/elliptic"
	"crypto/rand"
	"crypto/rsa"
	"encoding/json"
	"maps"
	"net/http"
	"net/http/httptest"
	"sync"
	"testing"
	"time"

	"github.com/go-jose/go-jose/v4"
	"github.com/golang-jwt/jwt/v5"
)

// Audience is the aud of a Provider's tokens.
const Audience = "our-game"

// Provider is an OpenID identity provider on loopback, with one key at a time. Its URL is its issuer.
type Provider struct {
	*httptest.Server
	t testing.TB

	mu     sync.Mutex
	method jwt.SigningMethod
	key    crypto.Signer
	keyID  string
}

// StartProvider starts one that signs with ES256.
func StartProvider(t testing.TB) *Provider {
	p := &Provider{t: t}
	p.Rotate(jwt.SigningMethodES256)
	mux := http.NewServeMux()
	mux.HandleFunc("/.well-known/openid-configuration", func(w http.ResponseWriter, _ *http.Request) {
		_ = json.NewEncoder(w).Encode(map[string]string{"issuer": p.URL, "jwks_uri": p.URL + "/keys"})
	})
	mux.HandleFunc("/keys", func(w http.ResponseWriter, _ *http.Request) {
		p.mu.Lock()
		defer p.mu.Unlock()
		unknownKind := map[string]string{"kty": "AKP", "kid": "post-quantum"}
		_ = json.NewEncoder(w).Encode(map[string][]any{"keys": {unknownKind, jose.JSONWebKey{Key: p.key.Public(), KeyID: p.keyID}}})
	})
	p.Server = httptest.NewServer(mux)
	t.Cleanup(p.Close)
	return p
}

// Rotate withdraws the key, and publishes a new one for RS256 or ES256.
func (p *Provider) Rotate(method jwt.SigningMethod) {
	p.mu.Lock()
	defer p.mu.Unlock()
	var err error
	if method == jwt.SigningMethodRS256 {
		p.key, err = rsa.GenerateKey(rand.Reader, 2048)
	} else {
		p.key, err = ecdsa.GenerateKey(elliptic.P256(), rand.Reader)
	}
	if err != nil {
		p.t.Fatal(err)
	}
	p.method, p.keyID = method, rand.Text()
}

// Token signs a token that lasts an hour. Claims in more replace the usual ones.
func (p *Provider) Token(user string, more jwt.MapClaims) string {
	p.mu.Lock()
	defer p.mu.Unlock()
	claims := jwt.MapClaims{"iss": p.URL, "aud": Audience, "sub": user, "exp": time.Now().Add(time.Hour).Unix()}
	maps.Copy(claims, more)
	token := jwt.NewWithClaims(p.method, claims)
	token.Header["kid"] = p.keyID
	signed, err := token.SignedString(p.key)
	if err != nil {
		p.t.Fatal(err)
	}
	return signed
}
