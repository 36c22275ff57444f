package main

import (
	"bytes"
	"fmt"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"neuralmind/scripts/internal/calls"
	"neuralmind/scripts/internal/suite"
)

// subject is a repository whose call edges are scored.
type subject struct {
	github, commit string
	// folder is the part of the repository that is indexed.
	folder string
	// indexer is nil for Go.
	indexer *indexer
}

var subjects = []subject{
	{"gin-gonic/gin", "d3ffc9985281dcf4d3bef604cce4e662b1a327a6", ".", nil},
	{"spf13/cobra", "adbc8813901bba65827259daa8e22ff94ec1f30e", ".", nil},
	{"etcd-io/bbolt", "4e65d8fd8c1f47f9da9baec7f8728f93a3b84a70", ".", nil},
	{"pallets/click", "874ca2bc1c30d93a4ac6e36a15ed685eafe89097", ".", &scipPython},
	{"colinhacks/zod", "c7805073fef5b6b8857307c3d4b3597a70613bc2", "packages/zod", &scipTypeScript},
	// The linker was not fitted to these. Keep it so.
	{"go-chi/chi", "735ae2b87f8c733d616e809ae86e0985c1bc3350", ".", nil},
	{"pallets/jinja", "5ef70112a1ff19c05324ff889dd30405b1002044", ".", &scipPython},
	{"pmndrs/jotai", "1fae77247ae72ab5f2f002dc82a876e61ce26f56", ".", &scipTypeScript},
}

func (s subject) name() string { return path.Base(s.github) }

// verdict is the truth according to one checker.
type verdict struct {
	checker string
	calls.Truth
}

const edgesNote = `The unit is a distinct pair of a caller and a definition in the repository that it calls, tests included, matched by file, line and name.
The caller is the outermost function or method around the call, or else the file.
In Go the target is the static callee or the interface's method, and a conversion is no call.
In SCIP a reference is a call when arguments follow it on its line or it is a decorator or a JSX element; a constructor stands for its class, overloads are one definition, and any one target of a call on a union will do.
"Indirect" pairs are left out: calls of local functions, variables and parameters, and in Go of any variable or field.
"Unscored" pairs of ours are those, further targets on a union, and pairs with an end in a file that the checker did not load.
Every other pair of ours that the checker lacks is false, even where the checker could not resolve the call.
scip-typescript does not resolve most names that were re-exported, so a second row adds the compiler's own answer for every call through an alias, to both precision and recall.`

func measureEdges(b *bench) (*table, error) {
	result := &table{
		title:   "Call edges against type checkers",
		columns: []string{"Repository", "Checker", "Precision", "Recall", "Right", "False", "Missed", "Indirect", "Unscored"},
		notes:   strings.Split(edgesNote, "\n"),
	}
	for _, s := range subjects {
		if names := list(b.Sets); len(names) > 0 && !slices.Contains(names, s.name()) {
			continue
		}
		if err := b.scoreEdges(s, result); err != nil {
			return nil, fmt.Errorf("%s: %w", s.name(), err)
		}
	}
	return result, nil
}

func (b *bench) scoreEdges(s subject, result *table) error {
	workspace := suite.Workspace{Folder: filepath.Join(b.Work, "edges"), Repos: b.Repos}
	checkout, err := workspace.Checkout(suite.Repository{GitHub: s.github, Commit: s.commit})
	if err != nil {
		return err
	}
	root := filepath.Join(checkout, s.folder)
	verdicts, err := b.verdicts(s.indexer, root, checkout)
	if err != nil {
		return err
	}
	graph, err := b.linkedGraph(root)
	if err != nil {
		return err
	}
	var score calls.Result
	for _, v := range verdicts {
		score = calls.Score(graph, v.Truth)
		row := []string{s.name(), v.checker, fmt.Sprintf("%.3f", score.Precision()), fmt.Sprintf("%.3f", score.Recall())}
		for _, count := range []int{score.Right, len(score.False), len(score.Missed), score.Indirect, score.Unscored} {
			row = append(row, strconv.Itoa(count))
		}
		result.add(row...)
	}
	if b.Mistakes {
		b.listExamples(s.name()+" false", root, score.False)
		b.listExamples(s.name()+" missed", root, score.Missed)
	}
	return nil
}

// verdicts returns the fullest truth last. Each is kept in a file whose name starts with cache.
func (b *bench) verdicts(tool *indexer, root, cache string) ([]verdict, error) {
	if tool == nil {
		truth, err := cached(cache+".json", func() (calls.Truth, error) { return calls.FromGo(b.ctx, root) })
		return []verdict{{"go/types", truth}}, err
	}
	truth, err := b.scipTruth(*tool, root, cache+"-"+tool.version+".scip")
	indexed := verdict{tool.name + " " + tool.version, truth}
	if err != nil || tool != &scipTypeScript {
		return []verdict{indexed}, err
	}
	aliased, err := cached(cache+"-"+typeScriptVersion+".json", func() ([]calls.Call, error) { return b.aliasedCalls(root) })
	return []verdict{indexed, {"the same, and aliases by tsc " + typeScriptVersion, truth.With(aliased)}}, err
}

func (b *bench) linkedGraph(root string) (calls.Graph, error) {
	tool, err := b.program("ours", filepath.Join(b.Bin, "nm-graph"))
	if err != nil {
		return calls.Graph{}, err
	}
	var records []byte
	for _, args := range [][]string{{"files", root}, {"extract"}, {"link"}} {
		stage := tool.command(args...)
		stage.Stdin = bytes.NewReader(records)
		if records, err = output(stage); err != nil {
			return calls.Graph{}, err
		}
	}
	return calls.ReadGraph(records)
}

func (b *bench) listExamples(heading, root string, examples []calls.Example) {
	for _, example := range examples {
		source := ""
		text, _ := os.ReadFile(filepath.Join(root, example.Path)) // The place is of use without its text.
		if lines := bytes.Split(text, []byte("\n")); 0 < example.Line && example.Line <= len(lines) {
			source = string(bytes.TrimSpace(lines[example.Line-1]))
		}
		b.progress("%s\t%s:%d\t%s\t%s\t%s", heading, example.Path, example.Line, example.Target, example.Evidence, source)
	}
}
