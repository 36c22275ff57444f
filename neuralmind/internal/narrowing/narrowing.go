// Package narrowing holds the flags that keep an answer to some files.
package narrowing

import (
	"cmp"
	"os"
	"path/filepath"
	"strings"

	"neuralmind/neuralmind/internal/command"
	"neuralmind/neuralmind/internal/pipeline"
	"neuralmind/schema/cli"
	"neuralmind/schema/filter"
	"neuralmind/schema/project"
	"neuralmind/schema/record"
)

// Places choose files by where and what they are. The tag "filter" tells a server that a flag opens no file.
type Places struct {
	Paths     []string `long:"path" filter:"yes" value-name:"GLOB" description:"Only this folder, file or glob; with ! in front, all but it; may be repeated"`
	Languages []string `long:"lang" filter:"yes" value-name:"NAMES" description:"Only these languages, such as go,ts; may be repeated"`
}

// Flags also choose files by whether they changed.
type Flags struct {
	Places
	Changed *string `long:"changed" filter:"yes" optional:"yes" optional-value:"HEAD" value-name:"REF" description:"Only the files with uncommitted changes; as --changed=REF, those changed since then"`
}

// Filter reads the flags for the session's project. Unless that was named, a path may be from the working directory.
func (p Places) Filter(s *command.Session, projectNamed bool) (f record.FileFilter, err error) {
	for _, given := range p.Paths {
		place, negated := strings.CutPrefix(given, "!")
		if strings.TrimSpace(place) == "" {
			return f, cli.Usagef("--path is empty; give a folder, a file or a glob")
		}
		if place, err = fromRoot(s.Project, place, !projectNamed && !s.Confined()); err != nil {
			return f, err
		}
		if negated {
			place = "!" + place
		}
		f.Paths = append(f.Paths, place)
	}
	f.Languages = strings.Fields(strings.ReplaceAll(strings.Join(p.Languages, ","), ",", " "))
	if _, err := filter.New(f); err != nil {
		return f, cli.Usagef("%v", err)
	}
	return f, nil
}

// Filter is [Places.Filter] with the changes. Servers' clients may also send true or false for those.
func (f Flags) Filter(s *command.Session, projectNamed bool) (record.FileFilter, error) {
	wanted, err := f.Places.Filter(s, projectNamed)
	switch {
	case f.Changed == nil || *f.Changed == "false":
	case *f.Changed == "true":
		wanted.Since = "HEAD"
	default:
		wanted.Since = cmp.Or(*f.Changed, "HEAD")
	}
	return wanted, err
}

// fromRoot respells a place that is absolute or, if here is set, that is found from the working directory.
func fromRoot(p project.Project, place string, here bool) (string, error) {
	location := place
	if !filepath.IsAbs(place) {
		folder, err := os.Getwd()
		if err == nil {
			folder, err = filepath.EvalSymlinks(folder)
		}
		first, _, _ := strings.Cut(filepath.ToSlash(place), "/")
		if _, missing := os.Lstat(first); !here || err != nil || missing != nil || folder == p.Root {
			return filepath.ToSlash(place), nil
		}
		location = filepath.Join(folder, place)
	} else if resolved, err := filepath.EvalSymlinks(place); err == nil {
		location = resolved
	}
	within, err := filepath.Rel(p.Root, location)
	if err != nil || !filepath.IsLocal(within) {
		return "", cli.Usagef("--path %s is outside the project %s", place, p.Root)
	}
	return "./" + filepath.ToSlash(within), nil
}

// Complete returns the stage that lists the changed files in a query's filter, if that needs them.
func Complete(f record.FileFilter) []pipeline.Stage {
	if f.Since == "" {
		return nil
	}
	return []pipeline.Stage{pipeline.Graph.With("changed")}
}

// Options spells a filter for a stage of the index that reads no query.
func Options(f record.FileFilter) []string {
	return append(pipeline.Repeat("--within", f.Paths), pipeline.Repeat("--lang", f.Languages)...)
}

// Keep returns the stage that drops what is outside a filter, if there is one.
func Keep(f record.FileFilter, options ...string) []pipeline.Stage {
	if f.IsZero() {
		return nil
	}
	return []pipeline.Stage{pipeline.Index.With("keep").And(options...)}
}

// Explain turns a stage's refusal of a filter into the user's own mistake, in that stage's words.
func Explain(f record.FileFilter, err error) error {
	if failure, unmatched := pipeline.FailedWith(err, cli.ExitNotFound); unmatched && !f.IsZero() {
		return cli.Usagef("%s", failure.LastWords)
	}
	if failure, misused := pipeline.FailedWith(err, cli.ExitUsage); misused && f.Since != "" && failure.Stage.Tool == pipeline.Graph {
		return command.Plainly(err)
	}
	return err
}
