package auth

import (
	"errors"
	"time"

	"github.com/mapweave/mapweave/internal/config"
)

// Operator is the role of someone who has shown the admin credential. No token can claim it.
const Operator = "operator"

// operatorTicketLife need only cover a join, since a client asks for a new ticket at each attempt.
const operatorTicketLife = 5 * time.Minute

// Operators makes and checks the tickets with which an operator joins a map, on a server with or without tokens.
type Operators struct{ verifier *Verifier }

// NewOperators signs with a key that only the admin credential gives. Without a credential it knows no ticket.
func NewOperators(credential string) Operators {
	if credential == "" {
		return Operators{}
	}
	key := newSecrets(config.Config{}, []byte(credential)).signatures("mapweave operator ticket")[0]
	return Operators{&Verifier{secrets: secrets{key}}}
}

// Mint returns a ticket for one user id on one map.
func (o Operators) Mint(user, mapID string, now time.Time) (string, error) {
	return o.verifier.Mint(Claims{User: user, Map: mapID, Expires: now.Add(operatorTicketLife)})
}

// Verify reports whether the token is an operator's ticket and, if it is, whether it lets the user onto the map.
func (o Operators) Verify(token, user, mapID string, now time.Time) (claims Claims, isTicket bool, err error) {
	if o.verifier == nil {
		return Claims{}, false, nil
	}
	claims, err = o.verifier.Verify(token, user, mapID, now)
	if err != nil {
		return Claims{}, errors.Is(err, ErrExpired) || errors.Is(err, ErrOtherUser) || errors.Is(err, ErrOtherMap), err
	}
	claims.Role, claims.SessionEnd = Operator, time.Time{}
	return claims, true, nil
}
