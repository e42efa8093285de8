package admin

// Change is one line of a map's history.
type Change struct {
	FirstSeq uint64 `json:"firstSeq"`
	Seq      uint64 `json:"seq"`
	At       int64  `json:"at"`
	User     string `json:"user"`
	Action   string `json:"action"`
	Object   string `json:"object"`
	Asset    string `json:"asset"`
	Label    string `json:"label"`
	Objects  int    `json:"objects"`
	Count    int    `json:"count"`
}

// History is a page of changes, newest first.
type History struct {
	Changes []Change `json:"changes"`
	Next    uint64   `json:"next"`
	First   int64    `json:"first"`
	Last    int64    `json:"last"`
}

// Moment is a named moment.
type Moment struct {
	Name string `json:"name"`
	Seq  uint64 `json:"seq"`
	At   int64  `json:"at"`
}

// Report is what a restore, an import or a revert did, or would do.
type Report struct {
	Before    uint64   `json:"before"`
	Seq       uint64   `json:"seq"`
	Created   int      `json:"created"`
	Moved     int      `json:"moved"`
	Deleted   int      `json:"deleted"`
	Lost      []string `json:"lost"`
	LostCount int      `json:"lostCount"`
	Left      []Left   `json:"left"`
	LeftCount int      `json:"leftCount"`
	DryRun    bool     `json:"dryRun"`
	Notes     []string `json:"notes"`
}

// Left is an object on which a revert leaves some of the user's work.
type Left struct {
	Object string `json:"object"`
	Asset  string `json:"asset"`
	Reason string `json:"reason"`
	LastBy string `json:"lastBy"`
}
