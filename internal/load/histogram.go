package load

import (
	"math"
	"math/bits"
)

// precision is the number of bits kept after a value's first, so a bucket is under 1% wide.
const precision = 7

// Histogram counts microseconds. The zero value is empty.
type Histogram struct {
	buckets [(33 - precision) << precision]uint64
}

// Add counts one value.
func (h *Histogram) Add(micros uint32) {
	shift := bits.Len32(micros >> (precision + 1))
	h.buckets[shift<<precision+int(micros>>shift)]++
}

// Merge adds the other's values.
func (h *Histogram) Merge(other *Histogram) {
	for i, n := range other.buckets[:] {
		h.buckets[i] += n
	}
}

// Count is the number of values.
func (h *Histogram) Count() (count uint64) {
	for _, n := range h.buckets[:] {
		count += n
	}
	return count
}

// Quantile returns a value that this share of the values does not exceed, or 0 if there are none.
func (h *Histogram) Quantile(share float64) (micros uint32) {
	wanted, seen := uint64(math.Ceil(share*float64(h.Count()))), uint64(0)
	for i, n := range h.buckets[:] {
		if seen += n; seen >= wanted {
			shift := max(i>>precision-1, 0)
			return uint32(i-shift<<precision+1)<<shift - 1
		}
	}
	return 0
}

// Latency sums up a Histogram in microseconds.
type Latency struct {
	P50 uint32 `json:"p50_us"`
	P99 uint32 `json:"p99_us"`
	Max uint32 `json:"max_us"`
}

// Latency returns the usual quantiles.
func (h *Histogram) Latency() Latency {
	return Latency{h.Quantile(0.5), h.Quantile(0.99), h.Quantile(1)}
}
