package record

// The types of the records that measure retrieval.
const (
	TypeTrial      = "trial"
	TypeGrepped    = "grepped"
	TypeScored     = "scored"
	TypeScores     = "scores"
	TypeCompared   = "compared"
	TypeCompletion = "completion"
	TypeComment    = "comment"
)

// Where the text of a trial came from, when no person wrote it.
const (
	SourceDoc  = "rationale" // the symbol's doc comment
	SourceName = "label"     // the words of the symbol's name
)

// Trial is a question whose answer is known.
type Trial struct {
	// ID pairs the trial with itself in another run. For a symbol, it is the node id.
	ID   string `json:"id"`
	Text string `json:"text"`
	// Gold lists files, any of which answers the question.
	Gold []string `json:"gold"`
	// Label and Line are those of the symbol that is asked for, if one is.
	Label  string `json:"label,omitempty"`
	Line   int    `json:"line,omitempty"`
	Source string `json:"source,omitempty"`
}

// Grepped is what an agent would read to answer a question with grep alone.
type Grepped struct {
	Words []string `json:"words"`
	// Listing is the output of grep: the matching paths, one a line.
	Listing string `json:"listing"`
	// Read holds the files that were then opened, in order.
	Read []Reading `json:"read"`
	// Reached is whether the last of them is the answer's file.
	Reached bool `json:"reached"`
}

// Reading is the part of a file that one read returns.
type Reading struct {
	Path string `json:"path"`
	Text string `json:"text"`
}

// Cutoffs holds measures of the first 1, 3 and 5 files, keyed by that number.
type Cutoffs struct {
	Precision map[string]float64 `json:"precision"`
	Recall    map[string]float64 `json:"recall"`
	NDCG      map[string]float64 `json:"ndcg"`
	HitRate   map[string]float64 `json:"hit_rate"`
}

// Scored says how well one question was answered, and at what cost.
type Scored struct {
	Trial
	// Files are those of the hits, best first.
	Files []string `json:"files"`
	// Rank is the place of the first gold file among Files, or 0.
	Rank int `json:"rank"`
	// SymbolRank is the place of the trial's symbol among the hits, or 0.
	SymbolRank int `json:"symbol_rank,omitempty"`
	// First is the place and name of the best hit.
	First string `json:"first,omitempty"`
	Cutoffs
	// Answered is whether the context shows source from a gold file.
	Answered bool `json:"answered"`
	// Tokens is the length of the context, and GrepTokens that of what grep and reading take.
	Tokens      int  `json:"tokens"`
	GrepTokens  int  `json:"grep_tokens"`
	GrepFiles   int  `json:"grep_files"`
	GrepReached bool `json:"grep_reached"`
	// Saved is GrepTokens less Tokens. Without an answer it is minus Tokens, since grep is still to come.
	Saved int `json:"saved"`
	// Control marks the run that another is compared with.
	Control bool `json:"control,omitempty"`
}

// Scores are means over questions.
type Scores struct {
	// Source is set when only the questions from that source count.
	Source    string  `json:"source,omitempty"`
	Questions int     `json:"questions"`
	MRR       float64 `json:"mrr"`
	// Found is the share of questions with a rank.
	Found float64 `json:"found"`
	Cutoffs
	Answered    int     `json:"answered"`
	Tokens      float64 `json:"tokens"`
	GrepTokens  float64 `json:"grep_tokens"`
	GrepReached int     `json:"grep_reached"`
	// GrepRatio is all that grep and reading take, over all that is taken with the contexts.
	GrepRatio float64 `json:"grep_ratio"`
}

// Compared sets a run beside its control, on the questions that both asked.
type Compared struct {
	Control Scores `json:"control"`
	Current Scores `json:"current"`
	// Added and Dropped count the questions that only one run asked.
	Added   int `json:"added"`
	Dropped int `json:"dropped"`
	// Better, Worse and Same compare ranks. A miss ranks last.
	Better int `json:"better"`
	Worse  int `json:"worse"`
	Same   int `json:"same"`
	// Wins and Losses count the questions that entered and left the first five.
	Wins   int `json:"wins"`
	Losses int `json:"losses"`
	// PValue is the two-sided exact McNemar test of those.
	PValue float64 `json:"p_value"`
}

// Completion asks a language model for text. "nm-embed complete" fills Text in.
type Completion struct {
	Prompt string `json:"prompt"`
	Text   string `json:"text,omitempty"`
}

// MaxComment bounds the text of a [Comment], in bytes.
const MaxComment = 200

// Comment asks for a doc comment to be added to a symbol. "nm-graph comment" fills in the fields from Hash on.
type Comment struct {
	Path string `json:"path"`
	// FileID is the file's node id, if that is not the usual one for its path. ID is the symbol's.
	FileID string `json:"file_id,omitempty"`
	ID     string `json:"id"`
	// Text is one plain sentence. Without it, the symbol is only described.
	Text string `json:"text,omitempty"`
	// Hash is of the file without the comment. If it is given, a file with another is refused.
	Hash string `json:"hash,omitempty"`
	// Line and Source are the symbol's without the comment, with secrets masked.
	Line   int    `json:"line,omitempty"`
	Source string `json:"source,omitempty"`
	// Refusal says why nothing was written.
	Refusal string `json:"refusal,omitempty"`
}

func (Trial) Type() string      { return TypeTrial }
func (Grepped) Type() string    { return TypeGrepped }
func (Scored) Type() string     { return TypeScored }
func (Scores) Type() string     { return TypeScores }
func (Compared) Type() string   { return TypeCompared }
func (Completion) Type() string { return TypeCompletion }
func (Comment) Type() string    { return TypeComment }
