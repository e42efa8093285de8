package auth

import (
	"encoding/json"
	"slices"
	"time"

	"github.com/golang-jwt/jwt/v5"
)

// The roles that a token can give.
const (
	Viewer  = "viewer"
	Creator = "creator"
	Admin   = "admin"
)

// Leeway is how far an issuer's clock may differ from ours.
const Leeway = 30 * time.Second

const mapClaim = "map"

// Claims is what a good token says.
type Claims struct {
	User       string
	Map        string // empty if the token is good for every map
	Role       string // empty if the token gives none
	Expires    time.Time
	SessionEnd time.Time // until when a seated player can carry on with it
}

// readClaims reads what every token must hold, whoever signed it.
func readClaims(raw jwt.MapClaims, roleClaim string, now time.Time) (Claims, error) {
	expires, badExpiry := raw.GetExpirationTime()
	begins, badBeginning := raw.GetNotBefore()
	claims := Claims{User: id(raw["sub"]), Map: id(raw[mapClaim]), Role: highestRole(raw[roleClaim])}
	_, limited := raw[mapClaim]
	switch {
	case badExpiry != nil || badBeginning != nil:
		return Claims{}, ErrMalformed
	case expires == nil:
		return Claims{}, ErrNoExpiry
	case begins != nil && begins.After(now.Add(Leeway)):
		return Claims{}, ErrTooEarly
	case claims.User == "":
		return Claims{}, ErrNoUser
	case limited && claims.Map == "": // a limit that we cannot read must not open every map
		return Claims{}, ErrOtherMap
	}
	claims.Expires = expires.Time
	return claims, nil
}

// id accepts numbers too, since issuers keep user and map ids as integers.
func id(claim any) string {
	if number, ok := claim.(json.Number); ok {
		return number.String()
	}
	text, _ := claim.(string)
	return text
}

// highestRole takes a role or a list of them. Providers list other programs' roles too.
func highestRole(claim any) string {
	list, _ := claim.([]any)
	for _, role := range []string{Admin, Creator, Viewer} {
		if claim == role || slices.Contains(list, any(role)) {
			return role
		}
	}
	return ""
}

// admits checks the user and the map. An empty one stands for any.
func (c Claims) admits(user, mapID string) error {
	switch {
	case user != "" && user != c.User:
		return ErrOtherUser
	case mapID != "" && c.Map != "" && mapID != c.Map:
		return ErrOtherMap
	}
	return nil
}
