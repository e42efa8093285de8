// Package auth makes and checks the tokens that let a user join a map.
package auth

import (
	"encoding/json"
	"errors"
	"time"

	"github.com/golang-jwt/jwt/v5"
)

const mapClaim = "map"

// The reasons for which a token is refused. None quotes the token.
var (
	ErrMissing   = errors.New("a token is required")
	ErrMalformed = errors.New("the token is not a well-formed JWT")
	ErrSignature = errors.New("the token is not signed with this server's secret and HS256")
	ErrNoExpiry  = errors.New("the token has no exp claim")
	ErrExpired   = errors.New("the token has expired")
	ErrTooEarly  = errors.New("the token is not valid yet")
	ErrOtherUser = errors.New("the token is for another user")
	ErrOtherMap  = errors.New("the token is for another map")

	errNoSecret = errors.New("TokenSecret is not set")
)

var parser = jwt.NewParser(
	jwt.WithValidMethods([]string{jwt.SigningMethodHS256.Alg()}),
	jwt.WithExpirationRequired(),
	jwt.WithJSONNumber(),
)

// Mint signs a token for the user. With an empty mapID it is good for every map.
func Mint(secret, user, mapID string, ttl time.Duration) (string, error) {
	if secret == "" {
		return "", errNoSecret
	}
	claims := jwt.MapClaims{"sub": user, "exp": time.Now().Add(ttl).Unix()}
	if mapID != "" {
		claims[mapClaim] = mapID
	}
	return jwt.NewWithClaims(jwt.SigningMethodHS256, claims).SignedString([]byte(secret))
}

// Verify checks that the token lets the user onto the map. An empty user stands for any.
func Verify(secret, token, user, mapID string) error {
	if secret == "" {
		return errNoSecret
	}
	if token == "" {
		return ErrMissing
	}
	claims := jwt.MapClaims{}
	if _, err := parser.ParseWithClaims(token, claims, func(*jwt.Token) (any, error) { return []byte(secret), nil }); err != nil {
		return reason(err)
	}
	if user != "" && !names(claims["sub"], user) {
		return ErrOtherUser
	}
	if claim, limited := claims[mapClaim]; limited && !names(claim, mapID) {
		return ErrOtherMap
	}
	return nil
}

// names accepts numbers too, since issuers keep user and map ids as integers.
func names(claim any, id string) bool {
	return claim == id || claim == json.Number(id)
}

// reason replaces the library's errors, which may quote parts of the token.
func reason(err error) error {
	switch {
	case errors.Is(err, jwt.ErrTokenSignatureInvalid), errors.Is(err, jwt.ErrTokenUnverifiable):
		return ErrSignature
	case errors.Is(err, jwt.ErrTokenRequiredClaimMissing):
		return ErrNoExpiry
	case errors.Is(err, jwt.ErrTokenExpired):
		return ErrExpired
	case errors.Is(err, jwt.ErrTokenNotValidYet):
		return ErrTooEarly
	default:
		return ErrMalformed
	}
}
