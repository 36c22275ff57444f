package mcpserver

import (
	"fmt"
	"slices"
	"strings"

	"neuralmind/neuralmind/internal/finding"
	"neuralmind/neuralmind/internal/serving"
	"neuralmind/schema/record"
)

const (
	// maxBudget keeps an answer under the size at which agents warn or cut.
	maxBudget      = 8000
	defaultResults = 10
	maxResults     = 60
	maxSignature   = 160
)

// written is a context, with the keys that the Python NeuralMind gives one.
type written struct {
	Context        string   `json:"context"`
	Tokens         int      `json:"tokens"`
	ReductionRatio float64  `json:"reduction_ratio"`
	Layers         []string `json:"layers"`
	Freshness      string   `json:"freshness"`
}

// forAgents rewords a notice about the command line's flag.
func forAgents(text string) string {
	return strings.Replace(text, "; raise --budget)\n", fmt.Sprintf("; raise budget, up to %d)\n", maxBudget), 1)
}

type wakeup struct {
	places
	common
}

func (a *wakeup) answer(c *call) (any, error) {
	var result written
	err := c.run(&result, finding.Wakeup, a.flags(), c.project.Root)
	result.Freshness = c.freshness()
	return result, err
}

type query struct {
	Question         string `json:"question"`
	Budget           *int   `json:"budget,omitempty" jsonschema:"Tokens to return, default 1200"`
	QueryType        string `json:"query_type,omitempty" jsonschema:"code or docs: rank those first"`
	IncludeRelevance bool   `json:"include_relevance,omitempty" jsonschema:"Add each hit's score"`
	Learn            *bool  `json:"learn,omitempty" jsonschema:"false: remember nothing, build nothing"`
	reach
	common
}

type hit struct {
	ID         string      `json:"id"`
	Label      string      `json:"label"`
	FileType   string      `json:"file_type"`
	SourceFile string      `json:"source_file"`
	Lines      record.Span `json:"lines"`
	Page       int         `json:"page,omitempty"`
	Score      float64     `json:"score"`
	Signature  string      `json:"signature,omitempty"`
	Role       string      `json:"role,omitempty"`
	Project    string      `json:"project,omitempty"`
	// The first result of a search may carry Freshness, and the last More.
	Freshness string `json:"freshness,omitempty"`
	More      string `json:"more,omitempty"`
}

type answer struct {
	written
	CommunitiesLoaded []int              `json:"communities_loaded"`
	SearchHits        int                `json:"search_hits"`
	Relevance         *finding.Relevance `json:"relevance,omitempty"`
	Notes             []mention          `json:"notes,omitempty"`
}

// mention is a note whose wording is in the context.
type mention struct {
	ID       string          `json:"id"`
	Kind     record.NoteKind `json:"kind"`
	Category string          `json:"category,omitempty"`
	Files    []string        `json:"files,omitempty"`
}

func (a *query) answer(c *call) (any, error) {
	if err := required("question", a.Question); err != nil {
		return nil, err
	}
	var found struct {
		written
		Hits      []hit              `json:"hits"`
		Relevance *finding.Relevance `json:"relevance"`
		Notes     []mention          `json:"notes"`
	}
	flags := slices.Concat(flag("budget", a.Budget, maxBudget), noLearn(a.Learn), a.flags())
	if a.IncludeRelevance {
		flags = append(flags, "--relevance")
	}
	switch a.QueryType {
	case "", "auto":
	case string(record.PreferCode), string(record.PreferDocs):
		flags = append(flags, "--type="+a.QueryType)
	default:
		return nil, serving.Invalid(`"query_type" must be "code", "docs" or "auto"`)
	}
	err := c.run(&found, finding.Query, flags, a.words(c, a.Question)...)
	found.Context, found.Freshness = forAgents(found.Context), c.freshness()
	// Hits are never fetched community by community here, so none is ever loaded.
	return answer{written: found.written, CommunitiesLoaded: []int{}, SearchHits: len(found.Hits), Relevance: found.Relevance, Notes: found.Notes}, err
}

type search struct {
	Query  string `json:"query"`
	N      *int   `json:"n,omitempty" jsonschema:"Results, default 10"`
	Offset int    `json:"offset,omitempty" jsonschema:"Results to skip"`
	Learn  *bool  `json:"learn,omitempty"`
	reach
	common
}

func (a *search) answer(c *call) (any, error) {
	n := defaultResults
	if a.N != nil {
		n = min(*a.N, maxResults)
	}
	if err := required("query", a.Query); err != nil {
		return nil, err
	}
	if n < 1 || a.Offset < 0 {
		return nil, serving.Invalid(`"n" must be at least 1, and "offset" at least 0`)
	}
	c.session.Mute(finding.CodeMore)
	// One more than is wanted shows whether there are more.
	hits, err := a.best(c, a.Offset+n+1, a.Learn)
	if err == nil && len(hits) <= a.Offset+n && a.Offset+n < maxResults && mayBeCutShort(hits) {
		hits, err = a.best(c, maxResults+1, new(false))
	}
	if err != nil {
		return nil, err
	}
	page, next := pageOf(hits, a.Offset, n)
	for i := range page {
		if signature := []rune(page[i].Signature); len(signature) > maxSignature {
			page[i].Signature = string(signature[:maxSignature]) + "…"
		}
	}
	if len(page) > 0 {
		page[0].Freshness, page[len(page)-1].More = c.freshness(), more(next)
	}
	return page, nil
}

func (a *search) best(c *call, n int, learn *bool) (hits []hit, err error) {
	flags := append(slices.Concat(noLearn(learn), a.flags()), fmt.Sprint("--n=", n))
	err = c.run(&hits, finding.Search, flags, a.words(c, a.Query)...)
	return hits, err
}

// mayBeCutShort reports whether a file gave as many hits as a search for a few takes from one.
func mayBeCutShort(hits []hit) bool {
	inFile := map[string]int{}
	return slices.ContainsFunc(hits, func(h hit) bool {
		inFile[h.SourceFile]++
		return inFile[h.SourceFile] == finding.HitsPerFile
	})
}

// pageOf also returns the offset of the next page, or 0 after the last.
func pageOf[T any](all []T, offset, size int) (page []T, next int) {
	page = append([]T{}, all[min(offset, len(all)):]...)
	if len(page) <= size {
		return page, 0
	}
	return page[:size], offset + size
}

func more(next int) string {
	if next == 0 {
		return ""
	}
	return fmt.Sprintf("there are more; call again with offset %d", next)
}

type skeleton struct {
	FilePath string `json:"file_path"`
	Budget   *int   `json:"budget,omitempty" jsonschema:"Tokens to return, default 4000"`
	common
}

type outline struct {
	File      string `json:"file"`
	Skeleton  string `json:"skeleton"`
	Chars     int    `json:"chars"`
	Indexed   bool   `json:"indexed"`
	Freshness string `json:"freshness,omitempty"`
}

func (a *skeleton) answer(c *call) (any, error) {
	if err := required("file_path", a.FilePath); err != nil {
		return nil, err
	}
	var result outline
	err := c.run(&result, finding.Skeleton, append(flag("budget", a.Budget, maxBudget), "--project-path="+c.project.Root), a.FilePath)
	if err != nil && result.File != "" {
		return nil, &serving.Failure{Message: err.Error(), Code: serving.CodeNotFound}
	}
	result.Skeleton, result.Indexed, result.Freshness = forAgents(result.Skeleton), true, c.freshness()
	return result, err
}
