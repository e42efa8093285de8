package web

import (
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"strconv"
	"time"

	"github.com/mapweave/mapweave/internal/journal"
	"github.com/mapweave/mapweave/protocol"
)

// badInput is the caller's mistake.
type badInput struct{ error }

// request reads an admin call's parameters, and keeps the first mistake in err.
// Ids travel in the query, because a path cannot hold every id ("..", for one).
type request struct {
	*http.Request
	query url.Values
	err   error
}

func (r *request) check(name string, err error) {
	if err != nil && r.err == nil {
		r.err = badInput{fmt.Errorf("%s: %w", name, err)}
	}
}

func (r *request) mapID() string {
	r.check("map", protocol.CheckID(r.query.Get("map")))
	return r.query.Get("map")
}

func (r *request) user() string {
	r.check("user", protocol.CheckUser(r.query.Get("user")))
	return r.query.Get("user")
}

func (r *request) number(name string, absent uint64) uint64 {
	if !r.query.Has(name) {
		return absent
	}
	n, err := strconv.ParseUint(r.query.Get(name), 10, 63)
	if err != nil {
		r.check(name, errors.New("must be a whole number, 0 or more"))
	}
	return n
}

// moment reads seq and at. Without either it is now.
func (r *request) moment() journal.Moment {
	moment := journal.Now
	moment.Seq = r.number("seq", moment.Seq)
	if !r.query.Has("at") {
		return moment
	}
	if at, err := time.Parse(time.RFC3339, r.query.Get("at")); err == nil {
		moment.At = at.UnixMilli()
	} else if moment.At, err = strconv.ParseInt(r.query.Get("at"), 10, 64); err != nil {
		r.check("at", errors.New("must be Unix milliseconds or an RFC 3339 time"))
	}
	return moment
}
