package mcpserver

import (
	"fmt"
	"slices"

	"neuralmind/neuralmind/internal/analysis"
	"neuralmind/neuralmind/internal/serving"
	"neuralmind/neuralmind/internal/wiring"
	"neuralmind/schema/cli"
	"neuralmind/schema/record"
)

const (
	pageRows     = 40
	pagePossible = 15
	maxDepth     = 20
	defaultGaps  = 10
	maxGaps      = 50
)

// place is a node as the commands print it.
type place struct {
	ID         string      `json:"id"`
	Label      string      `json:"label"`
	SourceFile string      `json:"source_file"`
	Lines      record.Span `json:"lines"`
	Line       int         `json:"line"`
	Test       bool        `json:"test"`
	Relation   string      `json:"relation"`
	Hop        int         `json:"hop"`
	DependsOn  string      `json:"depends_on"`
}

func (p place) String() string {
	text := fmt.Sprintf("%s:%d %s", p.SourceFile, max(p.Line, p.Lines.First()), p.Label)
	if p.Test {
		text += " [test]"
	}
	return text
}

func each[T any](places []place, convert func(place) T) []T {
	converted := make([]T, len(places))
	for i, p := range places {
		converted[i] = convert(p)
	}
	return converted
}

func id(p place) string { return p.ID }

// walked is what "impact" and "structural" print.
type walked struct {
	Resolution string             `json:"resolution"`
	Node       place              `json:"node"`
	Candidates []place            `json:"candidates"`
	NearMisses []place            `json:"near_misses"`
	Possible   []place            `json:"possible"`
	Depth      int                `json:"depth"`
	Relations  []string           `json:"relations"`
	Dependents []place            `json:"dependents"`
	Details    map[string][]place `json:"details"`
}

// paged is what both tools add to the Python NeuralMind's keys.
type paged struct {
	Possible      []string `json:"possible,omitempty"`
	PossibleCount int      `json:"possible_count,omitempty"`
	More          string   `json:"more,omitempty"`
	Freshness     string   `json:"freshness,omitempty"`
}

func walk(c *call, verb cli.Verb, flags []string, symbol string, offset int) (found walked, err error) {
	if offset < 0 {
		return found, serving.Invalid(`"offset" must be at least 0`)
	}
	if err = c.run(&found, verb, append(flags, "--limit=0"), c.project.Root, symbol); err == nil || found.Resolution == "" {
		return found, err
	}
	code := serving.CodeNotFound
	if len(found.Candidates) > 0 {
		code = serving.CodeInvalid
	}
	candidates, _ := pageOf(found.Candidates, 0, pageRows)
	return found, &serving.Failure{
		Message: err.Error(), Code: code, Resolution: found.Resolution,
		Candidates: each(candidates, place.String), NearMisses: each(found.NearMisses, place.String),
	}
}

// possiblePage turns the pages of the possible calls along with those of the proven rows.
func (w walked) possiblePage(c *call, offset, next int) paged {
	page, nextPossible := pageOf(w.Possible, offset*pagePossible/pageRows, pagePossible)
	if nextPossible > 0 {
		next = offset + pageRows
	}
	return paged{Possible: each(page, place.String), PossibleCount: len(w.Possible), More: more(next), Freshness: c.freshness()}
}

type impact struct {
	Symbol string `json:"symbol" jsonschema:"A name, Type.method, path:line, a file's path or a node id"`
	Depth  *int   `json:"depth,omitempty" jsonschema:"Hops, default 1"`
	Offset int    `json:"offset,omitempty" jsonschema:"Rows to skip"`
	filters
	common
}

type dependent struct {
	ID        string `json:"id"`
	At        string `json:"at"`
	Relation  string `json:"relation"`
	Hop       int    `json:"hop"`
	DependsOn string `json:"depends_on"`
}

type impactResult struct {
	Symbol       string      `json:"symbol"`
	Depth        int         `json:"depth"`
	Relations    []string    `json:"relations"`
	Resolution   string      `json:"resolution"`
	ResolvedNode string      `json:"resolved_node"`
	At           string      `json:"at"`
	Dependents   []dependent `json:"dependents"`
	Count        int         `json:"count"`
	paged
}

