package tree

import (
	"errors"
	"fmt"
	"io/fs"
	"path/filepath"
	"strings"
	"unicode/utf8"

	"neuralmind/nm-graph/internal/gitignore"
	"neuralmind/schema/project"
	"neuralmind/schema/safefile"
	"neuralmind/schema/settings"
)

// outerFolder holds what a folder between the project and its repository's top excludes.
type outerFolder struct {
	// prefix leads from the folder to the project's root, and ends in a slash.
	prefix                string
	rules                 gitignore.Rules
	exclude               settings.Globs
	skipRule, skipSetting *Skip
}

// outerFolders returns the folders above the project that exclude anything, nearest first.
// A rule that excludes the whole project is dropped, since the user chose it on purpose.
func outerFolders(p project.Project) (folders []outerFolder, err error) {
	up, prefix := "", ""
	for dir := p.Root; p.Git != nil && len(dir) > len(p.Git.Top); {
		up, prefix, dir = up+"../", filepath.Base(dir)+"/"+prefix, filepath.Dir(dir)
		text, err := readOwnRules(dir)
		if err != nil {
			return nil, err
		}
		outer, err := settings.LoadProject(project.Project{Root: dir})
		if err != nil {
			return nil, fmt.Errorf("in %s, above the project: %w", dir, err)
		}
		folder := outerFolder{
			prefix:      prefix,
			rules:       gitignore.Rules{}.With("", text).Sparing(strings.TrimSuffix(prefix, "/")),
			exclude:     outer.Exclude.Sparing(prefix),
			skipRule:    &Skip{"ignored by " + up + ignoreFile, "remove the rule from " + up + ignoreFile},
			skipSetting: &Skip{"in the exclude setting of " + up, "remove the glob from exclude in " + up + ".neuralmind.yaml"},
		}
		if len(folder.rules)+len(folder.exclude) > 0 {
			folders = append(folders, folder)
		}
	}
	return folders, nil
}

// skipFromAbove says why a folder above the project excludes a path, if one does.
func (l *lister) skipFromAbove(path string, isDir bool) *Skip {
	for _, folder := range l.outer {
		switch seen := folder.prefix + path; {
		case folder.rules.Ignores(seen, isDir):
			return folder.skipRule
		case !isDir && folder.exclude.Match(seen):
			return folder.skipSetting
		}
	}
	return nil
}

const ignoreFile = ".neuralmindignore"

// readOwnRules fails on a file that cannot be read, since it may exclude something private.
func readOwnRules(dir string) (string, error) {
	data, err := safefile.Read(filepath.Join(dir, ignoreFile))
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return "", fmt.Errorf("reading the project's ignore rules: %w", err)
	}
	rules := settings.Text(data)
	for i, rule := range strings.Split(rules, "\n") {
		if !strings.HasPrefix(rule, "#") && strings.ContainsRune(rule, utf8.RuneError) {
			return "", fmt.Errorf("%s: line %d: %w", filepath.Join(dir, ignoreFile), i+1, settings.ErrEncoding)
		}
	}
	return rules, nil
}
