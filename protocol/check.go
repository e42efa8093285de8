package protocol

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

// ErrTooLarge is in the error for a member that exceeds the max that the schema gives it.
var ErrTooLarge = errors.New("is too large")

// No error quotes a value, which could be a token.
var (
	errEmpty     = errors.New("is empty")
	errLongID    = fmt.Errorf("is longer than %d bytes", MaxID)
	errCharacter = errors.New("holds '$', ';' or a control character")
	errEncoding  = errors.New("is not UTF-8")
	errReserved  = errors.New("starts with '@', which is reserved for the server")
	errInfinite  = errors.New("is not finite")
	errUnlisted  = errors.New("is not a value that this release knows")
	errTime      = errors.New("is not a non-negative 64-bit integer")
)

// CheckID checks the id of a map, an object, an asset or a type. The error reads on from the id's name: "is empty".
func CheckID(s string) error {
	if s == "" {
		return errEmpty
	}
	return checkLabel(s)
}

// CheckUser is CheckID, and also refuses the ids that are reserved for the server.
func CheckUser(s string) error {
	if strings.HasPrefix(s, "@") {
		return errReserved
	}
	return CheckID(s)
}

func checkLabel(s string) error {
	if len(s) > MaxID {
		return errLongID
	}
	return checkArgument(s)
}

// checkArgument checks a string that must fit between the separators of a text message.
func checkArgument(s string) error {
	for i, c := range s {
		if c == '$' || c == ';' || unicode.IsControl(c) {
			return errCharacter
		}
		if c == utf8.RuneError && !strings.HasPrefix(s[i:], string(utf8.RuneError)) {
			return errEncoding
		}
	}
	return nil
}

func checkUTF8(s string) error {
	if utf8.ValidString(s) {
		return nil
	}
	return errEncoding
}

func checkMax(size, limit int) error {
	if size <= limit {
		return nil
	}
	return fmt.Errorf("%w (the limit is %d)", ErrTooLarge, limit)
}

func checkKnown(known bool) error {
	if known {
		return nil
	}
	return errUnlisted
}

func checkEach[T any](list []T, check func(*T) error) error {
	for i := range list {
		if err := check(&list[i]); err != nil {
			return fmt.Errorf("item %d: %w", i, err)
		}
	}
	return nil
}

func checkOneOf(s string, values ...string) error {
	if slices.Contains(values, s) {
		return nil
	}
	return errors.New("is not " + strings.Join(values, " or "))
}

func checkFloat[T float32 | float64](v T) error {
	if math.Abs(float64(v)) <= math.MaxFloat64 {
		return nil
	}
	return errInfinite
}

func checkVector(v Vector) error {
	return checkFloat(float64(v.X) + float64(v.Y) + float64(v.Z)) // finite float32s cannot overflow a float64
}

func memberError(name string, err error) error { return fmt.Errorf("%s %w", name, err) }

// checkStruct passes a member that is all zero, as that is one that was left out.
func checkStruct(s interface {
	IsZero() bool
	Validate() error
}) error {
	if s.IsZero() {
		return nil
	}
	return s.Validate()
}
