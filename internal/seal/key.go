package seal

import (
	"crypto/aes"
	"crypto/cipher"
	"crypto/hkdf"
	"crypto/sha256"
	"encoding/binary"

	"github.com/mapweave/mapweave/internal/must"
)

// Suite is an SFrame cipher suite.
type Suite uint16

// The suites, by their registered numbers.
const (
	Clear   Suite = 0 // numbers a body, and does not seal it
	CTRHMAC Suite = 1 // AES_128_CTR_HMAC_SHA256_80, which needs no more than Unity has
	GCM     Suite = 4 // AES_128_GCM_SHA256_128
)

// Known reports whether this package has the suite.
func (s Suite) Known() bool {
	_, known := tagSizes[s]
	return known
}

// LeastOverhead is what the shortest header and the tag add to a body.
func (s Suite) LeastOverhead() int { return 1 + tagSizes[s] }

var tagSizes = map[Suite]int{Clear: 0, CTRHMAC: shortTag, GCM: 16}

const (
	aesKeySize = 16
	nonceSize  = 12
)

// key is what one base key gives. The zero value is of the suite Clear.
type key struct {
	aead cipher.AEAD
	salt [nonceSize]byte

	// These would escape to the heap from a call's stack.
	nonce [nonceSize]byte
	data  [2 * maxHeader]byte // enough for traffic
}

// newKey follows section 4.4.2.
func newKey(suite Suite, id uint64, base []byte) key {
	label := string(binary.BigEndian.AppendUint16(binary.BigEndian.AppendUint64(nil, id), uint16(suite)))
	secret := must.Get(hkdf.Extract(sha256.New, base, nil))
	expand := func(what string, size int) []byte {
		return must.Get(hkdf.Expand(sha256.New, secret, "SFrame 1.0 Secret "+what+" "+label, size))
	}
	k := key{salt: [nonceSize]byte(expand("salt", nonceSize))}
	if suite == CTRHMAC {
		k.aead = newCTRHMAC(expand("key", aesKeySize+sha256.Size))
	} else {
		k.aead = must.Get(cipher.NewGCM(must.Get(aes.NewCipher(expand("key", aesKeySize)))))
	}
	return k
}

func (k *key) seal(dst []byte, number uint64, header, metadata, plaintext []byte) []byte {
	if k.aead == nil {
		return append(dst, plaintext...)
	}
	return k.aead.Seal(dst, k.nonce[:], plaintext, k.prepare(number, header, metadata))
}

func (k *key) open(dst []byte, number uint64, header, metadata, ciphertext []byte) ([]byte, bool) {
	if k.aead == nil {
		return ciphertext, true
	}
	plaintext, err := k.aead.Open(dst, k.nonce[:], ciphertext, k.prepare(number, header, metadata))
	return plaintext, err == nil
}

// prepare sets the nonce, and returns the associated data of section 4.4.3.
func (k *key) prepare(number uint64, header, metadata []byte) []byte {
	k.nonce = k.salt
	binary.BigEndian.PutUint64(k.nonce[nonceSize-8:], binary.BigEndian.Uint64(k.salt[nonceSize-8:])^number)
	return append(append(k.data[:0], header...), metadata...)
}
