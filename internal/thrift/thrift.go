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
	// The limit stays this share above what is live, or the collector would run without pause and slow every map.
	leastSlack, followEvery = 0.3, 20 * time.Millisecond
)

var jobs struct {
	sync.Mutex
	count int
	usual int64 // the operator's limit, from GOMEMLIMIT
	base  int64 // the memory in use when the first began
	limit int64
	timer *time.Timer
}

// Allow has the collector keep the process within so many more bytes than it uses now, until shortly after done is called.
// Jobs that overlap share the largest allowance. One that needs more gets it.
func Allow(bytes int64) (done func()) {
	if bytes < least {
		return func() {}
	}
	jobs.Lock()
	defer jobs.Unlock()
	if jobs.count++; jobs.count == 1 {
		inUse, _ := memory()
		jobs.usual, jobs.base, jobs.limit, jobs.timer = debug.SetMemoryLimit(-1), inUse, 0, time.AfterFunc(followEvery, follow)
	}
	jobs.limit = max(jobs.limit, jobs.base+bytes)
	setLimit()
	return func() { time.AfterFunc(aftermath, end) }
}

func follow() {
	jobs.Lock()
	defer jobs.Unlock()
	if jobs.count > 0 {
		setLimit()
		jobs.timer.Reset(followEvery)
	}
}

func setLimit() {
	_, needed := memory()
	debug.SetMemoryLimit(min(jobs.usual, max(jobs.limit, needed)))
}

func end() {
	runtime.GC() // or else the next collection would wait for twice what the job held
	jobs.Lock()
	defer jobs.Unlock()
	if jobs.count--; jobs.count == 0 {
		debug.SetMemoryLimit(jobs.usual)
	}
}

// memory returns what the process uses, and what it would with its least slack in place of its garbage.
func memory() (inUse, needed int64) {
	samples := []metrics.Sample{
		{Name: "/memory/classes/total:bytes"}, {Name: "/memory/classes/heap/released:bytes"}, {Name: "/memory/classes/heap/free:bytes"},
		{Name: "/memory/classes/heap/objects:bytes"}, {Name: "/gc/heap/live:bytes"},
	}
	metrics.Read(samples)
	value := func(i int) int64 { return int64(samples[i].Value.Uint64()) }
	inUse = value(0) - value(1) - value(2)
	return inUse, inUse - value(3) + int64((1+leastSlack)*float64(value(4)))
}
