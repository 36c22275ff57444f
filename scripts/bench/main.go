// Command bench measures the real programs on real repositories, beside their
// peers, and prints Markdown. "make bench" runs it from the project's root.
package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/signal"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"syscall"

	"neuralmind/schema/cli"
	"neuralmind/scripts/internal/suite"
)

// section is one measurement. To add one, write its function and list it in sections.
type section struct {
	// group and name each select the section in --only.
	group, name string
	measure     func(*bench) (*table, error)
}

var sections = []section{
	{"quality", "ndcg", measureNDCG},
	{"quality", "rank", measureRank},
	{"quality", "context", measureContext},
	{"quality", "symbols", measureSymbols},
	{"quality", "pasted", measurePasted},
	{"quality", "tokens", measureTokens},
	{"quality", "long", measureLong},
	{"quality", "projects", measureProjects},
	{"quality", "partial", measurePartial},
	{"graph", "edges", measureEdges},
	{"graph", "drift", measureDrift},
	{"exact", "ask", measureAsk},
	{"agents", "prompts", measurePrompts},
	{"agents", "notes", measureNotes},
	{"memory", "history", measureHistory},
	{"memory", "sessions", measureSessions},
	{"memory", "review", measureReview},
	{"memory", "locomo", measureLoCoMo},
	{"memory", "recall", measureRecall},
	{"speed", "click", measureClick},
	{"speed", "laravel", measureLaravel},
	{"speed", "refresh", measureRefresh},
	{"speed", "hooks", measureHooks},
	{"speed", "size", measureSize},
	{"speed", "latency", measureLatency},
	{"speed", "vectors", measureVectors},
	{"speed", "table", measureLoading},
	{"speed", "scale", measureScale},
	{"speed", "many", measureMany},
	{"speed", "page", measurePage},
	{"speed", "serve", measurePageBesidePython},
	{"shared", "postgres", measurePostgres},
}

// options are the command's flags.
type options struct {
	Questions   string `long:"questions" value-name:"FOLDER" description:"Folder with repos.tsv and its questions files"`
	Repos       string `long:"repos" value-name:"FOLDER" description:"Checkouts or mirrors to clone from instead of GitHub"`
	Only        string `long:"only" value-name:"NAMES" description:"Groups or sections to run, separated by commas"`
	Sets        string `long:"sets" value-name:"NAMES" description:"Repositories to ask about, separated by commas, such as gin,click"`
	Runs        int    `long:"runs" value-name:"N" default:"5" description:"Timed runs of each command"`
	Mistakes    bool   `long:"mistakes" description:"List wrong call edges and missed definitions on standard error"`
	Bank        string `long:"bank" value-name:"PATTERN" default:"scripts/bench/ask/*/*.yaml" description:"Files of questions for the ask section"`
	Chart       string `long:"chart" value-name:"FILE" description:"Also draw the ndcg section, as SVG"`
	Tree        string `long:"tree" value-name:"FOLDER" description:"A large source tree for the scale section, which is only read"`
	Subset      int    `long:"subset" value-name:"N" default:"10000" description:"Files in the scale section's smaller tree"`
	Work        string `long:"work" value-name:"FOLDER" default:".cache/bench" description:"Where checkouts, indexes and peers are kept"`
	Bin         string `long:"bin" value-name:"FOLDER" default:"bin" description:"Where the programs are"`
	Model       string `long:"model" value-name:"FOLDER" default:".cache/model" description:"Where the model is"`
	PythonVenv  string `long:"python-venv" value-name:"FOLDER" description:"Virtual environment that has the Python NeuralMind"`
	SembleVenv  string `long:"semble-venv" value-name:"FOLDER" description:"Virtual environment that has semble"`
	SembleModel string `long:"semble-model" value-name:"FOLDER" description:"Model2Vec folder for semble, instead of downloading its own"`
}

// bench is what sections work with.
type bench struct {
	options
	ctx  context.Context
	log  io.Writer
	sets []suite.Set
}

func main() {
	var names []string
	for _, s := range sections {
		names = append(names, fmt.Sprintf("%s (%s)", s.name, s.group))
	}
	cli.Tool{Name: "bench", Verbs: []cli.Verb{{
		Summary: "Measure the quality and speed of search",
		Details: "Sections: " + strings.Join(names, ", ") + ".",
		Example: "make bench QUESTIONS=../questions ONLY=speed BENCHFLAGS=--runs=9",
		New:     func() cli.Command { return &options{} },
	}}}.Main()
}

func (o *options) Run(ctx context.Context, std cli.IO) error {
	chosen, err := choose(o.Only)
	if err != nil {
		return err
	}
	ctx, stop := signal.NotifyContext(ctx, os.Interrupt, syscall.SIGTERM)
	defer stop()
	b := &bench{options: *o, ctx: ctx, log: std.Err}
	if err := b.prepare(); err != nil {
		return err
	}
	fmt.Fprintf(std.Out, "Measured on %s/%s with %d cores.\n", runtime.GOOS, runtime.GOARCH, runtime.NumCPU())
	var failures []error
	for _, s := range chosen {
		result, err := s.measure(b)
		if err != nil {
			failures = append(failures, fmt.Errorf("%s: %w", s.name, err))
			continue
		}
		fmt.Fprint(std.Out, "\n", result)
	}
	return errors.Join(failures...)
}

func choose(only string) ([]section, error) {
	names := list(only)
	for _, name := range names {
		if !slices.ContainsFunc(sections, func(s section) bool { return s.name == name || s.group == name }) {
			return nil, cli.Usagef("there is no section %q; --help lists them", name)
		}
	}
	return slices.DeleteFunc(slices.Clone(sections), func(s section) bool {
		return len(names) > 0 && !slices.Contains(names, s.name) && !slices.Contains(names, s.group)
	}), nil
}

func list(names string) []string { return strings.Fields(strings.ReplaceAll(names, ",", " ")) }

// needsNoQuestions reports whether every section that was named brings its own input.
func needsNoQuestions(only string) bool {
	names := list(only)
	return len(names) > 0 && !slices.ContainsFunc(names, func(name string) bool { return name != "scale" && name != "many" })
}

func (b *bench) prepare() (err error) {
	if b.Questions == "" && !needsNoQuestions(b.Only) || b.Runs < 1 {
		return cli.Usagef("name a folder of questions, as in \"make bench QUESTIONS=folder\", and at least one run")
	}
	for _, folder := range []*string{&b.Work, &b.Bin, &b.Model, &b.PythonVenv, &b.SembleVenv, &b.SembleModel} {
		if *folder == "" {
			continue
		}
		if *folder, err = filepath.Abs(*folder); err != nil {
			return err
		}
	}
	if b.Questions != "" {
		if err := b.loadSets(b.Questions); err != nil {
			return err
		}
	}
	return os.MkdirAll(b.Work, 0o700)
}

// loadSets reads a suite, and keeps the sets that were asked for.
func (b *bench) loadSets(folder string) (err error) {
	b.sets, err = suite.Load(folder)
	if names := list(b.Sets); len(names) > 0 {
		b.sets = slices.DeleteFunc(b.sets, func(s suite.Set) bool { return !slices.Contains(names, s.Name) })
	}
	return err
}

// set finds one set by its family and name.
func (b *bench) set(family, name string) (suite.Set, error) {
	for _, set := range suite.Family(b.sets, family) {
		if set.Name == name {
			return set, nil
		}
	}
	return suite.Set{}, fmt.Errorf("the questions have no set %s-%s", family, name)
}

func (b *bench) progress(format string, args ...any) { fmt.Fprintf(b.log, format+"\n", args...) }
