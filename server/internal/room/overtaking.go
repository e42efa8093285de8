package room

// overtakenWithin, in milliseconds, tells a late move from a clock that was set back.
const overtakenWithin = 2000

// Overtaking finds the moves of one sender that a later one has overtaken on the way.
type Overtaking struct{ newest int64 }

// Overtaken takes each move's stamp.
func (o *Overtaking) Overtaken(stamp int64) bool {
	if stamp < o.newest && o.newest-stamp <= overtakenWithin {
		return true
	}
	o.newest = stamp
	return false
}

// Forget says that the move with this stamp was refused, so it has overtaken nothing.
func (o *Overtaking) Forget(stamp int64) {
	if o.newest == stamp {
		o.newest = 0
	}
}
