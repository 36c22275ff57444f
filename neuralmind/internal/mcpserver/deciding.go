package mcpserver

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"neuralmind/neuralmind/internal/command"
	"neuralmind/neuralmind/internal/deciding"
	"neuralmind/neuralmind/internal/pipeline"
	"neuralmind/neuralmind/internal/serving"
	"neuralmind/schema/cli"
	"neuralmind/schema/record"
)

const (
	maxDecisions = 25
	maxFetched   = 20
	maxAround    = 10
)

// decide is [call.run] for the commands on decisions, which need no index.
func (c *call) decide(result any, verb cli.Verb, flags []string, words ...string) error {
	err := c.run(result, verb, flags, append(words, c.project.Root)...)
	if err == nil {
		return nil
	}
	f := serving.AsFailure(err)
	if f.Code == serving.CodeNotBuilt {
		f.Code = serving.CodeStorage
	}
	return f
}

type queryDecisions struct {
	Query string `json:"query"`
	Limit *int   `json:"limit,omitempty"`
	Mode  string `json:"mode,omitempty" jsonschema:"hybrid, semantic or keyword"`
	common
}

type decisionSearch struct {
	Query  string `json:"query"`
	Mode   string `json:"mode"`
	Notice string `json:"notice,omitempty"`
	Count  int    `json:"count"`
}

func (a queryDecisions) search(c *call, status string) (decisionSearch, []deciding.Decision, error) {
	args := append(flag("limit", a.Limit, maxDecisions), "--status="+status)
	if a.Mode != "" {
		args = append(args, "--mode="+strings.ToLower(a.Mode))
	}
	view, err := command.Call(c.ctx, c.session, deciding.Query, append(args, "--", a.Query, c.project.Root))
	found, _ := view.(deciding.Found)
	return decisionSearch{a.Query, found.Mode, found.Notice, len(found.Decisions())}, found.Decisions(), cmp.Or(required("query", a.Query), err)
}

func (a *queryDecisions) answer(c *call) (any, error) {
	search, decisions, err := a.search(c, string(record.NoteActive))
	return struct {
		decisionSearch
		Decisions []deciding.Decision `json:"decisions"`
	}{search, decisions}, err
}

type decisionList struct {
	Count     int                 `json:"count"`
	Decisions []deciding.Decision `json:"decisions"`
}

type auditDecisions struct {
	StaleOnly bool `json:"stale_only,omitempty" jsonschema:"Only those whose code has changed"`
	common
}

func (a *auditDecisions) answer(c *call) (any, error) {
	var flags []string
	if a.StaleOnly {
		flags = []string{"--stale"}
	}
	var all []deciding.Decision
	err := c.decide(&all, deciding.Audit, flags)
	return decisionList{len(all), all}, err
}

type recordDecision struct {
	Title      string   `json:"title" jsonschema:"What was decided"`
	Rationale  string   `json:"rationale" jsonschema:"Why"`
	Files      []string `json:"files_affected,omitempty" jsonschema:"Paths, or path#Symbol"`
	OldFiles   []string `json:"files,omitempty" jsonschema:"The same as files_affected"`
	Symbols    []string `json:"symbols,omitempty"`
	Commit     string   `json:"commit_sha,omitempty" jsonschema:"Default: HEAD"`
	Type       string   `json:"decision_type,omitempty" jsonschema:"ARCHITECTURE, DEPENDENCY, TEST, REFACTOR, BUGFIX or CONFIG"`
	Confidence *float64 `json:"confidence,omitempty" jsonschema:"0 to 1"`
	Evidence   []string `json:"evidence,omitempty"`
	Rejected   []string `json:"rejected_alternatives,omitempty"`
	DependsOn  []string `json:"dependency_constraints,omitempty" jsonschema:"Ids of the decisions that it falls with"`
	Tags       []string `json:"tags,omitempty"`
	common
}

func (a *recordDecision) answer(c *call) (any, error) {
	if err := cmp.Or(required("title", a.Title), required("rationale", a.Rationale)); err != nil {
		return nil, err
	}
	flags := slices.Concat([]string{"--title=" + a.Title, "--rationale=" + a.Rationale, "--commit=" + a.Commit, "--type=" + a.Type},
		pipeline.Repeat("--files", append(a.Files, a.OldFiles...)), pipeline.Repeat("--symbols", a.Symbols), pipeline.Repeat("--evidence", a.Evidence),
		pipeline.Repeat("--rejected", a.Rejected), pipeline.Repeat("--depends-on", a.DependsOn), pipeline.Repeat("--tags", a.Tags))
	if a.Confidence != nil {
		flags = append(flags, fmt.Sprint("--confidence=", *a.Confidence))
	}
	var recorded deciding.Decision
	err := c.decide(&recorded, deciding.Record, flags)
	return recorded, err
}

type invalidateDecision struct {
	ID     string `json:"decision_id"`
	Reason string `json:"reason,omitempty"`
	common
}

func (a *invalidateDecision) answer(c *call) (any, error) {
	if err := required("decision_id", a.ID); err != nil {
		return nil, err
	}
	var d deciding.Decision
	err := c.decide(&d, deciding.Invalidate, []string{"--reason=" + a.Reason}, a.ID)
	return struct {
		ID     string            `json:"decision_id"`
		Status record.NoteStatus `json:"status"`
		Reason string            `json:"reason"`
	}{d.ID, d.Status, d.StaleReason}, err
}

type why struct {
	Query string `json:"query" jsonschema:"A symbol, a file or a question"`
	common
}

func (a *why) answer(c *call) (any, error) {
	var result passed
	err := c.decide(&result, deciding.Why, nil, a.Query)
	return result, err
}
