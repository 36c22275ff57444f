// Package wiring holds the commands that follow the code graph.
package wiring

import (
	"context"
	"errors"
	"fmt"
	"os"
	"strings"

	"neuralmind/neuralmind/internal/command"
	"neuralmind/neuralmind/internal/indexing"
	"neuralmind/neuralmind/internal/narrowing"
	"neuralmind/neuralmind/internal/pipeline"
	"neuralmind/schema/cli"
	"neuralmind/schema/project"
	"neuralmind/schema/record"
)

// textLimit is how many rows of each list are printed unless --limit says otherwise.
const textLimit = 100

// SymbolHelp says, in a command's help, how a symbol is named.
const SymbolHelp = `
SYMBOL is a name, a qualified name, FILE:LINE, a file's path or a node id. It is
never guessed: several matches are listed, none gives near misses, and both exit 1.`

// target is the flags that name a symbol and bound the answer.
type target struct {
	ProjectPath string `long:"project-path" also:"project" value-name:"PATH" description:"The project, if not given before SYMBOL"`
	Limit       *int   `short:"n" long:"limit" value-name:"N" description:"The most rows in each list; 0 for all (default 100, with --json all)"`
	narrowing.Flags
	indexing.Reader
	command.Common
	Args struct{ Words []string } `positional-args:"yes"`
}

// walked is what the views of a walk share.
type walked struct {
	Symbol     string            `json:"symbol"`
	Resolution record.Resolution `json:"resolution"`
	// Node is the symbol that was found. Otherwise there are Candidates or NearMisses.
	Node       *node  `json:"node,omitempty"`
	Candidates []node `json:"candidates,omitempty"`
	NearMisses []node `json:"near_misses,omitempty"`
	// Possible holds the calls that might reach the symbol and are not proven to.
	Possible      []neighbor `json:"possible"`
	PossibleCount int        `json:"possible_count"`
	Stale         []string   `json:"stale,omitempty"`
	// Filtered is set when the lists and counts are only of the files that a filter keeps.
	Filtered bool `json:"filtered,omitempty"`

	proven []neighbor
	limit  int
}

// walk returns a result, and also an error if the symbol did not resolve.
func (t *target) walk(ctx context.Context, s *command.Session, stage pipeline.Stage) (*walked, error) {
	symbol, err := t.open(s)
	if err != nil {
		return nil, err
	}
	filter, err := t.Filter(s, t.ProjectPath != "" || len(t.Args.Words) == 2)
	if err != nil {
		return nil, err
	}
	stages := append(append(narrowing.Complete(filter), stage), narrowing.Keep(filter)...)
	records, err := t.Read(ctx, s, pipeline.Pipeline{Input: s.Request(record.Query{Text: symbol, Filter: filter}), Stages: stages})
	if err != nil || s.Printing() {
		return nil, narrowing.Explain(filter, err)
	}
	resolved, resolvedErr := command.Last[record.Resolved](records)
	neighbors, neighborsErr := command.All[record.Neighbor](records)
	if err := errors.Join(resolvedErr, neighborsErr); err != nil {
		return nil, err
	}
	w := &walked{Symbol: symbol, Resolution: resolved.Resolution, Possible: []neighbor{}, Stale: t.Stale, limit: t.limit(), Filtered: !filter.IsZero()}
	nodes := newNodes(resolved.Nodes)
	switch resolved.Resolution {
	case record.ResolvedAmbiguous:
		w.Candidates = command.First(nodes, w.limit)
		return w, Unresolved(symbol, resolved)
	case record.ResolvedNone:
		w.NearMisses = nodes
		return w, Unresolved(symbol, resolved)
	}
	w.Node = &nodes[0]
	for _, n := range neighbors {
		if n.Possible {
			w.Possible = append(w.Possible, newNeighbor(n))
		} else {
			w.proven = append(w.proven, newNeighbor(n))
		}
	}
	w.PossibleCount, w.Possible = len(w.Possible), command.First(w.Possible, w.limit)
	return w, nil
}

// Unresolved is the error for a symbol that names several things or none, and otherwise nil.
func Unresolved(symbol string, resolved record.Resolved) error {
	switch resolved.Resolution {
	case record.ResolvedAmbiguous:
		return fmt.Errorf("%q names %d things; pick one by its FILE:LINE or qualified name", symbol, len(resolved.Nodes))
	case record.ResolvedNone:
		return fmt.Errorf(`nothing is named %q; "neuralmind search" finds code by description`, symbol)
	}
	return nil
}

func (t *target) open(s *command.Session) (symbol string, err error) {
	if t.Limit != nil && *t.Limit < 0 {
		return "", cli.Usagef("--limit may not be negative")
	}
	return Open(s, t.ProjectPath, t.Args.Words)
}

// Open reads the arguments "[PATH] SYMBOL", opens the project, and returns the symbol as a walk takes it.
func Open(s *command.Session, path string, args []string) (symbol string, err error) {
	if len(args) == 2 {
		path, args = command.PathFirst(args)
	}
	if len(args) != 1 || strings.TrimSpace(args[0]) == "" {
		return "", cli.Usagef("expected [PATH] and one SYMBOL, such as Cart.total or shop/cart.py:12")
	}
	if err := s.Open(path); err != nil || path != "" {
		return args[0], err
	}
	return fromRoot(s.Project, args[0]), nil
}

// fromRoot respells a FILE or FILE:LINE that is relative to the working directory.
func fromRoot(p project.Project, symbol string) string {
	file, _, _ := strings.Cut(symbol, ":")
	if info, err := os.Lstat(file); err != nil || !info.Mode().IsRegular() || !strings.ContainsAny(file, "./") {
		return symbol
	}
	path, err := p.Rel(file)
	if err != nil {
		return symbol
	}
	return path + symbol[len(file):]
}

func (t *target) limit() int {
	switch {
	case t.Limit != nil:
		return *t.Limit
	case t.JSON:
		return 0
	}
	return textLimit
}

func walkStage(direction string, depth int, relations []record.Relation) (pipeline.Stage, error) {
	if depth < 1 {
		return pipeline.Stage{}, cli.Usagef("--depth must be at least 1")
	}
	stage := pipeline.Index.With("walk", "--direction", direction, "--depth", fmt.Sprint(depth))
	for _, relation := range relations {
		stage.Args = append(stage.Args, "--relation", string(relation))
	}
	return stage, nil
}

func (w *walked) nodeID() *string {
	if w.Node == nil {
		return nil
	}
	return &w.Node.ID
}
