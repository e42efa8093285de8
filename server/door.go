package server

import (
	"crypto/hmac"
	"crypto/rand"
	"crypto/sha256"
	"encoding/binary"
	"hash/maphash"
	"net/netip"
	"time"

	"golang.org/x/time/rate"
)

// cookiePeriod is how long a cookie is given out. It is taken for one period more.
const cookiePeriod = 30 * time.Second

// door deals with addresses that have not joined, in memory that does not grow with their number.
type door struct {
	secret []byte
	// Separate, so that an address which is being refused can still join.
	answers, joins *addressLimits
}

func newDoor() *door {
	return &door{
		secret:  []byte(rand.Text()),
		answers: newAddressLimits(strangerAnswers, allStrangerAnswers),
		joins:   newAddressLimits(addressJoins, allJoins),
	}
}

// cookie proves, when it comes back, that the address receives what is sent to it.
func (d *door) cookie(address netip.AddrPort, id uint64, now time.Time) uint64 {
	text, _ := address.AppendBinary(make([]byte, 0, 64)) // never fails
	text = binary.LittleEndian.AppendUint64(text, id)
	text = binary.LittleEndian.AppendUint64(text, uint64(now.UnixNano()/int64(cookiePeriod)))
	mac := hmac.New(sha256.New, d.secret)
	mac.Write(text)
	return binary.LittleEndian.Uint64(mac.Sum(nil))
}

func (d *door) accepts(cookie uint64, address netip.AddrPort, id uint64, now time.Time) bool {
	return cookie != 0 && (cookie == d.cookie(address, id, now) || cookie == d.cookie(address, id, now.Add(-cookiePeriod)))
}

// secretID returns a number that is not zero and cannot be guessed.
func secretID() uint64 {
	var random [8]byte
	rand.Read(random[:])
	return binary.LittleEndian.Uint64(random[:]) | 1
}

// addressLimits shares a fixed set of limiters among all addresses, under one for the total.
type addressLimits struct {
	seed  maphash.Seed
	each  [1024]*rate.Limiter
	total *rate.Limiter
}

func newAddressLimits(each, total limit) *addressLimits {
	l := &addressLimits{seed: maphash.MakeSeed(), total: total.limiter()}
	for i := range l.each {
		l.each[i] = each.limiter()
	}
	return l
}

func (l *addressLimits) allow(address netip.AddrPort, now time.Time) bool {
	return l.each[maphash.Comparable(l.seed, address)%uint64(len(l.each))].AllowN(now, 1) && l.total.AllowN(now, 1)
}
