package seal

import (
	"bytes"
	"crypto/aes"
	"crypto/cipher"
	"encoding/hex"
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"os"
	"strings"
	"testing"

	"github.com/mapweave/mapweave/internal/must"
)

var (
	signature = bytes.Repeat([]byte{7}, 32)
	prefix    = []byte("\xfdconn")
)

func unhex(text string) []byte { return must.Get(hex.DecodeString(text)) }

func pair(suite Suite) (*Sealer, *Opener) {
	secret := Secret{suite, signature}
	return secret.Sealer(FromServer, []byte("accept"), 0), secret.Opener(FromServer, []byte("accept"))
}

func opens(o *Opener, datagram []byte) bool {
	_, _, ok := o.Open(nil, datagram[:len(prefix)], datagram[len(prefix):])
	return ok
}

func TestVectorsOfTheRFC(t *testing.T) {
	var vectors []struct {
		Suite                    Suite
		KID, CTR                 uint64
		Header, Metadata, PT, CT string
		Base                     string `json:"base_key"`
	}
	if err := json.Unmarshal(must.Get(os.ReadFile("testdata/rfc9605.json")), &vectors); err != nil || len(vectors) != 2 {
		t.Fatal(vectors, err)
	}
	for _, v := range vectors {
		k, header := newKey(v.Suite, v.KID, unhex(v.Base)), unhex(v.Header)
		if got := k.seal(unhex(v.Header), v.CTR, header, unhex(v.Metadata), unhex(v.PT)); !bytes.Equal(got, unhex(v.CT)) {
			t.Errorf("suite %d seals to %x", v.Suite, got)
		}
		if got, ok := k.open(nil, v.CTR, header, unhex(v.Metadata), unhex(v.CT)[len(header):]); !ok || !bytes.Equal(got, unhex(v.PT)) {
			t.Errorf("suite %d opens to %x, %v", v.Suite, got, ok)
		}
	}
}

func TestHeaders(t *testing.T) {
	for number, want := range map[uint64]string{0: "00", 7: "07", 8: "0808", 0xff: "08ff", 0x100: "090100", 0x10000: "0a010000", 1<<64 - 1: "0fffffffffffffffff"} {
		header := appendHeader(nil, number)
		if back, size := readHeader(header); hex.EncodeToString(header) != want || back != number || size != len(header) {
			t.Errorf("%d is written %x, and read as %d in %d bytes", number, header, back, size)
		}
	}
}

// The RFC's vectors end before the key stream that is taken from GCM begins.
func TestKeyStreamIsCounterMode(t *testing.T) {
	key, nonce := bytes.Repeat([]byte("key"), 16), []byte("twelve bytes")
	for size := range 1200 {
		text, want := bytes.Repeat([]byte{byte(size)}, size), make([]byte, size)
		cipher.NewCTR(must.Get(aes.NewCipher(key[:16])), append(nonce[:12:12], 0, 0, 0, 0)).XORKeyStream(want, text)
		if got := newCTRHMAC(key).crypt(nil, nonce, text); !bytes.Equal(got, want) {
			t.Fatalf("%d bytes differ", size)
		}
	}
}

func TestNoChangeAndNoOtherKeyOpens(t *testing.T) {
	for _, suite := range []Suite{CTRHMAC, GCM} {
		sealer, opener := pair(suite)
		sealer.next = 300
		datagram := sealer.Append(nil, prefix, bytes.Repeat([]byte("pose"), 20))
		if bytes.Contains(datagram, []byte("pose")) {
			t.Fatalf("suite %d wrote %q", suite, datagram)
		}
		for bit := range 8 * len(datagram) {
			changed := bytes.Clone(datagram)
			if changed[bit/8] ^= 1 << (bit % 8); opens(opener, changed) || opens(opener, datagram[:max(bit/8, len(prefix))]) {
				t.Errorf("suite %d opens with bit %d flipped, or cut there", suite, bit)
			}
		}
		if !opens(opener, datagram) {
			t.Errorf("suite %d does not open the original after the forgeries", suite)
		}
		for name, other := range map[string]*Opener{
			"direction":  Secret{suite, signature}.Opener(FromClient, []byte("accept")),
			"connection": Secret{suite, signature}.Opener(FromServer, []byte("another")),
			"token":      Secret{suite, make([]byte, 32)}.Opener(FromServer, []byte("accept")),
			"suite":      Secret{CTRHMAC + GCM - suite, signature}.Opener(FromServer, []byte("accept")),
		} {
			if opens(other, datagram) {
				t.Errorf("suite %d opens under the key of another %s", suite, name)
			}
		}
	}
}

