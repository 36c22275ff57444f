// Package suite loads sets of code search questions, checks out the repositories
// that they ask about, and scores answers.
//
// A suite is a folder. Its repos.tsv has a header and one row for each set, with
// the columns questions_file, github, commit, root and, optionally, language and
// semble_ndcg10. A questions file has one JSON object on each line:
//
//	{"id":"gin-1","q":"how routes are grouped","gold":["routergroup.go"],"also":["gin.go:10-42"]}
package suite

import (
	"encoding/csv"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"neuralmind/schema/record"
	"neuralmind/schema/settings"
)

// The families of sets, each scored in its own way.
const (
	Semble        = "semble"
	NeuralMind40  = "neuralmind40"
	NeuralMind150 = "neuralmind150"
)

// Set is the questions about one repository, from a file named FAMILY-NAME.jsonl.
type Set struct {
	Family, Name string
	Repository   Repository
	// Root is the folder of the repository that is indexed.
	Root     string
	Language string
	// SembleNDCG is semble's published NDCG@10, or zero.
	SembleNDCG float64
	Questions  []Question
}

// Question is a question and the places that answer it.
type Question struct {
	ID   string   `json:"id"`
	Text string   `json:"q"`
	Kind string   `json:"kind"`
	Gold []Target `json:"gold"`
	Also []Target `json:"also"`
	// Symbols name the definitions, in the gold files, that answer it.
	Symbols []string `json:"symbols"`
}

// Target is a file, or some lines of it.
type Target struct {
	// Path is relative to the set's root, like the paths of hits.
	Path string
	// Lines is zero for a whole file.
	Lines record.Span
}

// UnmarshalText reads "path" or "path:first-last".
func (t *Target) UnmarshalText(text []byte) error {
	*t = Target{Path: string(text)}
	if colon := strings.LastIndexByte(t.Path, ':'); colon >= 0 {
		var lines record.Span
		if _, err := fmt.Sscanf(t.Path[colon:], ":%d-%d", &lines[0], &lines[1]); err == nil {
			*t = Target{Path: t.Path[:colon], Lines: lines}
		}
	}
	return nil
}

// Load reads the sets of a suite, in the order of its table.
func Load(folder string) ([]Set, error) {
	table := filepath.Join(folder, "repos.tsv")
	data, err := os.ReadFile(table)
	if err != nil {
		return nil, err
	}
	reader := csv.NewReader(strings.NewReader(settings.Text(data)))
	reader.Comma, reader.FieldsPerRecord = '\t', -1
	rows, err := reader.ReadAll()
	if err != nil {
		return nil, fmt.Errorf("%s: %w", table, err)
	}
	var sets []Set
	for i := 1; i < len(rows); i++ {
		set, err := loadSet(folder, row{rows[0], rows[i]})
		if err != nil {
			return nil, fmt.Errorf("%s, row %d: %w", table, i+1, err)
		}
		sets = append(sets, set)
	}
	return sets, nil
}

// Family returns the sets of one family.
func Family(sets []Set, family string) []Set {
	return slices.DeleteFunc(slices.Clone(sets), func(s Set) bool { return s.Family != family })
}

type row struct{ header, cells []string }

func (r row) get(column string) string {
	if i := slices.Index(r.header, column); i >= 0 && i < len(r.cells) {
		return r.cells[i]
	}
	return ""
}

func loadSet(folder string, r row) (set Set, err error) {
	file := r.get("questions_file")
	set = Set{
		Repository: Repository{GitHub: r.get("github"), Commit: r.get("commit")},
		Root:       path.Clean(r.get("root")),
		Language:   r.get("language"),
	}
	set.Family, set.Name, _ = strings.Cut(strings.TrimSuffix(path.Base(file), ".jsonl"), "-")
	if !set.Repository.valid() || !filepath.IsLocal(set.Root) {
		return set, errors.New("expected owner/name under github, a full commit id, and a root inside the repository")
	}
	if published := r.get("semble_ndcg10"); published != "" {
		if set.SembleNDCG, err = strconv.ParseFloat(published, 64); err != nil {
			return set, err
		}
	}
	set.Questions, err = loadQuestions(filepath.Join(folder, file), set.Root)
	return set, err
}

func loadQuestions(file, root string) ([]Question, error) {
	data, err := os.ReadFile(file)
	if err != nil {
		return nil, err
	}
	var questions []Question
	for decoder := json.NewDecoder(strings.NewReader(settings.Text(data))); ; {
		var question Question
		err := decoder.Decode(&question)
		if errors.Is(err, io.EOF) && len(questions) > 0 {
			return questions, nil
		}
		if err == nil {
			err = question.rebase(root)
		}
		if err != nil {
			return nil, fmt.Errorf("%s, question %d: %w", file, len(questions)+1, err)
		}
		questions = append(questions, question)
	}
}

// rebase makes paths relative to root. A target outside it stays, and is never found.
func (q Question) rebase(root string) error {
	if q.Text == "" || len(q.Gold) == 0 {
		return errors.New(`expected "q" and at least one "gold" path`)
	}
	for _, targets := range [][]Target{q.Gold, q.Also} {
		for i, target := range targets {
			relative, err := filepath.Rel(root, target.Path)
			if err != nil {
				return err
			}
			targets[i].Path = filepath.ToSlash(relative)
		}
	}
	return nil
}
