package httpserver

import (
	"cmp"
	"fmt"
	"net/http"
	"net/url"
	"path/filepath"
	"slices"
	"time"

	"neuralmind/neuralmind/internal/noting"
	"neuralmind/neuralmind/internal/serving"
	"neuralmind/schema/project"
	"neuralmind/schema/record"
)

// Simba's defaults.
const (
	simbaConfidence = 0.85
	simbaResults    = 3
)

// maxTypes bounds the commands that one recall runs.
const maxTypes = 12

type scope struct {
	ProjectPath string `json:"projectPath,omitempty" jsonschema_description:"If given, the served project or a folder in it"`
}

func (s scope) check(served project.Project) error {
	if s.ProjectPath == "" {
		return nil
	}
	named, err := filepath.EvalSymlinks(s.ProjectPath)
	if err == nil {
		named, err = filepath.Rel(served.Root, named)
	}
	if err != nil || !filepath.IsLocal(named) {
		return serving.Invalid(`only the project %s is served here; leave "projectPath" out, or start a server for it`, served.Root)
	}
	return nil
}

type storeRequest struct {
	Type          string   `json:"type,omitempty"`
	Content       string   `json:"content"`
	Context       string   `json:"context,omitempty"`
	Tags          []string `json:"tags,omitempty"`
	Confidence    float64  `json:"confidence,omitempty"`
	SessionSource string   `json:"sessionSource,omitempty"`
	scope
}

type stored struct {
	Status       record.NoteOutcome `json:"status"`
	ID           string             `json:"id"`
	SupersededID string             `json:"supersededId,omitempty"`
	ExistingID   string             `json:"existing_id,omitempty"`
	Similarity   float64            `json:"similarity,omitempty"`
}

func (s *server) store(r *http.Request, body storeRequest) (stored, error) {
	args, err := parametersOf(noting.Remember).commandLine(s.project, url.Values{
		"text": {body.Content}, "type": {body.Type}, "title": {body.Context}, "tags": body.Tags, "source": {body.SessionSource},
		"confidence": {fmt.Sprint(cmp.Or(body.Confidence, simbaConfidence))},
	})
	if err = cmp.Or(body.check(s.project), err); err != nil {
		return stored{}, err
	}
	kept, err := callFor[noting.RememberResult](r.Context(), s, noting.Remember, args...)
	if kept.Status == record.OutcomeDuplicate {
		return stored{Status: kept.Status, ID: kept.ID, ExistingID: kept.ID, Similarity: kept.Similarity}, err
	}
	return stored{Status: kept.Status, ID: kept.ID, SupersededID: kept.Supersedes}, err
}

type recallRequest struct {
	Query         string  `json:"query"`
	MaxResults    int     `json:"maxResults,omitempty"`
	MinSimilarity float64 `json:"minSimilarity,omitempty" jsonschema_description:"It does not apply to a lesson that was found by its words alone"`
	Filters       struct {
		Types []string `json:"types,omitempty"`
	} `json:"filters,omitzero"`
	scope
}

type recalled struct {
	Memories    []memory `json:"memories"`
	QueryTimeMs int64    `json:"queryTimeMs"`
}

type memory struct {
	ID            string  `json:"id"`
	Type          string  `json:"type"`
	Content       string  `json:"content"`
	Context       string  `json:"context,omitempty"`
	Similarity    float64 `json:"similarity"`
	Confidence    float64 `json:"confidence"`
	CreatedAt     string  `json:"createdAt"`
	ProjectPath   string  `json:"projectPath"`
	SessionSource string  `json:"sessionSource,omitempty"`
}

func (s *server) recall(r *http.Request, body recallRequest) (recalled, error) {
	began, memories := time.Now(), []memory{}
	body.MaxResults = cmp.Or(body.MaxResults, simbaResults)
	lessons, err := s.lessonsFor(r, body)
	for _, n := range lessons {
		if len(memories) < body.MaxResults && (n.Similarity == 0 || n.Similarity >= body.MinSimilarity) {
			memories = append(memories, memory{n.ID, n.Type, n.Content, n.Title, n.Similarity, n.Confidence, n.Created, s.project.Root, n.Source})
		}
	}
	return recalled{memories, time.Since(began).Milliseconds()}, err
}

// lessonsFor asks once for each type, as the command takes only one.
func (s *server) lessonsFor(r *http.Request, body recallRequest) (lessons noting.ListResult, err error) {
	types := slices.Compact(slices.Sorted(slices.Values(body.Filters.Types)))
	if len(types) > maxTypes {
		return nil, serving.Invalid(`"filters" may have %d types at most`, maxTypes)
	} else if len(types) == 0 {
		types = []string{""}
	}
	for _, kind := range types {
		args, err := parametersOf(noting.Recall).commandLine(s.project, url.Values{
			"text": {body.Query}, "type": {kind}, "kind": {string(record.NoteLesson)}, "limit": {fmt.Sprint(body.MaxResults)},
		})
		if err = cmp.Or(body.check(s.project), err); err != nil {
			return nil, err
		}
		found, err := callFor[noting.ListResult](r.Context(), s, noting.Recall, args...)
		if err != nil {
			return nil, err
		}
		lessons = append(lessons, found...)
	}
	if len(types) > 1 { // one list keeps its order, which puts the newer of two that conflict first
		slices.SortStableFunc(lessons, func(a, b noting.Note) int { return cmp.Compare(b.Score, a.Score) })
	}
	return lessons, nil
}
