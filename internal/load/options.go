package load

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"time"

	"github.com/mapweave/mapweave/client"
	"github.com/mapweave/mapweave/protocol"
)

// Options describe a run. Players and Editors are per map, and the editors are among the players.
type Options struct {
	Addresses   []string // players are spread over them
	Protocol    client.Protocol
	WebSocket   bool // the addresses are HTTP ports, and the binary protocol goes over WebSocket
	TokenSecret string

	Maps, Players, Editors int
	FirstMap               int
	Group                  int     // the objects that each editor drags at once; zero for single objects by AssetMove
	Hz, DragHz             float64 // avatar moves per player, and object moves per editor
	Area                   float64 // the side, in metres, of the square that players walk on
	Observers              int     // the players on each map who count avatar moves; zero for as many as one core carries well
	Churn                  float64 // visitors who join each second, over all maps
	Warmup, Duration       time.Duration

	// GRO takes a segmented write in one piece (Linux). On loopback that spares the server the
	// segmentation, which ordinary clients do not.
	GRO bool

	// NewBot replaces Mapweave's bots, to load another server. Editors and Churn must then be zero.
	NewBot func(*Seat) (Bot, error)
	// Measuring is called with true before the first counted move, and with false after the last has been sent.
	Measuring func(bool)
	// Progress gets a line for people about once a second.
	Progress func(line string)

	restAbove int // the number of bots beyond which most of them rest
}

// Defaults is a small run against a server on this machine.
func Defaults() Options {
	return Options{
		Addresses: []string{"127.0.0.1:8050"}, Protocol: client.Text,
		Maps: 1, Players: 8, FirstMap: 900000, Area: 40, Hz: 10, DragHz: 60, Duration: 10 * time.Second, restAbove: 900,
	}
}

const (
	maxBots = 100_000
	// observedRate is how many avatar moves a second the observers decode, unless their number is set.
	observedRate = 300_000
)

func (o *Options) observersPerMap() int {
	return min(o.Players, cmp.Or(o.Observers, max(int(observedRate/(max(o.Hz, 1)*float64(o.Maps*o.Players))), (16+o.Maps-1)/o.Maps)))
}

func (o *Options) validate() error {
	within := func(rate, least float64) bool { return rate >= least && rate <= 1000 }
	switch {
	case len(o.Addresses) == 0:
		return errors.New("no server address is given")
	case o.Maps < 1 || o.Players < 1 || o.Maps > maxBots/o.Players:
		return fmt.Errorf("maps and players must be at least 1, and make at most %d bots", maxBots)
	case o.Editors < 0 || o.Editors > o.Players:
		return errors.New("editors must be from 0 to the number of players")
	case o.Group < 0 || o.Group > protocol.MaxSelection || o.Group > 0 && (o.Protocol != client.Binary || o.Editors == 0):
		return fmt.Errorf("a group has up to %d objects, and needs editors and the binary protocol", protocol.MaxSelection)
	case !(o.Area >= 1 && o.Area <= 100_000) || o.Observers < 0:
		return errors.New("the area must be from 1 to 100,000 metres, and observers not negative")
	case o.WebSocket && (o.Protocol != client.Binary || o.Editors > 0 || o.Churn > 0):
		return errors.New("over WebSocket, bots speak the binary protocol and only walk")
	case o.FirstMap < 0 || o.FirstMap > math.MaxInt32-o.Maps:
		return errors.New("map ids must fit an int32, as Unity clients read no others")
	case !within(o.Hz, 0) || !within(o.DragHz, 0) || !within(o.Churn, 0):
		return errors.New("hz, drag-hz and churn must be from 0 to 1000")
	case o.Duration <= 0 || o.Warmup < 0:
		return errors.New("duration must be positive, and warmup not negative")
	case max(o.Hz, o.DragHz)*o.Duration.Seconds() > markLimit:
		return fmt.Errorf("a bot can number at most %d moves: lower the duration or the rate", markLimit)
	case o.NewBot != nil && (o.Editors > 0 || o.Churn > 0):
		return errors.New("only Mapweave's bots can edit or churn")
	}
	return nil
}
