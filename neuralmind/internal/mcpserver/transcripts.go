package mcpserver

import (
	"neuralmind/neuralmind/internal/pipeline"
	"neuralmind/neuralmind/internal/serving"
	"neuralmind/neuralmind/internal/transcripts"
	"neuralmind/schema/cli"
)

const (
	maxListedTranscripts = 100
	maxTranscriptBudget  = 8000
	// unbounded is the limit of a number that the budget makes harmless.
	unbounded = 1 << 30
)

type transcriptsList struct {
	Limit *int `json:"limit,omitempty" jsonschema:"Default: 20; at most 100"`
	common
}

func (a *transcriptsList) answer(c *call) (any, error) {
	if a.Limit != nil && *a.Limit < 1 {
		return nil, serving.Invalid(`"limit" must be 1 or more`)
	}
	var listing transcripts.Listing
	err := c.run(&listing, transcripts.List, append(flag("limit", a.Limit, maxListedTranscripts), "--project="+c.project.Root))
	return listing, err
}

// excerpting is the arguments of the tools that give passages.
type excerpting struct {
	Budget *int `json:"budget,omitempty" jsonschema:"Tokens, from 500 to 8000. Default: 2000"`
	common
}

func (a excerpting) run(c *call, verb cli.Verb, flags []string, words ...string) (any, error) {
	var found transcripts.Excerpts
	flags = append(append(flags, "--project="+c.project.Root), flag("budget", a.Budget, maxTranscriptBudget)...)
	err := c.run(&found, verb, flags, words...)
	return found, err
}

type transcriptsSearch struct {
	Query string `json:"query" jsonschema:"The words to look for"`
	ID    string `json:"id,omitempty" jsonschema:"Search only this transcript"`
	Limit *int   `json:"limit,omitempty" jsonschema:"Default: 8"`
	Skip  *int   `json:"skip,omitempty" jsonschema:"rest.skip of the last answer, to go on"`
	excerpting
}

func (a *transcriptsSearch) answer(c *call) (any, error) {
	if err := required("query", a.Query); err != nil {
		return nil, err
	}
	flags := append(flag("limit", a.Limit, unbounded), flag("skip", a.Skip, unbounded)...)
	if a.ID != "" {
		flags = append(flags, "--in="+a.ID)
	}
	return a.run(c, transcripts.Search, flags, a.Query)
}

type transcriptsGrep struct {
	Pattern string `json:"pattern" jsonschema:"A regular expression (RE2); (?i) ignores case"`
	ID      string `json:"id,omitempty" jsonschema:"Default: all transcripts"`
	Skip    *int   `json:"skip,omitempty" jsonschema:"rest.skip of the last answer, to go on"`
	excerpting
}

func (a *transcriptsGrep) answer(c *call) (any, error) {
	if err := required("pattern", a.Pattern); err != nil {
		return nil, err
	}
	words := []string{a.Pattern}
	if a.ID != "" {
		words = append(words, a.ID)
	}
	return a.run(c, transcripts.Grep, flag("skip", a.Skip, unbounded), words...)
}

type transcriptsPeek struct {
	ID     string   `json:"id" jsonschema:"A transcript's id, or a lesson's to open where it was written"`
	Lines  string   `json:"lines,omitempty" jsonschema:"Such as 20-60, or rest.lines of the last answer"`
	Around *int     `json:"around,omitempty" jsonschema:"A line to read around, instead"`
	Roles  []string `json:"roles,omitempty" jsonschema:"Only these of user, assistant, summary, call, result and error"`
	excerpting
}

func (a *transcriptsPeek) answer(c *call) (any, error) {
	if err := required("id", a.ID); err != nil {
		return nil, err
	}
	flags := append(flag("around", a.Around, unbounded), "--lines="+a.Lines)
	flags = append(flags, pipeline.Repeat("--role", a.Roles)...)
	return a.run(c, transcripts.Peek, flags, a.ID)
}
