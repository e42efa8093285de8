package recent

import (
	"math/rand/v2"
	"testing"
	"time"
)

func TestAnEntryLastsFromOneLifetimeToThree(t *testing.T) {
	random, now := rand.New(rand.NewPCG(1, 0)), time.Unix(1e9, 0)
	m, put := NewMap[int, int](time.Minute), map[int]time.Time{}
	for range 20_000 {
		now = now.Add(time.Duration(random.ExpFloat64() * float64(20*time.Second)))
		key := random.IntN(8)
		_, found := m.Get(key, now)
		if age := now.Sub(put[key]); age <= time.Minute && !found || age >= 3*time.Minute && found {
			t.Fatalf("at the age of %v, found is %v", age, found)
		}
		m.Put(key, key, now)
		put[key] = now
	}
}
