package search

import (
	"cmp"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"neuralmind/nm-index/internal/pasted"
	"neuralmind/nm-index/internal/store"
	"neuralmind/schema/record"
	"neuralmind/schema/words"
)

// maxNamesakes is how many files a frame may fit equally well and still say something.
const maxNamesakes = 4

// fileFinder holds the project's files by their names without extension.
type fileFinder struct {
	root   string
	byStem map[string][]store.File
}

func newFileFinder(snapshot *store.Snapshot) fileFinder {
	f := fileFinder{filepath.ToSlash(snapshot.Project.Root), map[string][]store.File{}}
	for file := range snapshot.Content.Files() {
		if stem := stemOf(file.Path()); !file.Skipped() {
			f.byStem[stem] = append(f.byStem[stem], file)
		}
	}
	return f
}

// locate returns the places that fit a frame best.
func (f fileFinder) locate(frame pasted.Frame) (best []place) {
	most := 1
	for _, file := range f.byStem[stemOf(frame.Path)] {
		fit, line := f.fit(frame, file)
		if fit > most {
			best, most = nil, fit
		}
		if fit == most {
			best = append(best, place{file: file, line: line})
		}
	}
	if len(best) > maxNamesakes {
		return nil
	}
	return best
}

// fit says how well a file fits a frame, or 0, and which line is meant today.
// A file's name alone is no proof: every library has a "utils".
func (f fileFinder) fit(frame pasted.Frame, file store.File) (fit, line int) {
	own := file.Path()
	compiled := path.Ext(own) != path.Ext(frame.Path)
	if compiled && !strings.HasSuffix(frame.Path, "js") {
		return 0, 0
	}
	folders, telling := commonFolders(frame.Path, path.Join(f.root, own))
	function, defined := functionOf(frame, file)
	inside := defined && function.Lines.Contains(record.Span{frame.Line, frame.Line})
	var fits bool
	switch {
	case compiled:
		fits = defined && (telling || !frame.Installed)
	case frame.Installed:
		fits = telling || inside || frame.Path == own
	default:
		whole := folders >= min(strings.Count(own, "/"), strings.Count(frame.Path, "/"))
		fits = telling || defined || whole && (folders > 0 || frame.Function == "" || frame.Path == own)
	}
	if !fits {
		return 0, 0
	}
	fit = 1 + 2*folders + int(3*oneIf(defined)+oneIf(inside)+oneIf(frame.Path == own))
	if !defined {
		function.Lines = record.Span{1, int(file.Row().Lines)}
	}
	return fit, lineToday(frame, file, function.Lines)
}

// commonFolders counts the folders in which two paths end alike, versions
// aside, and reports whether any has a name that not every project uses.
func commonFolders(a, b string) (count int, telling bool) {
	for {
		a, b = path.Dir(a), path.Dir(b)
		name := unversioned(path.Base(a))
		if name == "." || name == "/" || name != unversioned(path.Base(b)) {
			return count, telling
		}
		count, telling = count+1, telling || !slices.Contains([]string{"src", "lib", "internal", "util", "utils", "core"}, name)
	}
}

// unversioned makes "gin" of "gin@v1.9.1", and "rack" of "rack-3.0.8".
func unversioned(folder string) string {
	for i := 1; i+1 < len(folder); i++ {
		if folder[i] == '@' || folder[i] == '-' && '0' <= folder[i+1] && folder[i+1] <= '9' {
			return folder[:i]
		}
	}
	return folder
}

// functionOf finds the frame's function in a file. Runtimes wrap its name in
// those of types, closures and generics, so the last part that the file defines is taken.
func functionOf(frame pasted.Frame, file store.File) (record.Symbol, bool) {
	names := slices.Collect(words.Identifiers(strings.ReplaceAll(frame.Function, "$", ".")))
	if len(names) == 0 {
		return record.Symbol{}, false
	}
	symbols := file.Layer.Symbols(file.Number)
	strangers := func(s record.Symbol) (n int) {
		for part := range words.Identifiers(s.Qualified) {
			n += int(oneIf(len(names) > 1 && !slices.Contains(names, part)))
		}
		return n
	}
	distance := func(s record.Symbol) int { return max(0, s.Lines.First()-frame.Line, frame.Line-s.Lines.Last()) }
	for _, name := range slices.Backward(names) {
		named := slices.DeleteFunc(slices.Clone(symbols), func(s record.Symbol) bool {
			return !s.Kind.IsCallable() || s.Declaration || strings.Trim(s.Name, "#$!?=") != name
		})
		if len(named) > 0 {
			return slices.MinFunc(named, func(a, b record.Symbol) int { return cmp.Or(strangers(a)-strangers(b), distance(a)-distance(b)) }), true
		}
	}
	return record.Symbol{}, false
}

// lineToday is the nearest line within some lines that has the frame's source, or else its own line, or else their first.
func lineToday(frame pasted.Frame, file store.File, within record.Span) int {
	line := 0
	if frame.Source != "" {
		away := func(n int) int { return max(n-frame.Line, frame.Line-n) }
		for i, text := range strings.Split(file.Layer.Text(file.Number, within), "\n") {
			if n := within.First() + i; strings.TrimSpace(text) == frame.Source && (line == 0 || away(n) < away(line)) {
				line = n
			}
		}
	}
	if line == 0 && within.Contains(record.Span{frame.Line, frame.Line}) {
		line = frame.Line
	}
	return cmp.Or(line, within.First())
}
