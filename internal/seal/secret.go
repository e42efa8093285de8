package seal

import (
	"crypto/hmac"
	"crypto/sha256"
	"encoding/base64"
	"encoding/json"
	"strings"
)

// MaxToken is the longest token whose claims fit a datagram beside any join.
const MaxToken = 700

// Secret is what a client and the server share. The zero value seals nothing.
type Secret struct {
	Suite     Suite
	Signature []byte // of the client's token
}

// Use names whose bodies a key is for, so that none can be sent back as the other side's.
type Use string

// The uses.
const (
	Opening    Use = "mapweave open"
	FromClient Use = "mapweave client"
	FromServer Use = "mapweave server"
)

// Sealer returns the writer for a use, keyed by the prefix of a datagram of the handshake. Its numbers start at first.
func (s Secret) Sealer(use Use, prefix []byte, first uint64) *Sealer {
	return &Sealer{key: s.key(use, prefix), next: first}
}

// Opener returns the reader of what that Sealer writes.
func (s Secret) Opener(use Use, prefix []byte) *Opener { return &Opener{key: s.key(use, prefix)} }

func (s Secret) key(use Use, prefix []byte) key {
	if s.Suite == Clear {
		return key{}
	}
	mac := hmac.New(sha256.New, s.Signature)
	mac.Write([]byte(use))
	mac.Write(prefix)
	return newKey(s.Suite, 0, mac.Sum(nil))
}

// SplitToken parts a token into what is sent and what is kept secret. It fails for one that has to be traded for a ticket.
func SplitToken(token string) (claims string, signature []byte, ok bool) {
	parts := strings.Split(token, ".")
	if len(parts) != 3 || len(token) > MaxToken {
		return "", nil, false
	}
	var header struct{ Alg string }
	text, err := base64.RawURLEncoding.DecodeString(parts[0])
	if err != nil || json.Unmarshal(text, &header) != nil || header.Alg != "HS256" {
		return "", nil, false
	}
	signature, err = base64.RawURLEncoding.DecodeString(parts[2])
	return parts[0] + "." + parts[1], signature, err == nil && len(signature) == sha256.Size
}

// JoinToken undoes SplitToken.
func JoinToken(claims string, signature []byte) string {
	return claims + "." + base64.RawURLEncoding.EncodeToString(signature)
}
