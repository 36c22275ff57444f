// Package shell works out what a command line read, searched for and edited,
// without running it. What depends on a variable or on another command's output is left out.
package shell

import (
	"path/filepath"
	"strings"

	"mvdan.cc/sh/v3/syntax"

	"neuralmind/nm-hook/internal/patch"
	"neuralmind/schema/record"
)

// maxCommand is the longest command line that is parsed, in bytes.
const maxCommand = 256 << 10

// Action is one read, search or edit.
type Action struct {
	Kind record.EventKind
	// Path is absolute. A search may have none.
	Path  string
	Lines []record.Span
	// Hunks place an edit whose lines are not known.
	Hunks   []patch.Hunk
	Pattern string
}

// Effects is what a command line did.
type Effects struct {
	Actions []Action
	// Own lists the runs of NeuralMind's programs, each with its first argument, as in "neuralmind last".
	Own []string
}

// Analyze reads a command line that ran in dir.
func Analyze(command, dir string) Effects {
	w := walker{dir: dir}
	w.script(command)
	return w.Effects
}

func parse(command string) []*syntax.Stmt {
	if len(command) > maxCommand {
		return nil
	}
	file, err := syntax.NewParser().Parse(strings.NewReader(command), "")
	if err != nil {
		return nil
	}
	return file.Stmts
}

type walker struct {
	Effects
	// dir is the working directory, or empty after a "cd" that cannot be followed.
	dir string
	// piped is set while the command reads another's output, and feeder is then
	// the position in Actions of the read that it gets whole, if any.
	piped  bool
	feeder *int
	// composed is set while the output is text that the agent wrote or reworked, and no program's report.
	composed bool
}

func (w *walker) script(command string) {
	for _, statement := range parse(command) {
		syntax.Walk(statement, w.visit)
	}
}

func (w *walker) visit(node syntax.Node) bool {
	switch node := node.(type) {
	case *syntax.FuncDecl:
		return false
	case *syntax.Subshell:
		w.apart(node.Stmts)
		return false
	case *syntax.CmdSubst:
		w.apart(node.Stmts)
		return false
	case *syntax.BinaryCmd:
		if node.Op == syntax.Pipe || node.Op == syntax.PipeAll {
			w.pipe(node)
			return false
		}
	case *syntax.Stmt:
		w.statement(node)
	}
	return true
}

// apart follows statements whose "cd" does not outlast them.
func (w *walker) apart(statements []*syntax.Stmt) {
	dir := w.dir
	for _, statement := range statements {
		syntax.Walk(statement, w.visit)
	}
	w.dir = dir
}

func (w *walker) pipe(pipe *syntax.BinaryCmd) {
	before := len(w.Actions)
	syntax.Walk(pipe.X, w.visit)
	w.piped = true
	if added := w.Actions[before:]; len(added) == 1 && added[0].Kind == record.EventRead && added[0].Lines == nil {
		w.feeder = &before
	}
	syntax.Walk(pipe.Y, w.visit)
	w.piped, w.feeder = false, nil
}

func (w *walker) statement(statement *syntax.Stmt) {
	var input string
	var argv, targets []string
	for _, redirect := range statement.Redirs {
		switch redirect.Op {
		case syntax.RdrOut, syntax.AppOut, syntax.RdrClob, syntax.RdrAll, syntax.AppAll:
			targets = append(targets, literal(redirect.Word))
		case syntax.Hdoc, syntax.DashHdoc:
			input = document(redirect.Hdoc)
		}
	}
	if call, ok := statement.Cmd.(*syntax.CallExpr); ok {
		argv = unwrap(w.arguments(call.Args))
	}
	program := filepath.Base(first(argv))
	w.composed = composes(program) && (!w.piped || w.composed)
	w.redirect(targets)
	if len(argv) > 0 {
		w.run(program, argv[1:], input)
	}
}

// add notes the action once for each path that can be resolved.
func (w *walker) add(action Action, paths ...string) {
	for _, path := range paths {
		if action.Path = w.resolve(path); action.Path != "" && !(action.Kind == record.EventEdit && isLog(path)) {
			w.Actions = append(w.Actions, action)
		}
	}
}

func (w *walker) resolve(path string) string {
	switch {
	case path == "" || path == "-" || strings.Contains(path, unknown):
		return ""
	case filepath.IsAbs(path):
		return filepath.Clean(path)
	case w.dir == "":
		return ""
	}
	return filepath.Join(w.dir, path)
}
