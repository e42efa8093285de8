package state

import "maps"

// absences is the users whose client fell silent, and may come back by itself.
type absences struct {
	users map[string]Absence
	bytes int // at least what they take in a snapshot
}

func (a Absence) size() int {
	size := 48 + len(a.User)
	for _, id := range a.Held {
		size += 2 + len(id)
	}
	return size
}

func (a *absences) put(absence Absence) {
	a.remove(absence.User)
	a.users[absence.User], a.bytes = absence, a.bytes+absence.size()
}

func (a *absences) remove(user string) {
	if old, found := a.users[user]; found {
		delete(a.users, user)
		a.bytes -= old.size()
	}
}

func (a *absences) forget(before int64) {
	for user, absence := range a.users {
		if absence.At < before {
			a.remove(user)
		}
	}
}

func (a *absences) clone() absences { return absences{users: maps.Clone(a.users), bytes: a.bytes} }

// Absence returns how this client of the user lost its seat, if it fell silent and the user has not joined since.
func (s *State) Absence(user string, client uint64) (Absence, bool) {
	absence, found := s.absences.users[user]
	return absence, found && absence.Client == client
}

// Knows reports whether this client of the user has a seat, or lost it only by falling silent.
func (s *State) Knows(user string, client uint64) bool {
	player := s.Player(user)
	_, absent := s.Absence(user, client)
	return absent || player != nil && player.Seat.Client == client
}