func (a *impact) answer(c *call) (any, error) {
	if err := required("symbol", a.Symbol); err != nil {
		return nil, err
	}
	found, err := walk(c, wiring.Impact, append(flag("depth", a.Depth, maxDepth), a.flags()...), a.Symbol, a.Offset)
	if err != nil {
		return nil, err
	}
	page, next := pageOf(found.Dependents, a.Offset, pageRows)
	return impactResult{
		Symbol: a.Symbol, Depth: found.Depth, Relations: found.Relations, Resolution: found.Resolution,
		ResolvedNode: found.Node.ID, At: found.Node.String(), Count: len(found.Dependents), paged: found.possiblePage(c, a.Offset, next),
		Dependents: each(page, func(p place) dependent { return dependent{p.ID, p.String(), p.Relation, p.Hop, p.DependsOn} }),
	}, nil
}

type neighbors struct {
	Query       string   `json:"query" jsonschema:"A name, Type.method, path:line or a node id"`
	Relations   []string `json:"relations,omitempty" jsonschema:"Lists such as callers or bases, or relations such as calls; or all"`
	BlastRadius bool     `json:"blast_radius,omitempty"`
	Depth       *int     `json:"depth,omitempty"`
	Offset      int      `json:"offset,omitempty" jsonschema:"Rows to skip in each list"`
	filters
	common
}

type neighborsResult struct {
	NodeID      string              `json:"node_id"`
	Neighbors   map[string][]string `json:"neighbors,omitzero"`
	Depth       int                 `json:"depth,omitempty"`
	BlastRadius []string            `json:"blast_radius,omitzero"`
	// At gives the place of each id.
	At map[string]string `json:"at"`
	paged
}

var defaultSides = []string{"callers", "callees", "bases", "subclasses", "importers"}

func (a *neighbors) answer(c *call) (any, error) {
	if err := required("query", a.Query); err != nil {
		return nil, err
	}
	flags := append(flag("depth", a.Depth, maxDepth), "--relation=all")
	if a.BlastRadius {
		flags = append(flag("depth", a.Depth, maxDepth), "--blast-radius")
	}
	found, err := walk(c, wiring.Structural, append(flags, a.flags()...), a.Query, a.Offset)
	if err != nil {
		return nil, err
	}
	result, last := neighborsResult{NodeID: found.Node.ID, At: map[string]string{}}, 0
	list := func(rows []place) []string {
		page, next := pageOf(rows, a.Offset, pageRows)
		for _, p := range slices.Backward(page) {
			result.At[p.ID] = p.String()
		}
		last = max(last, next)
		return each(page, id)
	}
	if a.BlastRadius {
		result.Depth, result.BlastRadius = found.Depth, list(found.Dependents)
	} else {
		result.Neighbors = map[string][]string{}
	}
	for side, rows := range found.Details {
		if a.wants(side, rows) {
			result.Neighbors[side] = list(rows)
		}
	}
	result.paged = found.possiblePage(c, a.Offset, last)
	return result, nil
}

func (a *neighbors) wants(side string, rows []place) bool {
	if len(a.Relations) == 0 {
		return slices.Contains(defaultSides, side)
	}
	return slices.Contains(a.Relations, "all") || slices.Contains(a.Relations, side) || len(rows) > 0 && slices.Contains(a.Relations, rows[0].Relation)
}

type gaps struct {
	Threshold float64 `json:"threshold,omitempty" jsonschema:"The lowest betweenness to report"`
	TopK      *int    `json:"top_k,omitempty"`
	common
}

type gapsResult struct {
	Gaps []record.Gap `json:"gaps"`
	record.Analyzed
}

func (a *gaps) answer(c *call) (any, error) {
	if a.TopK == nil {
		a.TopK = new(defaultGaps)
	}
	var result gapsResult
	err := c.run(&result, analysis.Gaps, append(flag("top-k", a.TopK, maxGaps), "--structural"), c.project.Root)
	result.Gaps = slices.DeleteFunc(result.Gaps, func(gap record.Gap) bool { return gap.Betweenness < a.Threshold })
	return result, err
}
