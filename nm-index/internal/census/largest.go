// Package census answers questions about all of a project's files or symbols at once.
package census

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"neuralmind/nm-index/internal/segment"
	"neuralmind/nm-index/internal/store"
	"neuralmind/schema/cli"
	"neuralmind/schema/project"
	"neuralmind/schema/record"
	"neuralmind/schema/stream"
)

// Largest declares "nm-index largest".
var Largest = cli.Verb{
	Name:    "largest",
	Usage:   "[PATH]",
	Summary: "List the largest files",
	Details: "Reads no input. Produces an answer, or a refusal if no file is of the kind asked for.\nFiles that tie with the last are kept.",
	Example: "nm-index largest --by bytes --top 5",
	New:     func() cli.Command { return new(largest) },
}

// scope is the flags that say which files are looked at.
type scope struct {
	Under string                `long:"under" value-name:"FOLDER" description:"Only this folder or file"`
	Args  struct{ Path string } `positional-args:"yes"`
}

// produce emits what count makes of the files in scope, leaving out ingested documents.
func (s scope) produce(out io.Writer, count func(*store.Snapshot, []store.File) record.Record) error {
	p, err := project.Find(s.Args.Path)
	if err != nil {
		return err
	}
	pipe := stream.Begin(out, p)
	return store.Read(pipe, 0, func(snapshot *store.Snapshot) error {
		files := snapshot.Content.Sorted()
		var paths []string
		for _, file := range files {
			paths = append(paths, file.Path())
		}
		inside := project.Under(s.Under, paths)
		files = slices.DeleteFunc(files, func(f store.File) bool { return !inside(f.Path()) || strings.HasPrefix(f.Path(), "@/") })
		if len(files) == 0 {
			pipe.Emit(record.Refusal{Code: "not_found", Reason: fmt.Sprintf("no file or folder is named %q", s.Under)})
		} else {
			pipe.Emit(count(snapshot, files))
		}
		return pipe.Close()
	})
}

type largest struct {
	By   string `long:"by" choices:"lines bytes" default:"lines" description:"What to measure"`
	Top  int    `short:"n" long:"top" also:"limit" value-name:"N" default:"10" description:"How many to list"`
	Only string `long:"only" value-name:"KIND" description:"Only files of a language, or \"code\" or \"test\" files"`
	scope
}

type sized struct {
	path string
	size int64
}

func (c *largest) Run(_ context.Context, std cli.IO) error {
	if c.Top < 1 {
		return cli.Usagef("--top must be at least 1")
	}
	return c.produce(std.Out, c.rank)
}

func (c *largest) rank(snapshot *store.Snapshot, files []store.File) record.Record {
	var found []sized
	unmeasured := 0
	for _, file := range files {
		head := snapshot.Head(file)
		if !file.Skipped() && !c.wants(head) {
			continue
		}
		if size, ok := c.measure(snapshot.Project, head); ok {
			found = append(found, sized{head.Path, size})
		} else {
			unmeasured++
		}
	}
	if len(found) == 0 {
		return record.Refusal{Code: "not_found", Reason: cli.OneLine("the index holds no such " + c.Only + " files")}
	}
	slices.SortStableFunc(found, func(a, b sized) int { return cmp.Compare(b.size, a.size) })
	answer := record.Answer{Probe: "largest_files", Columns: []string{"path", c.By}, Notes: []string{fmt.Sprintf("by %s, of %d files", c.By, len(found))}}
	for i, f := range found {
		if i >= c.Top && f.size < found[i-1].size {
			break
		}
		answer.Rows = append(answer.Rows, []any{f.path, f.size})
	}
	if answer.Total = len(answer.Rows); unmeasured > 0 {
		answer.Notes = append(answer.Notes, fmt.Sprintf(`files that are not indexed, such as images and lock files, are left out: %d ("nm-index dump --skipped" lists them)`, unmeasured))
	}
	return answer
}

func (c *largest) wants(head segment.Head) bool {
	switch c.Only {
	case "code":
		return head.Kind == record.FileCode
	case "test":
		return head.Kind == record.FileCode && head.Role == record.RoleTest
	}
	return c.Only == "" || c.Only == head.Language || c.Only == "typescript" && head.Language == "tsx"
}

// measure knows the bytes of a file that was skipped, but neither its lines nor its language.
func (c *largest) measure(p project.Project, head segment.Head) (size int64, ok bool) {
	switch {
	case head.Skipped == "" && c.By == "lines":
		return int64(head.LineCount), true
	case head.Skipped == "":
		return head.Size, true
	case c.By == "lines" || c.Only != "":
		return 0, false
	}
	info, err := os.Lstat(filepath.Join(p.Root, filepath.FromSlash(head.Path)))
	if err != nil || !info.Mode().IsRegular() {
		return 0, false
	}
	return info.Size(), true
}
