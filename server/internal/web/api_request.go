package web

import (
	"errors"
	"fmt"
	"maps"
	"net/http"
	"net/url"
	"slices"
	"strconv"
	"time"

	"github.com/mapweave/mapweave/internal/config"
	"github.com/mapweave/mapweave/protocol"
)

// badInput is the caller's mistake.
type badInput struct{ error }

func (b badInput) Unwrap() error { return b.error }

// request reads an admin call's parameters, and keeps the first mistake in err.
// Ids travel in the query, because a path cannot hold every id ("..", for one).
type request struct {
	*http.Request
	query url.Values
	read  map[string]bool
	err   error
}

func (r *request) check(name string, err error) {
	if err != nil && r.err == nil {
		r.err = badInput{fmt.Errorf("%s: %w", name, err)}
	}
}

// finish also refuses the parameters that nothing has read: with a mistyped dryRun, a call would do what it was only to try.
func (r *request) finish() error {
	for _, name := range slices.Sorted(maps.Keys(r.query)) {
		if !r.read[name] {
			r.check(fmt.Sprintf("%.40q", name), errors.New("this call takes no such parameter"))
		}
	}
	return r.err
}

// then makes a change if the parameters are good, and answers as the other route would.
func (r *request) then(change func() error, answer call) (any, error) {
	if err := r.finish(); err != nil {
		return nil, err
	}
	if err := change(); err != nil {
		return nil, err
	}
	return answer(r)
}

func (r *request) text(name string) (value string, given bool) {
	r.read[name] = true
	return r.query.Get(name), r.query.Has(name)
}

// parsed returns the zero value for a parameter that is absent.
func parsed[T any](r *request, name, wanted string, parse func(string) (T, error)) (value T, given bool) {
	text, given := r.text(name)
	if !given {
		return value, false
	}
	value, err := parse(text)
	if err != nil {
		r.check(name, errors.New("must be "+wanted))
	}
	return value, true
}

func (r *request) mapID() string {
	id, _ := r.text("map")
	r.check("map", protocol.CheckID(id))
	return id
}

func (r *request) user() string {
	user, _ := r.text("user")
	r.check("user", protocol.CheckUser(user))
	return user
}

// owner may be empty, for nobody.
func (r *request) owner() (user string, given bool) {
	if user, given = r.text("owner"); user != "" {
		r.check("owner", protocol.CheckUser(user))
	}
	return user, given
}

func (r *request) flag(name string) bool {
	value, _ := parsed(r, name, "true or false", strconv.ParseBool)
	return value
}

func (r *request) number(name string, absent uint64) uint64 {
	n, given := parsed(r, name, "a whole number, 0 or more", func(text string) (uint64, error) { return strconv.ParseUint(text, 10, 63) })
	if !given {
		return absent
	}
	return n
}

func (r *request) duration(name string) (time.Duration, bool) {
	d, given := parsed(r, name, "a duration such as 90s, 10m or 2d", config.ParseDuration)
	if d < 0 {
		r.check(name, errors.New("cannot be negative"))
	}
	return d, given
}

// time returns Unix milliseconds.
func (r *request) time(name string) (int64, bool) {
	return parsed(r, name, "Unix milliseconds or an RFC 3339 time", func(text string) (int64, error) {
		if at, err := time.Parse(time.RFC3339, text); err == nil {
			return at.UnixMilli(), nil
		}
		return strconv.ParseInt(text, 10, 64)
	})
}

// timeOrAgo also takes the time from ago, by this server's clock.
func (r *request) timeOrAgo(name string) (int64, bool) {
	at, given := r.time(name)
	ago, relative := r.duration("ago")
	if !relative {
		return at, given
	}
	if given {
		r.check("ago", errors.New("cannot go with "+name))
	}
	return time.Now().Add(-ago).UnixMilli(), true
}
