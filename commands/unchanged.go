package commands

var errOvertaken = refusal(ErrChangedSince.Code, "players kept changing the same objects, so nothing was done; ban the user first, or try again")

// overtaken reports whether anything that a replacement names has changed since it was worked out.
func (t *turn) overtaken(r *Replacement) bool {
	if r.Unchanged == 0 {
		return false
	}
	for _, to := range r.Objects {
		if now := t.state.Scene.Get(to.ID); now != nil && now.LastChange().Seq > r.Unchanged {
			return true
		}
		if frame := t.state.Drag(t.state.Locks.Holder(to.ID)); frame != nil && frame.Serial > r.Unchanged {
			return true
		}
	}
	return t.state.Scene.Cleared().Seq > r.Unchanged
}
