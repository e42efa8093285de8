package auth

import "errors"

// Error is a reason for which a token is refused. Code never changes, and Message never quotes the token.
type Error struct{ Code, Message string }

func (e *Error) Error() string { return e.Message }

// The reasons. Only ErrKeysPending may pass if the same token is shown again at once.
var (
	ErrMissing     = &Error{"token_missing", "a token is required"}
	ErrMalformed   = &Error{"token_malformed", "the token is not a well-formed JWT of at most 16 KiB"}
	ErrSignature   = &Error{"token_signature", "the token is not signed with a key and an algorithm that this server accepts"}
	ErrKeysPending = &Error{"token_keys_pending", "the identity provider's key for this token has not been fetched yet; try again"}
	ErrIssuer      = &Error{"token_issuer", "the token's iss is not this server's TokenIssuer"}
	ErrAudience    = &Error{"token_audience", "the token's aud does not name this server's TokenAudience"}
	ErrNoExpiry    = &Error{"token_no_expiry", "the token has no exp claim"}
	ErrExpired     = &Error{"token_expired", "the token has expired"}
	ErrTooEarly    = &Error{"token_too_early", "the token is not valid yet"}
	ErrNoUser      = &Error{"token_no_user", "the token has no sub claim"}
	ErrOtherUser   = &Error{"token_other_user", "the token is for another user"}
	ErrOtherMap    = &Error{"token_other_map", "the token is for another map"}

	errNoSecret = errors.New("TokenSecret is not set")
)

// Code returns the code of a refusal, and "" for any other error.
func Code(err error) string {
	if refusal, ok := errors.AsType[*Error](err); ok {
		return refusal.Code
	}
	return ""
}
