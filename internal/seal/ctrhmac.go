package seal

import (
	"crypto/aes"
	"crypto/cipher"
	"crypto/hmac"
	"crypto/sha256"
	"crypto/subtle"
	"encoding/binary"
	"errors"
	"hash"
	"slices"

	"github.com/mapweave/mapweave/internal/must"
)

const (
	shortTag = 10
	// gcmStart is where GCM's key stream begins in that of plain counter mode: it encrypts from the counter 2.
	gcmStart = 2 * aes.BlockSize
)

var errForged = errors.New("the tag is wrong")

// ctrHMAC is the AEAD of section 4.5.1: AES in counter mode, then HMAC-SHA256. It is not safe for concurrent use.
type ctrHMAC struct {
	block   cipher.Block
	gcm     cipher.AEAD // for its key stream alone, as cipher.NewCTR would allocate for each datagram
	mac     hash.Hash
	scratch [3*8 + nonceSize]byte
}

func newCTRHMAC(key []byte) *ctrHMAC {
	block := must.Get(aes.NewCipher(key[:aesKeySize]))
	return &ctrHMAC{block: block, gcm: must.Get(cipher.NewGCM(block)), mac: hmac.New(sha256.New, key[aesKeySize:])}
}

func (*ctrHMAC) NonceSize() int { return nonceSize }
func (*ctrHMAC) Overhead() int  { return shortTag }

func (c *ctrHMAC) Seal(dst, nonce, plaintext, data []byte) []byte {
	sealed := c.crypt(dst, nonce, plaintext)
	return append(sealed, c.tag(nonce, data, sealed[len(dst):])...)
}

func (c *ctrHMAC) Open(dst, nonce, sealed, data []byte) ([]byte, error) {
	end := len(sealed) - shortTag
	if end < 0 || !hmac.Equal(sealed[end:], c.tag(nonce, data, sealed[:end])) {
		return nil, errForged
	}
	return c.crypt(dst, nonce, sealed[:end]), nil
}

// crypt appends the text, combined with the key stream. It overwrites up to 16 bytes of dst beyond its result.
func (c *ctrHMAC) crypt(dst, nonce, text []byte) []byte {
	dst = slices.Grow(dst, len(text)+c.gcm.Overhead())
	out := dst[len(dst) : len(dst)+len(text)]
	for at := 0; at < min(len(text), gcmStart); at += aes.BlockSize {
		counter := binary.BigEndian.AppendUint32(append(c.scratch[:0], nonce...), uint32(at/aes.BlockSize))
		c.block.Encrypt(counter, counter)
		subtle.XORBytes(out[at:], text[at:], counter)
	}
	if len(text) > gcmStart {
		clear(c.gcm.Seal(out[gcmStart:gcmStart], nonce, text[gcmStart:], nil)[len(text)-gcmStart:])
	}
	return dst[:len(dst)+len(text)]
}

func (c *ctrHMAC) tag(nonce, data, ciphertext []byte) []byte {
	sizes := c.scratch[:0]
	for _, size := range [...]int{len(data), len(ciphertext), shortTag} {
		sizes = binary.BigEndian.AppendUint64(sizes, uint64(size))
	}
	c.mac.Reset()
	c.mac.Write(append(sizes, nonce...))
	c.mac.Write(data)
	c.mac.Write(ciphertext)
	return c.mac.Sum(c.scratch[:0])[:shortTag]
}
