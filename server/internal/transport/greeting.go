package transport

import (
	"github.com/mapweave/mapweave/commands"
	"github.com/mapweave/mapweave/internal/auth"
	"github.com/mapweave/mapweave/internal/link"
	"github.com/mapweave/mapweave/internal/seal"
	"github.com/mapweave/mapweave/protocol"
)

// oldestVersion is the first that negotiates.
const oldestVersion = 2

var (
	errSuite     = &commands.Refusal{Code: ErrOutdated.Code, Reason: "the server does not know this cipher suite"}
	errNoTokens  = &commands.Refusal{Code: "no_tokens", Reason: "this server takes no tokens, so it cannot seal the connection; connect without one"}
	errNoToken   = &commands.Refusal{Code: auth.ErrMissing.Code, Reason: auth.ErrMissing.Message}
	errSignature = &commands.Refusal{Code: auth.ErrSignature.Code, Reason: auth.ErrSignature.Message}
	errGreeting  = &commands.Refusal{Code: "malformed", Reason: "a connection starts with a Connect whose Client is not zero, and a PlayerJoin"}
)

// unseal finds the secret that opens the body of an Open. With a refusal, the secret is zero.
func unseal(open *protocol.Open, d link.Datagram, signatures func(string) [][]byte, scratch []byte) (seal.Secret, []byte, *commands.Refusal) {
	suite := seal.Suite(open.Suite)
	candidates, failure := [][]byte{nil}, errGreeting
	switch {
	case !suite.Known():
		candidates, failure = nil, errSuite
	case signatures == nil && suite != seal.Clear:
		candidates, failure = nil, errNoTokens
	case signatures != nil && suite == seal.Clear:
		candidates, failure = nil, errNoToken
	case signatures != nil:
		candidates, failure = signatures(open.Claims), errSignature
	}
	for _, signature := range candidates {
		secret := seal.Secret{Suite: suite, Signature: signature}
		if frames, _, ok := secret.Opener(seal.Opening, d.Prefix).Open(scratch, d.Prefix, d.Body); ok {
			return secret, frames, nil
		}
	}
	return seal.Secret{}, nil, failure
}

// ReadGreeting reads the frames that start a connection. It skips any others among them.
func ReadGreeting(frames []byte) (connect protocol.Connect, join *protocol.PlayerJoin, why *commands.Refusal) {
	for join == nil {
		id, body, rest, err := protocol.NextFrame(frames)
		switch frames = rest; id {
		case protocol.IDConnect:
			err = connect.Decode(body)
		case protocol.IDPlayerJoin:
			join = new(protocol.PlayerJoin)
			err = join.Decode(body)
		}
		if err != nil {
			return connect, nil, errGreeting
		}
	}
	switch err := join.Validate(); {
	case connect.Client == 0:
		why = errGreeting
	case connect.Version < oldestVersion:
		why = ErrOutdated
	case err != nil:
		why = commands.AsRefusal(err)
	}
	return connect, join, why
}

// refusalDatagram is proven unless the secret is zero.
func refusalDatagram(secret seal.Secret, nonce uint64, refusal protocol.Close) []byte {
	refusal.Echo = nonce
	prefix := link.HandshakePrefix(&refusal)
	if secret.Suite == seal.Clear {
		return prefix
	}
	return secret.Sealer(seal.FromServer, prefix, 0).Append(nil, prefix, nil)
}
