//go:build !unix

package daemon

import "math"

func fileLimit() int { return math.MaxInt32 }
