// Package pipeline starts the tools and joins them with pipes, or prints the
// shell line that would.
package pipeline

import (
	"context"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"

	"neuralmind/schema/cli"
	"neuralmind/schema/record"
	"neuralmind/schema/settings"
	"neuralmind/schema/stream"
)

// Tool is the name of one of the programs that pipelines are made of.
type Tool string

// The tools.
const (
	Graph  Tool = "nm-graph"
	Embed  Tool = "nm-embed"
	Index  Tool = "nm-index"
	Learn  Tool = "nm-learn"
	Select Tool = "nm-select"
	Hook   Tool = "nm-hook"
	Report Tool = "nm-report"
	PDF    Tool = "nm-pdf"
	Table  Tool = "nm-table"

	SharedIndex Tool = "nm-index-pg"
)

// Tools lists them all.
var Tools = []Tool{Graph, Embed, Index, Learn, Select, Hook, Report, PDF, Table, SharedIndex}

// EmbedOffline is the embedder, forbidden to download its model.
var EmbedOffline = Stage{Tool: Embed, Env: []string{"NEURALMIND_DOWNLOAD=0"}}

// Stage is one run of a tool.
type Stage struct {
	Tool Tool
	Args []string
	// Env holds NAME=value pairs. Unlike a flag, a replacement tool can ignore them.
	Env []string
}

// With returns a run of the tool with the given arguments.
func (t Tool) With(args ...string) Stage { return Stage{Tool: t, Args: args} }

// And returns the stage with more arguments.
func (s Stage) And(args ...string) Stage {
	s.Args = slices.Concat(s.Args, args)
	return s
}

// If is like And when condition holds.
func (s Stage) If(condition bool, args ...string) Stage {
	if !condition {
		return s
	}
	return s.And(args...)
}

// Pipeline is stages in a line.
type Pipeline struct {
	// Input is the whole stream for the first stage, if that reads one.
	Input []record.Record
	// Source, if set, is copied to the first stage instead. It is first read in [Running.Finish].
	Source io.Reader
	// Feeds are only printed: they are the pipelines whose outputs, one after another, make up Source.
	Feeds  []Pipeline
	Stages []Stage
	// Routine lets a server start the stages ahead of time. None that reads input may look at any state before that comes.
	Routine bool
}

// Of returns a pipeline whose first stage reads nothing.
func Of(stages ...Stage) Pipeline { return Pipeline{Stages: stages} }

func (p Pipeline) encodeInput() ([]byte, error) {
	var data []byte
	for _, r := range p.Input {
		var err error
		if data, err = stream.Append(data, r); err != nil {
			return nil, err
		}
	}
	return data, nil
}

// Toolbox knows which program stands for each tool.
type Toolbox struct {
	// Spares, if set, keeps the stages of routine pipelines waiting.
	Spares *Spares

	dir          string
	replacements map[Tool]string
}

// NewToolbox finds tools beside the driver's real path, unless the user replaced them.
func NewToolbox(stages settings.Stages) (Toolbox, error) {
	self, err := Self()
	return Toolbox{
		dir:          filepath.Dir(self),
		replacements: map[Tool]string{Graph: stages.Graph, Embed: stages.Embed, Index: stages.Index, Learn: stages.Learn, Select: stages.Select},
	}, err
}

// Self returns the driver's real path.
func Self() (string, error) {
	self, err := os.Executable()
	if err != nil {
		return "", err
	}
	return filepath.EvalSymlinks(self)
}

// Replaced reports whether the user swapped the tool for a command of their own.
func (t Toolbox) Replaced(tool Tool) bool { return t.replacements[tool] != "" }

// Version asks a tool for its version.
func (t Toolbox) Version(ctx context.Context, tool Tool) (string, error) {
	argv := t.argv(tool.With("--version"))
	out, err := exec.CommandContext(ctx, argv[0], argv[1:]...).Output()
	return strings.TrimSpace(strings.TrimPrefix(string(out), string(tool))), err
}

func (t Toolbox) argv(stage Stage) []string {
	command := t.replacements[stage.Tool]
	if command == "" {
		return append([]string{filepath.Join(t.dir, string(stage.Tool))}, stage.Args...)
	}
	if info, err := os.Stat(command); err == nil && info.Mode().IsRegular() && filepath.IsAbs(command) {
		command = cli.Quote(command) // a bare path may have spaces in it
	}
	if !strings.Contains(command, `"$@"`) {
		command += ` "$@"`
	}
	return append([]string{"sh", "-c", command, string(stage.Tool)}, stage.Args...)
}

// Shell returns the line that a shell would run p with.
func (t Toolbox) Shell(p Pipeline) (string, error) {
	input, err := p.encodeInput()
	if err != nil {
		return "", err
	}
	var commands, feeds []string
	for _, feed := range p.Feeds {
		line, err := t.Shell(feed)
		if err != nil {
			return "", err
		}
		feeds = append(feeds, line)
	}
	if len(feeds) > 0 {
		commands = append(commands, "{ "+strings.Join(feeds, "; ")+"; }")
	}
	if len(input) > 0 {
		commands = append(commands, `printf '%s\n' `+quoteAll(strings.Split(strings.TrimSuffix(string(input), "\n"), "\n")))
	}
	for _, stage := range p.Stages {
		argv := t.argv(stage)
		argv[0] = shortest(argv[0])
		commands = append(commands, strings.TrimSpace(fmt.Sprint(strings.Join(stage.Env, " "), " ", quoteAll(argv))))
	}
	return strings.Join(commands, " | "), nil
}

// shortest gives a program's bare name if the user's PATH leads to the same file.
func shortest(program string) string {
	found, err := exec.LookPath(filepath.Base(program))
	if err == nil {
		found, err = filepath.EvalSymlinks(found)
	}
	if err == nil && found == program {
		return filepath.Base(program)
	}
	return program
}

func quoteAll(words []string) string {
	quoted := make([]string, len(words))
	for i, word := range words {
		quoted[i] = cli.Quote(word)
	}
	return strings.Join(quoted, " ")
}
