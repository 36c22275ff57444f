package manifest

import (
	"path"
	"slices"
	"strings"
)

// GoModule is a module path and the folder that holds its source.
type GoModule struct {
	Path, Dir string
}

// goFile is a go.mod or a go.work.
type goFile struct {
	module       GoModule
	replacements []GoModule
	uses         []string
}

// GoModules lists the modules on disk that code in dir can import: its own
// first, then those of its workspace, then local replacements.
func (r *Reader) GoModules(dir string) []GoModule {
	own := nearest(r, dir, func(dir string) *goFile { return load(r, path.Join(dir, "go.mod"), r.parseGo) })
	if own == nil {
		return nil
	}
	modules := []GoModule{own.module}
	work := nearest(r, own.module.Dir, func(dir string) *goFile { return load(r, path.Join(dir, "go.work"), r.parseGo) })
	if work != nil && slices.Contains(work.uses, own.module.Dir) {
		for _, dir := range work.uses {
			if used := load(r, path.Join(dir, "go.mod"), r.parseGo); used != nil {
				modules = append(modules, used.module)
			}
		}
		modules = append(modules, work.replacements...)
	}
	return append(modules, own.replacements...)
}

// parseGo skips the directives it does not know, so files of newer Go releases still read.
func (r *Reader) parseGo(dir, text string) (*goFile, error) {
	file := &goFile{module: GoModule{Dir: dir}}
	var block []string
	for line := range strings.Lines(text) {
		line, _, _ = strings.Cut(line, "//")
		words := slices.Concat(block, strings.FieldsFunc(line, func(c rune) bool { return strings.ContainsRune(" \t\r\n\"`()", c) }))
		switch line = strings.TrimSpace(line); {
		case strings.HasSuffix(line, "("):
			block = words
		case line == ")":
			block = nil
		case len(words) < 2:
		case words[0] == "module":
			file.module.Path = words[1]
		case words[0] == "use":
			file.uses = append(file.uses, r.Join(dir, words[1]))
		case words[0] == "replace" && strings.HasPrefix(words[len(words)-1], "."):
			file.replacements = append(file.replacements, GoModule{words[1], r.Join(dir, words[len(words)-1])})
		}
	}
	return file, nil
}
