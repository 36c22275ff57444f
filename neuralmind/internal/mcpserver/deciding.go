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

// decisionRow is a decision in few tokens.
type decisionRow struct {
	ID      string            `json:"id"`
	Title   string            `json:"title"`
	Status  record.NoteStatus `json:"status"`
	Type    string            `json:"type"`
	Commit  string            `json:"commit"`
	Updated string            `json:"updated"`
	Files   int               `json:"files"`
}

func decisionRows(decisions []deciding.Decision) []decisionRow {
	rows := make([]decisionRow, len(decisions))
	for i, d := range decisions {
		rows[i] = decisionRow{d.ID, fmt.Sprintf("%.120s", d.Title), d.Status, d.Type, fmt.Sprintf("%.10s", d.Commit), fmt.Sprintf("%.10s", d.Updated), len(d.Files)}
	}
	return rows
}

const fetchNext = prefix + "memory_get gives the full decisions, by their ids."

type memorySearch struct {
	queryDecisions
	Status string `json:"status,omitempty" jsonschema:"ACTIVE (default), STALE, INVALIDATED or ALL"`
}

func (a *memorySearch) answer(c *call) (any, error) {
	a.Limit = cmp.Or(a.Limit, new(10))
	search, decisions, err := a.search(c, cmp.Or(a.Status, string(record.NoteActive)))
	return struct {
		decisionSearch
		Results []decisionRow `json:"results"`
		Next    string        `json:"next"`
	}{search, decisionRows(decisions), fetchNext}, err
}

type memoryTimeline struct {
	ID     string `json:"decision_id,omitempty"`
	Query  string `json:"query,omitempty" jsonschema:"Finds the decision, if no id is given"`
	Before *int   `json:"before,omitempty" jsonschema:"Default 3"`
	After  *int   `json:"after,omitempty" jsonschema:"Default 3"`
	common
}

func (a *memoryTimeline) answer(c *call) (any, error) {
	if a.ID == "" && a.Query == "" {
		return nil, serving.Invalid(`give "decision_id" or "query"`)
	}
	if a.ID == "" {
		_, found, err := queryDecisions{Query: a.Query}.search(c, "ALL")
		if len(found) == 0 {
			return nil, cmp.Or[error](err, &serving.Failure{Message: "no decision matches " + a.Query, Code: serving.CodeNotFound})
		}
		a.ID = found[0].ID
	}
	var all []deciding.Decision
	err := c.decide(&all, deciding.List, nil)
	slices.Reverse(all)
	rows, at := decisionRows(all), indexOfDecision(all, a.ID)
	if at < 0 {
		return nil, cmp.Or[error](err, &serving.Failure{Message: "Decision not found: " + a.ID, Code: serving.CodeNotFound})
	}
	around := func(count *int) int { return min(max(*cmp.Or(count, new(3)), 0), maxAround) }
	return struct {
		Anchor decisionRow   `json:"anchor"`
		Before []decisionRow `json:"before"`
		After  []decisionRow `json:"after"`
		Next   string        `json:"next"`
	}{rows[at], rows[max(0, at-around(a.Before)):at], rows[at+1 : min(len(rows), at+1+around(a.After))], fetchNext}, nil
}

func indexOfDecision(all []deciding.Decision, id string) int {
	return slices.IndexFunc(all, func(d deciding.Decision) bool { return d.ID == id })
}

type memoryGet struct {
	IDs []string `json:"ids" jsonschema:"At most 20"`
	common
}

func (a *memoryGet) answer(c *call) (any, error) {
	if len(a.IDs) == 0 || len(a.IDs) > maxFetched {
		return nil, serving.Invalid(`"ids" must hold 1 to %d ids`, maxFetched)
	}
	var all []deciding.Decision
	err := c.decide(&all, deciding.List, nil)
	found, missing := []deciding.Decision{}, []string{}
	for _, id := range a.IDs {
		if at := indexOfDecision(all, id); at >= 0 {
			found = append(found, all[at])
		} else {
			missing = append(missing, id)
		}
	}
	return struct {
		decisionList
		Missing []string `json:"missing"`
	}{decisionList{len(found), found}, missing}, err
}
