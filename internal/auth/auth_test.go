package auth

import (
	"encoding/base64"
	"errors"
	"maps"
	"strings"
	"testing"
	"time"

	"github.com/golang-jwt/jwt/v5"

	"github.com/mapweave/mapweave/internal/config"
)

const (
	secret    = "only-for-this-test-0123456789abcdef"
	oldSecret = "an-earlier-secret-0123456789abcdef"
)

var now = time.Unix(1_800_000_000, 0)

func verifier(t testing.TB, o Options, change func(*config.Config)) *Verifier {
	cfg := config.Default()
	change(&cfg)
	if err := cfg.Validate(); err != nil {
		t.Fatal(err)
	}
	v := NewVerifier(cfg, o)
	t.Cleanup(v.Close)
	return v
}

func withSecrets(c *config.Config) {
	c.TokenSecret, c.OldTokenSecrets = secret+"\n", []string{oldSecret}
}

// signed makes a token for user 12. A nil in more removes a claim.
func signed(method jwt.SigningMethod, key any, more jwt.MapClaims) string {
	claims := jwt.MapClaims{"sub": "12", "exp": now.Unix() + 60}
	maps.Copy(claims, more)
	maps.DeleteFunc(claims, func(_ string, value any) bool { return value == nil })
	token, err := jwt.NewWithClaims(method, claims).SignedString(key)
	if err != nil {
		panic(err)
	}
	return token
}

func hs256(more jwt.MapClaims) string { return signed(jwt.SigningMethodHS256, []byte(secret), more) }

func TestEachFailureSaysWhichItIs(t *testing.T) {
	v := verifier(t, Options{}, withSecrets)
	for name, c := range map[string]struct{ token, want string }{
		"this map":         {hs256(jwt.MapClaims{"map": "7"}), ""},
		"numbers":          {hs256(jwt.MapClaims{"sub": 12, "map": 7}), ""},
		"our audience":     {hs256(jwt.MapClaims{"aud": []string{"shop", "mapweave"}}), ""},
		"slow clock":       {hs256(jwt.MapClaims{"exp": now.Unix() - 20}), ""},
		"fast clock":       {hs256(jwt.MapClaims{"nbf": now.Unix() + 20, "iat": now.Unix() + 20}), ""},
		"earlier secret":   {signed(jwt.SigningMethodHS256, []byte(oldSecret), nil), ""},
		"line break kept":  {signed(jwt.SigningMethodHS256, []byte(secret+"\n"), nil), ""},
		"none":             {"", "token_missing"},
		"garbage":          {"a.b.c", "token_malformed"},
		"too long":         {hs256(jwt.MapClaims{"x": strings.Repeat("x", MaxToken)}), "token_malformed"},
		"expiry as a word": {hs256(jwt.MapClaims{"exp": "never"}), "token_malformed"},
		"other user":       {hs256(jwt.MapClaims{"sub": "bo"}), "token_other_user"},
		"no user":          {hs256(jwt.MapClaims{"sub": nil}), "token_no_user"},
		"other map":        {hs256(jwt.MapClaims{"map": "8"}), "token_other_map"},
		"list of maps":     {hs256(jwt.MapClaims{"map": []string{"7"}}), "token_other_map"},
		"other audience":   {hs256(jwt.MapClaims{"aud": "shop"}), "token_audience"},
		"expired":          {hs256(jwt.MapClaims{"exp": now.Unix() - 31}), "token_expired"},
		"no expiry":        {hs256(jwt.MapClaims{"exp": nil}), "token_no_expiry"},
		"too early":        {hs256(jwt.MapClaims{"nbf": now.Unix() + 31}), "token_too_early"},
		"other secret":     {signed(jwt.SigningMethodHS256, []byte(secret+"!"), nil), "token_signature"},
		"empty secret":     {signed(jwt.SigningMethodHS256, []byte{}, nil), "token_signature"},
		"HS512":            {signed(jwt.SigningMethodHS512, []byte(secret), nil), "token_signature"},
		"unsigned":         {signed(jwt.SigningMethodNone, jwt.UnsafeAllowNoneSignatureType, nil), "token_signature"},
	} {
		if _, err := v.Verify(c.token, "12", "7", now); Code(err) != c.want || (err == nil) != (c.want == "") {
			t.Errorf("%s: got %v, want %q", name, err, c.want)
		}
	}
	if _, err := v.Verify(hs256(jwt.MapClaims{"sub": nil}), "", "", now); !errors.Is(err, ErrNoUser) {
		t.Errorf("any user, without sub: %v", err)
	}
}

func TestOnlyTheRoleClaimGivesARole(t *testing.T) {
	v := verifier(t, Options{}, withSecrets)
	for want, more := range map[string]jwt.MapClaims{
		"":      {"role": "admin", "mapweave_role": map[string]string{}},
		Viewer:  {"mapweave_role": "viewer"},
		Creator: {"mapweave_role": []any{"viewer", []int{}, "billing", "creator"}},
	} {
		if got, err := v.Verify(hs256(more), "", "", now); got.Role != want || err != nil {
			t.Errorf("%v gave %+v, %v", more, got, err)
		}
	}
}

func TestASeatOutlastsItsTokenByMaxSession(t *testing.T) {
	v, token, end := verifier(t, Options{}, withSecrets), hs256(nil), now.Add(time.Minute+24*time.Hour)
	if got, err := v.VerifySeated(token, "12", "7", end); err != nil || !got.SessionEnd.Equal(end) {
		t.Errorf("at the end: %+v, %v", got, err)
	}
	if _, err := v.VerifySeated(token, "12", "7", end.Add(time.Second)); !errors.Is(err, ErrExpired) {
		t.Errorf("after the end: %v", err)
	}
}

func TestSignaturesCompleteATokenUnderEachSecret(t *testing.T) {
	v := verifier(t, Options{}, withSecrets)
	token := signed(jwt.SigningMethodHS256, []byte(oldSecret), nil)
	start, matches := token[:strings.LastIndex(token, ".")], 0
	for _, signature := range v.Signatures(start) {
		whole := start + "." + base64.RawURLEncoding.EncodeToString(signature)
		if _, err := v.Verify(whole, "12", "7", now); err != nil {
			t.Error(err)
		}
		if whole == token {
			matches++
		}
	}
	if matches != 1 {
		t.Errorf("%d signatures are the token's own", matches)
	}
}

func FuzzVerify(f *testing.F) {
	v := verifier(f, Options{}, withSecrets)
	f.Add(`{"sub":"12","exp":1800000060,"map":7,"aud":["mapweave"],"mapweave_role":["admin"]}`)
	f.Fuzz(func(t *testing.T, payload string) {
		encode := base64.RawURLEncoding.EncodeToString
		start := encode([]byte(`{"alg":"HS256"}`)) + "." + encode([]byte(payload))
		got, err := v.Verify(start+"."+encode(v.Signatures(start)[0]), "12", "7", now)
		if err != nil && Code(err) == "" || err == nil && (got.User != "12" || got.Expires.Before(now.Add(-Leeway))) {
			t.Fatalf("got %+v, %v", got, err)
		}
	})
}
