package thrift

import (
	"runtime"
	"runtime/debug"
	"testing"
	"testing/synctest"
	"time"
)

func TestTheLimitIsTheLargestJobsAndThenTheOperatorsAgain(t *testing.T) {
	synctest.Test(t, overlap)
}

func overlap(t *testing.T) {
	const operators = 1 << 30
	defer debug.SetMemoryLimit(debug.SetMemoryLimit(operators))
	expect := func(from, to int64) {
		t.Helper()
		time.Sleep(2 * aftermath)
		if limit := debug.SetMemoryLimit(-1); limit < from || limit > to {
			t.Errorf("the limit is %d, not from %d to %d", limit, from, to)
		}
	}
	tiny := Allow(1)
	expect(operators, operators)
	large, small := Allow(4*least), Allow(least)
	expect(4*least, 5*least)
	tiny()
	large()
	expect(least, 5*least)
	huge := Allow(2 * operators)
	expect(operators, operators)
	huge()
	small()
	expect(operators, operators)
}

func TestAJobThatNeedsMoreLeavesTheCollectorRoom(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		done := Allow(least)
		held := make([]byte, 4*least)
		runtime.GC()
		time.Sleep(2 * followEvery)
		if limit := debug.SetMemoryLimit(-1); limit < 5*least || limit > 6*least {
			t.Errorf("with %d bytes live, the limit is %d", len(held), limit)
		}
		runtime.KeepAlive(held)
		done()
		time.Sleep(2 * aftermath)
	})
}
