package auth

import (
	"strings"
	"time"

	"github.com/golang-jwt/jwt/v5"

	"github.com/mapweave/mapweave/internal/config"
)

// secrets are the HS256 keys that are accepted. The first one signs.
type secrets []jwt.VerificationKey

func newSecrets(cfg config.Config, ticketKey []byte) (keys secrets) {
	if cfg.TokenSecret == "" && len(ticketKey) > 0 {
		keys = append(keys, ticketKey)
	}
	for _, secret := range append([]string{cfg.TokenSecret}, cfg.OldTokenSecrets...) {
		// A secret from a file often ends in a line break, which the login service may or may not have dropped.
		if trimmed := strings.TrimSpace(secret); trimmed != "" {
			keys = append(keys, []byte(trimmed))
			if trimmed != secret {
				keys = append(keys, []byte(secret))
			}
		}
	}
	return keys
}

// Mint signs a token for the user. With an empty mapID it is good for every map.
func Mint(secret, user, mapID string, ttl time.Duration) (string, error) {
	return newSecrets(config.Config{TokenSecret: secret}, nil).mint(Claims{User: user, Map: mapID, Expires: time.Now().Add(ttl)}, "")
}

func (s secrets) mint(claims Claims, roleClaim string) (string, error) {
	if len(s) == 0 {
		return "", errNoSecret
	}
	raw := jwt.MapClaims{"sub": claims.User, "exp": claims.Expires.Unix()}
	if claims.Map != "" {
		raw[mapClaim] = claims.Map
	}
	if claims.Role != "" {
		raw[roleClaim] = claims.Role
	}
	return jwt.NewWithClaims(jwt.SigningMethodHS256, raw).SignedString(s[0])
}

func (s secrets) signatures(signed string) [][]byte {
	all := make([][]byte, len(s))
	for i, key := range s {
		all[i], _ = jwt.SigningMethodHS256.Sign(signed, key) // fails only for a key that is not bytes
	}
	return all
}
