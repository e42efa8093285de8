package auth

import (
	"errors"
	"testing"
	"time"

	"github.com/golang-jwt/jwt/v5"
)

const secret = "only-for-this-test-0123456789abcdef"

func TestVerify(t *testing.T) {
	must := func(token string, err error) string {
		if err != nil {
			t.Fatal(err)
		}
		return token
	}
	sign := func(method jwt.SigningMethod, key any, claims jwt.MapClaims) string {
		return must(jwt.NewWithClaims(method, claims).SignedString(key))
	}
	hs256 := func(claims jwt.MapClaims) string { return sign(jwt.SigningMethodHS256, []byte(secret), claims) }
	later := time.Now().Add(time.Hour).Unix()
	good := jwt.MapClaims{"sub": "12", "exp": later}

	for name, c := range map[string]struct {
		token string
		want  error
	}{
		"this map":     {must(Mint(secret, "12", "7", time.Hour)), nil},
		"any map":      {must(Mint(secret, "12", "", time.Hour)), nil},
		"numbers":      {hs256(jwt.MapClaims{"sub": 12, "map": 7, "exp": later}), nil},
		"none":         {"", ErrMissing},
		"garbage":      {"a.b.c", ErrMalformed},
		"other user":   {must(Mint(secret, "bo", "7", time.Hour)), ErrOtherUser},
		"no user":      {hs256(jwt.MapClaims{"exp": later}), ErrOtherUser},
		"other map":    {must(Mint(secret, "12", "8", time.Hour)), ErrOtherMap},
		"list of maps": {hs256(jwt.MapClaims{"sub": "12", "map": []string{"7"}, "exp": later}), ErrOtherMap},
		"expired":      {must(Mint(secret, "12", "7", -time.Second)), ErrExpired},
		"no expiry":    {hs256(jwt.MapClaims{"sub": "12"}), ErrNoExpiry},
		"too early":    {hs256(jwt.MapClaims{"sub": "12", "exp": later, "nbf": later}), ErrTooEarly},
		"other secret": {must(Mint(secret+"!", "12", "7", time.Hour)), ErrSignature},
		"HS512":        {sign(jwt.SigningMethodHS512, []byte(secret), good), ErrSignature},
		"unsigned":     {sign(jwt.SigningMethodNone, jwt.UnsafeAllowNoneSignatureType, good), ErrSignature},
	} {
		if err := Verify(secret, c.token, "12", "7"); !errors.Is(err, c.want) {
			t.Errorf("%s: got %v, want %v", name, err, c.want)
		}
	}
	if err := Verify(secret, hs256(good), "", "7"); err != nil {
		t.Errorf("any user: %v", err)
	}
	if Verify("", sign(jwt.SigningMethodHS256, []byte{}, good), "12", "7") == nil {
		t.Error("an empty secret verified a token")
	}
}
