package admin

// The JSON documents of the admin API. server/internal/web/openapi.json describes each member.

// Map is a stored map. It has counts only while it is open.
type Map struct {
	ID      string `json:"id"`
	Name    string `json:"name"`
	Node    string `json:"node"`
	Open    bool   `json:"open"`
	Players int    `json:"players"`
	Objects int    `json:"objects"`
}

// MapInfo is what an operator has said about a map.
type MapInfo struct {
	ID      string `json:"id"`
	Name    string `json:"name"`
	Owner   string `json:"owner"`
	Private bool   `json:"private"`
}

// Load is one node's players and open maps, and its running totals.
type Load struct {
	Players   int    `json:"players"`
	Maps      int    `json:"maps"`
	Received  uint64 `json:"received"`
	Delivered uint64 `json:"delivered"`
	Commits   uint64 `json:"commits"`
}

// Player is someone on a map.
type Player struct {
	User     string `json:"user"`
	Nickname string `json:"nickname"`
	Address  string `json:"address"`
	Protocol string `json:"protocol"`
	Node     string `json:"node"`
	Lock     string `json:"lock"`
	Role     string `json:"role"`
}

// Creators is who may edit a map.
type Creators struct {
	Admin string   `json:"admin"`
	Users []string `json:"users"`
}

// Role is a user whom a map lists.
type Role struct {
	User  string `json:"user"`
	Role  string `json:"role"`
	Owner bool   `json:"owner"`
}

// Ban keeps a user off a map, or off the server.
type Ban struct {
	User   string `json:"user"`
	Until  int64  `json:"until"`
	Reason string `json:"reason"`
}

// Problem is the body of every failed request.
type Problem struct {
	Code    string `json:"code"`
	Message string `json:"message"`
}

func (p *Problem) Error() string { return p.Message }
