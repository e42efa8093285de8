// Package auth makes and checks the tokens that let a user join a map:
// our own, signed with HS256, and those of an identity provider.
package auth

import (
	"cmp"
	"context"
	"errors"
	"log/slog"
	"slices"
	"time"

	"github.com/golang-jwt/jwt/v5"

	"github.com/mapweave/mapweave/internal/config"
)

// MaxToken is the length of the longest token.
const MaxToken = 16 << 10

// defaultAudience is what an aud claim must name if TokenAudience is not set.
const defaultAudience = "mapweave"

var parser = jwt.NewParser(jwt.WithValidMethods([]string{"HS256", "RS256", "ES256"}), jwt.WithJSONNumber(), jwt.WithoutClaimsValidation())

// Options is what a Verifier needs besides the settings. It may be zero.
type Options struct {
	TicketKey []byte // signs in place of a TokenSecret that is not set
	Log       *slog.Logger
}

// Verifier checks tokens, from any goroutine. A nil one belongs to a server without tokens, and accepts everyone.
type Verifier struct {
	cfg      config.Config
	secrets  secrets
	provider *provider // nil without TokenIssuer
}

// NewVerifier returns nil if the settings ask for no tokens. It fetches a provider's keys in the background until Close.
func NewVerifier(cfg config.Config, o Options) *Verifier {
	if !cfg.NeedsTokens() {
		return nil
	}
	v := &Verifier{cfg: cfg, secrets: newSecrets(cfg, o.TicketKey)}
	if cfg.TokenIssuer != "" {
		source := keySource{issuer: cfg.TokenIssuer, url: cfg.TokenKeysURL}
		v.provider = startProvider(source.fetch, cmp.Or(o.Log, slog.New(slog.DiscardHandler)))
	}
	return v
}

// Close stops the fetching of keys.
func (v *Verifier) Close() {
	if v != nil && v.provider != nil {
		v.provider.stop()
	}
}

// Verify checks that the token lets the user onto the map. An empty user or map stands for any. It never blocks.
func (v *Verifier) Verify(token, user, mapID string, now time.Time) (Claims, error) {
	claims, err := v.VerifySeated(token, user, mapID, now)
	if err == nil && v != nil && now.After(claims.Expires.Add(Leeway)) {
		return Claims{}, ErrExpired
	}
	return claims, err
}

// VerifySeated is Verify for a player who already has a seat, and whose token may have expired up to MaxSession ago.
func (v *Verifier) VerifySeated(token, user, mapID string, now time.Time) (Claims, error) {
	if v == nil {
		return Claims{User: user}, nil
	}
	raw, err := v.open(token)
	if err != nil {
		return Claims{}, err
	}
	claims, err := readClaims(raw, v.cfg.TokenRoleClaim, now)
	if err = cmp.Or(err, claims.admits(user, mapID)); err != nil {
		return Claims{}, err
	}
	if claims.SessionEnd = claims.Expires.Add(max(v.cfg.MaxSession, Leeway)); now.After(claims.SessionEnd) {
		return Claims{}, ErrExpired
	}
	return claims, nil
}

// VerifyWait is Verify, but waits for a fetch of the provider's keys if the token needs one.
func (v *Verifier) VerifyWait(ctx context.Context, token, user, mapID string, now time.Time) (claims Claims, err error) {
	settled := func() bool {
		claims, err = v.Verify(token, user, mapID, now)
		return !errors.Is(err, ErrKeysPending)
	}
	if !settled() && v.provider.staysUnknown(ctx, settled) {
		return Claims{}, ErrSignature
	}
	return claims, err
}

// Mint signs a token of our own that says what claims does.
func (v *Verifier) Mint(claims Claims) (string, error) {
	if v == nil {
		return "", errNoSecret
	}
	return v.secrets.mint(claims, v.cfg.TokenRoleClaim)
}

// Signatures returns the signature that each accepted secret gives a token's "header.payload", the newest first.
func (v *Verifier) Signatures(signed string) [][]byte {
	if v == nil {
		return nil
	}
	return v.secrets.signatures(signed)
}

// open checks who signed the token, and for whom. It replaces the library's errors, which may quote the token.
func (v *Verifier) open(token string) (jwt.MapClaims, error) {
	if token == "" {
		return nil, ErrMissing
	}
	if len(token) > MaxToken {
		return nil, ErrMalformed
	}
	raw := jwt.MapClaims{}
	parsed, err := parser.ParseWithClaims(token, raw, v.keysFor)
	if refusal, ok := errors.AsType[*Error](err); ok {
		return nil, refusal
	} else if errors.Is(err, jwt.ErrTokenMalformed) {
		return nil, ErrMalformed
	} else if err != nil {
		return nil, ErrSignature
	}
	if _, named := raw["aud"]; !named && parsed.Method == jwt.SigningMethodHS256 {
		return raw, nil
	}
	if audience, _ := raw.GetAudience(); !slices.Contains(audience, cmp.Or(v.cfg.TokenAudience, defaultAudience)) {
		return nil, ErrAudience
	}
	return raw, nil
}

func (v *Verifier) keysFor(token *jwt.Token) (any, error) {
	switch {
	case token.Method == jwt.SigningMethodHS256:
		return jwt.VerificationKeySet{Keys: v.secrets}, nil
	case v.provider == nil:
		return nil, ErrSignature
	}
	if issuer, _ := token.Claims.GetIssuer(); issuer != v.cfg.TokenIssuer {
		return nil, ErrIssuer
	}
	keyID, _ := token.Header["kid"].(string)
	return v.provider.keysFor(keyID)
}
