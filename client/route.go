package client

import "time"

// stayFor is how long a client follows no redirect after one, whose address it may be unable to reach.
const stayFor = time.Minute

// route chooses the address of each attempt to connect.
type route struct {
	addresses  []string
	stay       bool
	attempts   int
	movedTo    string
	followedAt time.Time
}

func (r *route) next(now time.Time) (address string, redirectable bool) {
	if r.movedTo != "" {
		r.followedAt = now
		return r.movedTo, false
	}
	r.attempts++
	return r.addresses[(r.attempts-1)%len(r.addresses)], !r.stay && now.Sub(r.followedAt) >= stayFor
}
