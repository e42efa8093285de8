package client

// slots says whose poses a connection's slots hold. A nil one holds none.
type slots struct {
	bySlot map[uint16]*slot
	byUser map[string]uint16
}

type slot struct {
	user string
	tick uint32 // of its newest pose
}

func newSlots() *slots { return &slots{map[uint16]*slot{}, map[string]uint16{}} }

func (s *slots) fill(number uint16, user string) {
	s.vacate(user)
	s.bySlot[number], s.byUser[user] = &slot{user: user}, number
}

func (s *slots) vacate(user string) {
	if s == nil {
		return
	}
	if number, ok := s.byUser[user]; ok && s.bySlot[number] != nil && s.bySlot[number].user == user {
		delete(s.bySlot, number)
	}
	delete(s.byUser, user)
}

// user returns whose a pose is, or "" if that is unknown or a later pose has overtaken it.
func (s *slots) user(number uint16, tick uint32) string {
	held := s.bySlot[number]
	if held == nil || tick < held.tick {
		return ""
	}
	held.tick = tick
	return held.user
}
