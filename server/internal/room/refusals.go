package room

import "github.com/mapweave/mapweave/commands"

// The refusals that a node gives before the rules are asked.
var (
	ErrServerFull  = &commands.Refusal{Code: "server_full", Reason: "the server has as many players as MaxPlayers allows"}
	ErrTooManyMaps = &commands.Refusal{Code: "too_many_maps", Reason: "the server has as many maps open as MaxMaps allows"}
	ErrMapFailed   = &commands.Refusal{Code: "map_unavailable", Reason: "the map could not be opened; try again shortly"}
	ErrMapDamaged  = &commands.Refusal{Code: ErrMapFailed.Code, Reason: "the map's stored data is damaged, and the server's operator must repair it"}
	ErrTooFast     = &commands.Refusal{Code: "rate_limited", Reason: "too many messages; slow down"}
	ErrOverloaded  = &commands.Refusal{Code: "overloaded", Reason: "too many commands are waiting; try again shortly"}
	ErrStopping    = &commands.Refusal{Code: "stopping", Reason: "the server is restarting"}
	ErrTakenOver   = &commands.Refusal{Code: "taken_over", Reason: "the user has since joined from elsewhere"}
)
