package record

// The types of the records of what was said in agents' sessions.
const (
	TypeTranscript = "transcript"
	TypeTurn       = "turn"
	TypeBookmark   = "bookmark"
	TypePassage    = "passage"
	TypeRest       = "rest"
)

// Transcript describes the record of one session. It comes before that session's turns.
type Transcript struct {
	// ID is the session's.
	ID    string `json:"id"`
	Agent string `json:"agent,omitempty"`
	// Title is how the first prompt begins.
	Title string `json:"title,omitempty"`
	// Started and Saved are in RFC 3339.
	Started string `json:"started,omitempty"`
	Saved   string `json:"saved,omitempty"`
	Turns   int    `json:"turns,omitempty"`
	Lines   int    `json:"lines,omitempty"`
	// Bytes is its size on disk.
	Bytes int64 `json:"bytes,omitempty"`
	// Added counts the turns that were just kept.
	Added int `json:"added,omitempty"`
	// Lessons, in a list, counts the notes that were written from it.
	Lessons *int `json:"lessons,omitempty"`
}

// TurnRole says whose a turn is.
type TurnRole string

// The roles.
const (
	TurnUser      TurnRole = "user"
	TurnAssistant TurnRole = "assistant"
	// TurnCall is the use of a tool, which a TurnResult or a TurnError answers.
	TurnCall   TurnRole = "call"
	TurnResult TurnRole = "result"
	TurnError  TurnRole = "error"
	// TurnSummary is what an agent put in place of the turns that it compacted.
	TurnSummary TurnRole = "summary"
)

// Turn is one thing said or done in a session, in a form that fits every agent.
type Turn struct {
	// ID is the agent's own, if it has one.
	ID   string   `json:"id,omitempty"`
	Role TurnRole `json:"role"`
	Tool string   `json:"tool,omitempty"`
	// Time is in RFC 3339.
	Time string `json:"time,omitempty"`
	// Line is where a kept turn starts in its transcript.
	Line int    `json:"line,omitempty"`
	Text string `json:"text"`
}

// Bookmark says how far an agent's file has been read.
type Bookmark struct {
	Transcript string `json:"transcript"`
	// From is the byte at which this reading began, and Offset the one at which the next may.
	From   int64 `json:"from,omitempty"`
	Offset int64 `json:"offset"`
	// Digest tells whether the file has been rewritten since.
	Digest string `json:"digest"`
}

// Passage is some lines of one turn of a kept transcript.
type Passage struct {
	Transcript string `json:"transcript"`
	// Line is the number of Text's first line.
	Line  int      `json:"line"`
	Role  TurnRole `json:"role"`
	Tool  string   `json:"tool,omitempty"`
	Time  string   `json:"time,omitempty"`
	Score float64  `json:"score,omitempty"`
	Text  string   `json:"text"`
}

// Rest follows passages that are not all there is.
type Rest struct {
	// Left counts the passages or lines that were left out. It is 0 where they were not counted.
	Left int `json:"left,omitempty"`
	// Skip, for a search, or Lines, for a range, is what to ask for next.
	Skip  int    `json:"skip,omitempty"`
	Lines string `json:"lines,omitempty"`
}

func (Transcript) Type() string { return TypeTranscript }
func (Turn) Type() string       { return TypeTurn }
func (Bookmark) Type() string   { return TypeBookmark }
func (Passage) Type() string    { return TypePassage }
func (Rest) Type() string       { return TypeRest }
