package text

import (
	"time"

	"github.com/mapweave/mapweave/internal/mapserver"
	"github.com/mapweave/mapweave/server/internal/room"
)

// saveTimes asks the map server when it last saved one room's map.
type saveTimes struct {
	room *room.Room
	url  string
	last *saveTime
}

// saveTime is one question. Joiners share one that is under way: an earlier answer only replays more.
type saveTime struct {
	answered bool
	at       time.Time // zero if the map server could not say
}

// ask returns nil without a map server.
func (s *saveTimes) ask() *saveTime {
	if s.url == "" || s.last != nil && !s.last.answered {
		return s.last
	}
	asked, r := &saveTime{}, s.room
	s.last = asked
	r.Tasks.Go(func() {
		at, err := mapserver.SaveTime(r.Tasks.Life, s.url, r.Map)
		if err != nil {
			r.Tally.Log.Info("no save time, so the whole log is replayed", "map", r.Map, "cause", err)
			at = time.Time{}
		}
		r.Post(func() { asked.answered, asked.at = true, at })
	})
	return asked
}
