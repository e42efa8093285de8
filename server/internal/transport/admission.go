package transport

import (
	"crypto/hmac"
	"crypto/rand"
	"crypto/sha256"
	"encoding/binary"
	"net/netip"
	"time"

	"github.com/mapweave/mapweave/server/internal/limit"
)

// cookiePeriod is how long a cookie is given out. It is taken for one period more.
const cookiePeriod = 30 * time.Second

// Admission deals with addresses that have not joined, in memory that does not grow with their number.
type Admission struct {
	// Separate, so that an address which is being refused can still join.
	Answers, Joins *limit.Shared[netip.AddrPort]
	secret         []byte
}

// NewAdmission returns one that is safe for concurrent use.
func NewAdmission() *Admission {
	return &Admission{
		Answers: limit.NewShared[netip.AddrPort](limit.Rate{PerSecond: 100, Burst: 200}, limit.Rate{PerSecond: 10_000, Burst: 20_000}),
		Joins:   limit.NewShared[netip.AddrPort](limit.Rate{PerSecond: 200, Burst: 1_000}, limit.Rate{PerSecond: 5_000, Burst: 20_000}),
		secret:  []byte(rand.Text()),
	}
}

// Cookie proves, when it comes back, that the address receives what is sent to it.
func (a *Admission) Cookie(address netip.AddrPort, id uint64, now time.Time) uint64 {
	text, _ := address.AppendBinary(make([]byte, 0, 64)) // never fails
	text = binary.LittleEndian.AppendUint64(text, id)
	text = binary.LittleEndian.AppendUint64(text, uint64(now.UnixNano()/int64(cookiePeriod)))
	mac := hmac.New(sha256.New, a.secret)
	mac.Write(text)
	return binary.LittleEndian.Uint64(mac.Sum(nil))
}

// Accepts reports whether the cookie was lately given to this address and id.
func (a *Admission) Accepts(cookie uint64, address netip.AddrPort, id uint64, now time.Time) bool {
	return cookie != 0 && (cookie == a.Cookie(address, id, now) || cookie == a.Cookie(address, id, now.Add(-cookiePeriod)))
}