func TestEachNumberOpensOnce(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 0))
	sealer, opener := pair(Clear)
	seen, highest := map[uint64]bool{}, uint64(0)
	for range 20_000 {
		number := uint64(max(0, int(highest)+random.IntN(100)-90+100*(random.IntN(50)/49)))
		sealer.next = number
		want := !seen[number] && number+window > highest
		if got := opens(opener, sealer.Append(nil, prefix, nil)); got != want {
			t.Fatalf("%d opens: %v, with the highest at %d", number, got, highest)
		} else if got {
			seen[number], highest = true, max(highest, number)
		}
	}
}

func TestDatagramsAllocateNothing(t *testing.T) {
	frames, out, in := make([]byte, 1170), make([]byte, 0, 1200), make([]byte, 0, 1200)
	for _, suite := range []Suite{Clear, CTRHMAC, GCM} {
		sealer, opener := pair(suite)
		if n := testing.AllocsPerRun(100, func() {
			if _, _, ok := opener.Open(in, prefix, sealer.Append(out, prefix, frames)[len(prefix):]); !ok {
				t.Fatal("it does not open")
			}
		}); n != 0 {
			t.Errorf("suite %d allocates %v times", suite, n)
		}
	}
}

func TestOnlyAShortHS256TokenIsASecret(t *testing.T) {
	const hs256, rs256 = "eyJhbGciOiJIUzI1NiJ9", "eyJhbGciOiJSUzI1NiJ9"
	token := JoinToken(hs256+".e30", signature)
	if claims, got, ok := SplitToken(token); !ok || claims != hs256+".e30" || !bytes.Equal(got, signature) {
		t.Errorf("split into %q, %x, %v", claims, got, ok)
	}
	for _, other := range []string{"", "opaque", token + "AAAA", token + ".", JoinToken(rs256+".e30", signature), JoinToken(hs256+"."+strings.Repeat("A", MaxToken), signature)} {
		if _, _, ok := SplitToken(other); ok {
			t.Errorf("split %q", other)
		}
	}
}

func FuzzOpen(f *testing.F) {
	f.Add([]byte{9, 1, 0, 1, 2, 3})
	f.Fuzz(func(t *testing.T, body []byte) {
		for _, suite := range []Suite{CTRHMAC, GCM} {
			sealer, opener := pair(suite)
			if _, _, ok := opener.Open(nil, prefix, body); ok {
				t.Fatal("a made-up body opens")
			}
			if frames, _, ok := opener.Open(nil, prefix, sealer.Append(nil, prefix, body)[len(prefix):]); !ok || !bytes.Equal(frames, body) {
				t.Fatalf("came back as %x", frames)
			}
		}
	})
}

func BenchmarkSeal(b *testing.B) {
	for _, suite := range []Suite{Clear, CTRHMAC, GCM} {
		for _, size := range []int{32, 512, 1170} {
			b.Run(fmt.Sprintf("suite %d, %d bytes", suite, size), func(b *testing.B) {
				sealer, _ := pair(suite)
				frames, out := make([]byte, size), make([]byte, 0, 1200)
				for b.Loop() {
					sealer.Append(out, prefix, frames)
				}
			})
		}
	}
}
