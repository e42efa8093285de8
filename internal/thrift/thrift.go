// Package thrift holds back the process's memory during a large job. Such a job goes through
// several large forms, and the collector would let the process grow to twice the largest.
package thrift

import (
	"runtime"
	"runtime/debug"
	"runtime/metrics"
	"sync"
	"time"
)

const (
	// least is the smallest allowance that is worth the collector's time.
	least = 48 << 20
	// aftermath is how long a job that is done may still be passed on, and hold its memory.
	aftermath = time.Second
)

var jobs struct {
	sync.Mutex
	count int
	usual int64 // the operator's limit, from GOMEMLIMIT
	base  int64 // the memory in use when the first began
	limit int64
}

// Allow has the collector keep the process within so many more bytes than it uses now, until shortly after done is called.
// Jobs that overlap share the largest allowance. One that needs more is slower, and does not fail.
func Allow(bytes int64) (done func()) {
	if bytes < least {
		return func() {}
	}
	jobs.Lock()
	defer jobs.Unlock()
	if jobs.count++; jobs.count == 1 {
		jobs.usual, jobs.base, jobs.limit = debug.SetMemoryLimit(-1), inUse(), 0
	}
	jobs.limit = max(jobs.limit, jobs.base+bytes)
	debug.SetMemoryLimit(min(jobs.usual, jobs.limit))
	return func() { time.AfterFunc(aftermath, end) }
}

func end() {
	runtime.GC() // or else the next collection would wait for twice what the job held
	jobs.Lock()
	defer jobs.Unlock()
	if jobs.count--; jobs.count == 0 {
		debug.SetMemoryLimit(jobs.usual)
	}
}

func inUse() int64 {
	samples := []metrics.Sample{{Name: "/memory/classes/total:bytes"}, {Name: "/memory/classes/heap/released:bytes"}, {Name: "/memory/classes/heap/free:bytes"}}
	metrics.Read(samples)
	return int64(samples[0].Value.Uint64() - samples[1].Value.Uint64() - samples[2].Value.Uint64())
}
