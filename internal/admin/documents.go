package admin

// The JSON documents of the admin API. server/internal/web/openapi.json describes each member.

// Map is a stored map. It has counts only while it is open.
type Map struct {
	ID      string `json:"id"`
	Node    string `json:"node"`
	Open    bool   `json:"open"`
	Players int    `json:"players"`
	Objects int    `json:"objects"`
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
}

// Creators is who may edit a map.
type Creators struct {
	Admin string   `json:"admin"`
	Users []string `json:"users"`
}

// Change is one step in a map's history.
type Change struct {
	Seq      uint64 `json:"seq"`
	FirstSeq uint64 `json:"firstSeq"`
	At       int64  `json:"at"`
	User     string `json:"user"`
	Action   string `json:"action"`
	Object   string `json:"object"`
	Count    int    `json:"count"`
}

// History is a page of changes, newest first.
type History struct {
	Changes []Change `json:"changes"`
	Next    uint64   `json:"next"`
	First   int64    `json:"first"`
	Last    int64    `json:"last"`
}

// Report is what a restore or an import did.
type Report struct {
	Before    uint64   `json:"before"`
	Seq       uint64   `json:"seq"`
	Created   int      `json:"created"`
	Moved     int      `json:"moved"`
	Deleted   int      `json:"deleted"`
	Lost      []string `json:"lost"`
	LostCount int      `json:"lostCount"`
}

// Problem is the body of every failed request.
type Problem struct {
	Code    string `json:"code"`
	Message string `json:"message"`
}

func (p *Problem) Error() string { return p.Message }
