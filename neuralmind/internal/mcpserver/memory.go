package mcpserver

import (
	"cmp"
	"fmt"
	"slices"

	"neuralmind/neuralmind/internal/deciding"
	"neuralmind/neuralmind/internal/serving"
	"neuralmind/schema/record"
)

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
