package finding

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"unicode/utf8"

	"neuralmind/neuralmind/internal/command"
	"neuralmind/neuralmind/internal/indexing"
	"neuralmind/neuralmind/internal/pipeline"
	"neuralmind/schema/cli"
	"neuralmind/schema/project"
	"neuralmind/schema/record"
)

// Skeleton declares the command.
var Skeleton = cli.Verb{
	Name:    "skeleton",
	Usage:   "FILE",
	Summary: "Outline a file: nesting, signatures and line ranges",
	Details: "FILE is absolute, or relative to the project or the working directory.",
	Example: "neuralmind skeleton src/auth/handlers.py",
	New:     command.New[skeleton],
}

type skeleton struct {
	ProjectPath string `long:"project-path" also:"project" value-name:"PATH" description:"The project (default: the one that holds the file)"`
	Budget      int    `long:"budget" value-name:"TOKENS" default:"4000" description:"The most to print"`
	indexing.Reader
	command.Common
	Args struct {
		File string `positional-arg-name:"FILE" required:"yes"`
	} `positional-args:"yes"`
}

type outline struct {
	File     string   `json:"file"`
	Skeleton string   `json:"skeleton"`
	Chars    int      `json:"chars"`
	Stale    []string `json:"stale,omitempty"`
}

type noOutline struct {
	Error string `json:"error"`
	File  string `json:"file"`
}

func (c *skeleton) Plan(ctx context.Context, s *command.Session) (command.View, error) {
	render, err := renderStage("skeleton", c.Budget)
	if err != nil {
		return nil, err
	}
	path, err := c.locate(s)
	if err != nil {
		return nil, err
	}
	records, err := c.Read(ctx, s, pipeline.Of(pipeline.Index.With("dump", "--path="+path, s.Project.Root), render))
	if failure, unknown := pipeline.FailedWith(err, cli.ExitNotFound); unknown {
		return c.fail(failure.LastWords)
	}
	if err != nil {
		return nil, err
	}
	context, contextErr := command.Last[record.Context](records)
	skipped, skippedErr := command.Last[record.Skipped](records)
	if err := errors.Join(contextErr, skippedErr); err != nil {
		return nil, err
	}
	if skipped.Reason != "" {
		return c.fail(command.Describe(record.Diagnostic{Reason: fmt.Sprintf("%s was skipped: %s", path, skipped.Reason), Remedy: skipped.Remedy}))
	}
	return &outline{File: c.Args.File, Skeleton: context.Text, Chars: utf8.RuneCountInString(context.Text), Stale: c.Stale}, nil
}

func (c *skeleton) fail(reason string) (command.View, error) {
	return &noOutline{Error: reason, File: c.Args.File}, errors.New(reason)
}

// locate opens the project and returns the file's path within it.
func (c *skeleton) locate(s *command.Session) (string, error) {
	if err := s.Open(c.ProjectPath); err != nil {
		return "", err
	}
	file := c.Args.File
	if c.startsAtRoot(s.Project) {
		return filepath.ToSlash(filepath.Clean(file)), nil
	}
	if err := s.Project.CheckNamed(filepath.Dir(file)); err != nil {
		return "", err
	}
	folder, err := project.Find(filepath.Dir(file))
	if err != nil {
		return filepath.ToSlash(file), nil // it is reported as not in the index
	}
	if c.ProjectPath == "" {
		s.Project = holder(folder.Root, s.Project)
	}
	return s.Project.Rel(file)
}

// startsAtRoot reports whether FILE is relative to the project and not to the
// working directory. When it could be either, a project that was named wins.
func (c *skeleton) startsAtRoot(p project.Project) bool {
	file := c.Args.File
	if filepath.IsAbs(file) {
		return false
	}
	return !exists(file) || c.ProjectPath != "" && exists(filepath.Join(p.Root, file))
}

// holder returns the project that a folder belongs to. That is the current one if the
// folder is inside it, unless that has no index and the folder is in a project of its own.
func holder(folder string, current project.Project) project.Project {
	around, err := project.Around(folder)
	if err != nil {
		return current
	}
	within, _ := filepath.Rel(current.Root, folder)
	ownProject := around.Built() || around.Git != nil
	if !filepath.IsLocal(within) || !current.Built() && ownProject {
		return around
	}
	return current
}

func exists(path string) bool {
	_, err := os.Lstat(path)
	return err == nil
}

func (v *outline) Text(w *strings.Builder) { w.WriteString(v.Skeleton) }

// Text prints nothing, since the error already says it.
func (*noOutline) Text(*strings.Builder) {}
