package annotation

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"neuralmind/nm-graph/internal/classify"
	"neuralmind/nm-graph/internal/extract"
	"neuralmind/nm-graph/internal/nodeid"
	"neuralmind/nm-graph/internal/outline"
	"neuralmind/nm-graph/internal/source"
	"neuralmind/schema/controls"
	"neuralmind/schema/project"
	"neuralmind/schema/record"
	"neuralmind/schema/redact"
)

// maxQuoted is the most bytes of a line that a record repeats.
const maxQuoted = 500

// unsearched are the folders whose copies and dependencies are not the project's evidence.
var unsearched = []string{".git", "node_modules", ".venv", "venv", "__pycache__", ".next", "out", "htmlcov", project.StateDirName}

// searched is true of code and prose. Data is left out, since a catalogue of controls claims none.
func searched(file string) bool {
	inUnsearched := slices.ContainsFunc(strings.Split(path.Dir(file), "/"), func(folder string) bool { return slices.Contains(unsearched, folder) })
	return !inUnsearched && (classify.FormatOf(file, "").Kind != record.FileData || path.Ext(file) == ".txt")
}

// annotationsOf returns those of one version of a file, each with what it annotates.
func annotationsOf(file record.File, data []byte, wanted []controls.Framework) []record.Annotation {
	text, _ := source.Decode(data)
	found := controls.Find(text, wanted)
	if len(found) == 0 {
		return nil
	}
	format := classify.FormatOf(file.Path, text)
	fileID := cmp.Or(file.ID, nodeid.File(file.Path))
	parsed := outline.Outline{Symbols: extract.Symbols(file.Path, format.Language, source.NewText(redact.Mask(text)))}
	parsed.Identify(fileID)
	for i := range found {
		a := &found[i]
		a.Path, a.NodeID, a.FileKind = file.Path, fileID, format.Kind
		a.Label, a.Text = quote(a.Label), quote(a.Text)
		for _, s := range parsed.Symbols { // each comes after its parent, so the innermost wins
			if lines := (record.Span{cmp.Or(s.DocLine, s.Lines.First()), s.Lines.Last()}); lines.Contains(record.Span{a.Line, a.Line}) {
				a.NodeID, a.Symbol, a.Lines = s.ID, s.Label(), lines
			}
		}
	}
	return found
}

func quote(text string) string { return outline.OneLine(redact.Mask(text), maxQuoted) }
