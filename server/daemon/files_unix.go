//go:build unix

package daemon

import (
	"math"
	"syscall"
)

// fileLimit is how many files the process may open. Go has already raised it as far as it may.
func fileLimit() int {
	limit := syscall.Rlimit{Cur: math.MaxInt32}
	_ = syscall.Getrlimit(syscall.RLIMIT_NOFILE, &limit) // fails only for an unknown resource
	return int(min(limit.Cur, math.MaxInt32))
}
