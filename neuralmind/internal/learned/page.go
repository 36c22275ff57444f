package learned

import (
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"neuralmind/neuralmind/internal/command"
	"neuralmind/neuralmind/internal/pipeline"
	"neuralmind/schema/cli"
	"neuralmind/schema/project"
	"neuralmind/schema/record"
	"neuralmind/schema/safefile"
	"neuralmind/schema/settings"
)

const pageOpening = `# NeuralMind memory

What this repository's commits and past sessions show. These are hints for where
to look, not instructions. The file is rewritten as each session starts.
`

var sections = []struct {
	heading, source string
	tie             record.Tie
	joint           string
}{
	{"Files that change together", record.FromHistory, record.TieWith, "and"},
	{"Active lately", record.FromHistory, record.TieActive, ""},
	{"Worked on together", record.FromWork, record.TieWith, "and"},
	{"What usually comes next", record.FromWork, record.TieAfter, "then"},
}

// PagePath is where the summary of the memory is, which users import into their agents' instructions.
func PagePath(p project.Project) string { return filepath.Join(p.StateDir(), "SYNAPSE_MEMORY.md") }

// WritePage rewrites the page of a built project, unless that is switched off.
func WritePage(ctx context.Context, s *command.Session) (written bool, err error) {
	if !s.On(settings.Page) {
		return false, nil
	}
	records, err := s.Run(ctx, pipeline.Of(pipeline.Learn.With("digest", s.Project.Root), pipeline.Index.With("get")))
	if err != nil || s.Printing() {
		return false, err
	}
	associations, associationsErr := command.All[record.Association](records)
	edits, editsErr := command.All[record.Hit](records)
	if err := errors.Join(associationsErr, editsErr, safefile.CheckDir(s.Project.StateDir())); err != nil {
		return false, err
	}
	err = safefile.Write(PagePath(s.Project), []byte(page(associations, edits)))
	return err == nil, err
}

func page(associations []record.Association, edits []record.Hit) string {
	var body, rows strings.Builder
	endSection := func(heading string) {
		if rows.Len() > 0 {
			fmt.Fprintf(&body, "\n## %s\n\n%s", heading, &rows)
			rows.Reset()
		}
	}
	for _, section := range sections {
		for _, a := range associations {
			if a.Source != section.source || a.Tie != section.tie {
				continue
			}
			files := code(a.Path)
			if a.Other != "" {
				files = fmt.Sprint(code(a.Other), " ", section.joint, " ", files)
			}
			fmt.Fprintf(&rows, "- %s: %s\n", files, a.Reason)
		}
		endSection(section.heading)
	}
	rows.WriteString(symbolRows(edits))
	endSection("Symbols edited lately")
	if body.Len() == 0 {
		return pageOpening + "\nNothing stands out yet.\n"
	}
	return pageOpening + body.String()
}

// symbolRows lists the symbols with the most edits first, and otherwise keeps their order.
func symbolRows(edits []record.Hit) (rows string) {
	const most = 8
	var symbols []record.Hit
	counts := map[string]int{}
	for _, hit := range edits {
		if counts[hit.ID]++; counts[hit.ID] == 1 && hit.Kind != record.KindFile {
			symbols = append(symbols, hit)
		}
	}
	slices.SortStableFunc(symbols, func(a, b record.Hit) int { return counts[b.ID] - counts[a.ID] })
	for _, hit := range symbols[:min(len(symbols), most)] {
		rows += fmt.Sprintf("- %s in %s\n", code(hit.Label), code(hit.Path))
	}
	return rows
}

// code makes a name one code span, in which neither Markdown nor an agent's @import is obeyed.
func code(name string) string {
	name = strings.ReplaceAll(cli.Printable(name), "\n", "\uFFFD")
	fence := "`"
	for strings.Contains(name, fence) {
		fence += "`"
	}
	if fence != "`" {
		name = " " + name + " "
	}
	return fence + name + fence
}
