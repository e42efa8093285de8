package server

import (
	"time"

	"golang.org/x/time/rate"
)

// The limits that are not settings. docs/operations.md lists them for operators.

type limit struct{ perSecond, burst int }

func (l limit) limiter() *rate.Limiter { return rate.NewLimiter(rate.Limit(l.perSecond), l.burst) }

var (
	playerMessages = limit{5_000, 20_000}
	// playerCostly covers what makes the server send much: jumps, repeated joins and MapReady.
	playerCostly = limit{100, 500}

	addressJoins       = limit{200, 1_000}
	allJoins           = limit{5_000, 20_000}
	strangerAnswers    = limit{100, 200}
	allStrangerAnswers = limit{10_000, 20_000}

	// textEvents paces the logged messages to one text client, whose receive buffer may be 64 KB.
	textEvents = limit{8_000, textBurst}
)

const (
	textBurst       = 32
	textMovesBurst  = 56
	binaryPoseBurst = 800

	// One avatar's moves go out this far apart, after a burst. The newest waits its turn.
	avatarSpacing = 4 * time.Millisecond
	avatarBurst   = 100

	maxLetters     = 65_536 // in a room's mailbox; avatar moves are shed at half of this
	maxLetterBytes = 8 << 20

	maxRoomRequests   = 65_536 // that await their answer
	maxPlayerRequests = 20_000
	// mergeMovesAt is how many of a player's requests may be waiting before its object moves give way to newer ones.
	mergeMovesAt = 64

	maxQueue = 16_384 // messages that wait for one player
	// skipMovesAt is how far behind a player may be before it is spared outdated object moves.
	skipMovesAt = 256
	// maxStreamBacklog is how many bytes may wait in a WebSocket before the room holds more back.
	maxStreamBacklog = 256 << 10

	binarySilence    = 8 * time.Second
	unreachableGrace = 3 * time.Second
	// streamGrace is how long the seat of a binary client outlasts its WebSocket.
	streamGrace = 2 * time.Second
	// vacancyCheck is how often a WebSocket is checked for a player.
	vacancyCheck = 15 * time.Second
)
