package record

import "fmt"

// The types of the records that ask and answer a question.
const (
	TypeQuery    = "query"
	TypeSearched = "searched"
	TypeTopic    = "topic"
	TypeRanked   = "ranked"
	TypeHit      = "hit"
	TypeContext  = "context"
)

// Query is a question in plain words, or a name. It always asks for a vector.
type Query struct {
	Text string `json:"text"`
	// Prefer is the kind of file to rank first. Without it, the text decides.
	Prefer Preference `json:"prefer,omitempty"`
	// Mode is "prose" to rank documents level with code, or "code" to rank them
	// behind it. Without it, a project that is mostly documents is prose.
	Mode string `json:"mode,omitempty"`
	// Chapter keeps only hits in the chapters with these words in their title, or in the document with this name.
	Chapter string     `json:"chapter,omitempty"`
	Filter  FileFilter `json:"filter,omitzero"`
	Embedding
}

// The modes of a query.
const (
	ModeProse = "prose"
	ModeCode  = "code"
)

// Preference steers a ranking towards one kind of file. It filters nothing out.
type Preference string

// The kinds of file that a query can prefer.
const (
	PreferCode Preference = "code"
	PreferDocs Preference = "docs"
)

// Searched comes before the hits of a search, and describes what was searched.
type Searched struct {
	// Generation is the state of the index that the hits came from.
	Generation int64 `json:"generation"`
	Files      int   `json:"files"`
	// Bytes is the size of all indexed text.
	Bytes int64 `json:"bytes"`
	// Vectors is absent when the query had no vector.
	Vectors *Coverage `json:"vectors,omitempty"`
	// Evidence says how well the best files match, on scales that are the same for every question.
	Evidence Signals `json:"evidence,omitempty"`
}

// Topic says whether a question is about this project.
type Topic struct {
	On bool `json:"on"`
	// Chat is set for small talk and routine orders.
	Chat       bool    `json:"chat,omitempty"`
	Likelihood float64 `json:"likelihood"`
}

// PromptHeading opens the block that an agent is handed with a prompt.
const PromptHeading = "## NeuralMind associative recall"

// Signals are named pieces of evidence, each between 0 and 1.
type Signals map[string]float64

// Signals that stages other than the one that emits them rely on.
const (
	SignalExact       = "exact"        // the question is this symbol's name
	SignalUnknownName = "unknown_name" // the question has an identifier that no file holds
	SignalInChunk     = "in_chunk"     // the most of the question that one chunk holds
	SignalNamed       = "span_named"   // the question mentions this symbol as code
	SignalTask        = "task"         // the question orders a change
	SignalBusyTest    = "history_test" // a test that changes often
	SignalCard        = "vector_card"  // similarity of the file's card
	SignalVectorBest  = "vector_best"  // similarity of the file's best chunk
	SignalUnpreferred = "unpreferred"  // the file is not of the kind that the query prefers
)

// Shown says how much of a hit a context holds.
type Shown string

// How a hit can be shown.
const (
	ShownSource    Shown = "source"
	ShownSignature Shown = "signature"
	ShownNothing   Shown = "nothing"
)

// Hit is a symbol that may answer a question. "search" gives its place and
// signals, "rank" its score, "get" its text, and "render" says what was shown.
type Hit struct {
	Path string `json:"path"`
	// Project is set by "nm-select merge", which also makes Path one that can be opened from outside the project.
	Project string `json:"project,omitempty"`
	// ID is the symbol's node id, or the file's for lines that are in no symbol.
	ID    string     `json:"id"`
	Label string     `json:"label,omitempty"`
	Kind  SymbolKind `json:"kind,omitempty"`
	// Lines is the whole definition.
	Lines Span `json:"lines,omitzero"`
	// Page is set in a PDF, whose lines are only those of the text that was taken from it.
	Page int `json:"page,omitempty"`
	// Focus is the part that matches best. It may reach into the comment above.
	Focus    Span     `json:"focus,omitzero"`
	FileKind FileKind `json:"file_kind,omitempty"`
	Role     Role     `json:"role,omitempty"`
	// Community is the id of the file's community.
	Community *int `json:"community,omitempty"`
	// Uses counts the other files that refer to the symbol.
	Uses    int     `json:"uses,omitempty"`
	Signals Signals `json:"signals,omitempty"`
	// Reasons say in words what memory adds, such as "changed in 4 commits about this".
	Reasons []string `json:"reasons,omitempty"`

	// Score is between 0 and 1, and compares only hits of the same question.
	Score float64 `json:"score,omitempty"`
	// Points is what each signal added to the score, before scaling.
	Points map[string]float64 `json:"points,omitempty"`
	Shown  Shown              `json:"shown,omitempty"`

	Language  string `json:"language,omitempty"`
	Signature string `json:"signature,omitempty"`
	Doc       string `json:"doc,omitempty"`
	// TextLines is what Text covers: the definition with its comment or, for a
	// very long one, the part around the focus.
	TextLines Span   `json:"text_lines,omitzero"`
	Text      string `json:"text,omitempty"`
}

// Place cites the hit, as "cart.py:3-4", "guide.pdf p. 12" or "[shop] ../shop/cart.py:3-4".
func (h Hit) Place() string {
	if h.Project != "" {
		h.Path = "[" + h.Project + "] " + h.Path
	}
	if h.Page > 0 {
		return fmt.Sprintf("%s p. %d", h.Path, h.Page)
	}
	return fmt.Sprintf("%s:%d-%d", h.Path, h.Lines.First(), h.Lines.Last())
}

// Ranked comes before ranked hits, and says what did not make the list.
type Ranked struct {
	// ExactDropped counts further definitions of the name that was asked for.
	ExactDropped int `json:"exact_dropped"`
	// Candidates is every hit that was scored, best first. It is given only on request.
	Candidates []Hit `json:"candidates,omitempty"`
}

// Context is text for an agent to read.
type Context struct {
	// Tokens is an estimate of the text's length.
	Tokens int    `json:"tokens"`
	Text   string `json:"text"`
}

func (Query) Type() string    { return TypeQuery }
func (Searched) Type() string { return TypeSearched }
func (Topic) Type() string    { return TypeTopic }
func (Ranked) Type() string   { return TypeRanked }
func (Hit) Type() string      { return TypeHit }
func (Context) Type() string  { return TypeContext }
