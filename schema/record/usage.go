package record

// The types of the records that tell how a project is used.
const (
	TypeLedger   = "ledger"
	TypePriced   = "priced"
	TypeActivity = "activity"
)

// UseKind is what was asked of NeuralMind.
type UseKind string

// The kinds of use.
const (
	UseQuery  UseKind = "query"
	UseSearch UseKind = "search"
	UseWakeup UseKind = "wakeup"
	// UseRecall is the search that a hook makes for a prompt.
	UseRecall UseKind = "recall"
	UseBuild  UseKind = "build"
)

// Ending is how a use ended.
type Ending string

// The outcomes. From UseInjected on, they are those of a recall.
const (
	UseAnswered   Ending = "answered"
	UseUnanswered Ending = "unanswered"
	UseBuilt      Ending = "built"
	UseInjected   Ending = "injected"
	UseSmallTalk  Ending = "small_talk"
	UseOffTopic   Ending = "low_similarity"
	// UseNothingNew is a prompt on topic that matched nothing, or only what its conversation holds.
	UseNothingNew Ending = "no_neighbors"
	// UseSilent is a prompt from before reasons were kept.
	UseSilent Ending = "silent"
)

// Tally adds up the uses of one kind that had one outcome.
type Tally struct {
	Kind    UseKind `json:"kind"`
	Outcome Ending  `json:"outcome"`
	Count   int     `json:"count"`
	// Tokens is what was handed over, and Baseline an estimate of what would have been read instead.
	Tokens   int     `json:"tokens"`
	Baseline int     `json:"baseline"`
	Hits     int     `json:"hits"`
	Millis   float64 `json:"latency_ms"`
	// Last is when the latest was, in Unix seconds.
	Last float64 `json:"last_ts"`
}

// Add counts other's uses too.
func (t *Tally) Add(other Tally) {
	t.Count += other.Count
	t.Tokens += other.Tokens
	t.Baseline += other.Baseline
	t.Hits += other.Hits
	t.Millis += other.Millis
	t.Last = max(t.Last, other.Last)
}

// Latency is percentiles of the time that uses took. All are 0 when there were none.
type Latency struct {
	P50 float64 `json:"p50_latency_ms"`
	P95 float64 `json:"p95_latency_ms"`
	P99 float64 `json:"p99_latency_ms"`
}

// LedgerDay is the uses of one day in UTC. Its latency leaves out builds.
type LedgerDay struct {
	// Day is as in 2026-03-01.
	Day     string  `json:"day"`
	Tallies []Tally `json:"tallies,omitempty"`
	Latency
}

// RecentQuery is one query. It has its text for as long as the memory keeps the question.
type RecentQuery struct {
	Tally
	Text string `json:"text,omitempty"`
}

// Ledger says how much a repository, or all of a user's, was used.
type Ledger struct {
	// Location is the file or folder that was read.
	Location string `json:"location"`
	// Projects counts the repositories that were read, and Missing those that are gone or could not be.
	Projects int     `json:"projects"`
	Missing  int     `json:"missing"`
	Lifetime []Tally `json:"lifetime,omitempty"`
	// Days is the window, oldest first and with none left out. Latency is of the whole window.
	Days    []LedgerDay         `json:"days,omitempty"`
	Latency map[UseKind]Latency `json:"latency,omitempty"`
	// Recent is the last few queries, oldest first.
	Recent []RecentQuery `json:"recent,omitempty"`
	Links
}

// Links counts what was learned from work. A delta is how many of those are new in a window.
type Links struct {
	Edges            int `json:"synapse_edges"`
	EdgesDelta       int `json:"synapse_edges_delta"`
	Transitions      int `json:"synapse_transitions"`
	TransitionsDelta int `json:"synapse_transitions_delta"`
}

// Priced is a ledger's lifetime in dollars, at the price of input tokens.
type Priced struct {
	Model string  `json:"model"`
	Price float64 `json:"price_per_mtok"`
	// PriceSource is "list", "setting" or "flag". A list price has its month in AsOf.
	PriceSource string `json:"price_source"`
	AsOf        string `json:"price_as_of,omitempty"`

	Baseline float64 `json:"baseline_cost_total"`
	Actual   float64 `json:"actual_cost_total"`
	Saved    float64 `json:"saved_total"`
	// Daily is what was saved for each query, after all costs, times QueriesPerDay. Monthly is Days of that.
	Daily         float64 `json:"daily_saved"`
	Monthly       float64 `json:"monthly_saved"`
	QueriesPerDay int     `json:"queries_per_day"`
	Days          int     `json:"days"`
}

// ActivityKind says what an activity is, and so what its paths are.
type ActivityKind string

// The kinds of activity.
const (
	ActivityRead ActivityKind = "read"
	ActivityEdit ActivityKind = "edit"
	// ActivityQuestion has the files of the answer, best first.
	ActivityQuestion ActivityKind = "question"
	// ActivityNote is a lesson, decision or fact that was kept, with the files that it is about.
	ActivityNote ActivityKind = "note"
	// ActivityLink is learning: the first file was linked to each of the others.
	ActivityLink ActivityKind = "link"
	// ActivityLift and ActivityLower are learning: the files will rank higher, or lower, for similar questions.
	ActivityLift  ActivityKind = "lift"
	ActivityLower ActivityKind = "lower"
	ActivityBuild ActivityKind = "build"
)

// Activity is one thing that happened in a project.
type Activity struct {
	// ID is the same whenever this activity is reported.
	ID string `json:"id"`
	// Time is in RFC 3339, with milliseconds.
	Time string       `json:"time"`
	Kind ActivityKind `json:"kind"`
	// Source is the agent, or "watcher", for a read or an edit; query, search, wakeup or
	// recall for a question; the kind of a note; and work or feedback for learning.
	Source string   `json:"source,omitempty"`
	Paths  []string `json:"paths"`
	// Text is one short line, with secrets masked: the question, the note, or what was done.
	Text string `json:"text"`
	// Note is the id of a note.
	Note string `json:"note,omitempty"`
	// Tokens is the size of an answer, and Millis how long it, or a build, took.
	Tokens int     `json:"tokens,omitempty"`
	Millis float64 `json:"latency_ms,omitempty"`
}

func (Ledger) Type() string   { return TypeLedger }
func (Priced) Type() string   { return TypePriced }
func (Activity) Type() string { return TypeActivity }
