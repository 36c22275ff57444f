package main

import (
	"fmt"
	"io/fs"
	"os"
	"path"
	"regexp"
	"slices"
	"strings"
	"testing"
	"testing/fstest"
)

var (
	fencedCode     = regexp.MustCompile("(?ms)^```.*?^```$")
	spanOfCode     = regexp.MustCompile("`[^`\n]*`")
	linkTarget     = regexp.MustCompile(`\]\(([^)\s]+)\)`)
	headingLine    = regexp.MustCompile(`(?m)^#+ (.+)$`)
	citedPage      = regexp.MustCompile(`\bdocs/[\w/.-]+\.md(#[\w-]+)?`)
	lineOfComment  = regexp.MustCompile(`(?m)^\s*//.*$`)
	citingSuffixes = []string{".go", ".sh", ".py", ".js", ".md", ".yml", "Makefile"}
)

// anchorsOf names a page's headings, and numbers those that repeat.
func anchorsOf(page string) (anchors []string) {
	seen := map[string]int{}
	for _, heading := range headingLine.FindAllStringSubmatch(fencedCode.ReplaceAllString(page, ""), -1) {
		name := anchor(heading[1])
		if seen[name]++; seen[name] > 1 {
			name = fmt.Sprintf("%s-%d", name, seen[name]-1)
		}
		anchors = append(anchors, name)
	}
	return anchors
}

// leadsSomewhere reports whether a path from the top, with or without an anchor, exists.
func leadsSomewhere(project fs.FS, target string) bool {
	name, section, anchored := strings.Cut(target, "#")
	if !anchored {
		_, err := fs.Stat(project, name)
		return err == nil
	}
	page, err := fs.ReadFile(project, name)
	return err == nil && slices.Contains(anchorsOf(string(page)), section)
}

// targetsOf gives the links of one of the manual's pages, or the pages that a source file cites, as paths from the top.
func targetsOf(name, text string) (targets []string) {
	if name != "README.md" && !strings.HasPrefix(name, "docs/") {
		if strings.HasSuffix(name, "_test.go") { // its strings name the files of made-up projects
			text = strings.Join(lineOfComment.FindAllString(text, -1), "\n")
		}
		return citedPage.FindAllString(text, -1)
	}
	prose := spanOfCode.ReplaceAllString(fencedCode.ReplaceAllString(text, ""), "")
	for _, link := range linkTarget.FindAllStringSubmatch(prose, -1) {
		switch target := link[1]; {
		case strings.HasPrefix(target, "#"):
			targets = append(targets, name+target)
		case !strings.Contains(target, "://"):
			targets = append(targets, path.Join(path.Dir(name), target))
		}
	}
	return targets
}

func deadLinks(t *testing.T, project fs.FS) (dead []string, followed int) {
	err := fs.WalkDir(project, ".", func(name string, found fs.DirEntry, err error) error {
		switch {
		case err != nil:
			return err
		case found.IsDir() && slices.Contains([]string{".git", ".cache", "testdata", "node_modules", "vendor"}, found.Name()):
			return fs.SkipDir
		case found.IsDir() || !slices.ContainsFunc(citingSuffixes, func(suffix string) bool { return strings.HasSuffix(name, suffix) }):
			return nil
		}
		text, err := fs.ReadFile(project, name)
		for _, target := range targetsOf(name, string(text)) {
			if followed++; !leadsSomewhere(project, target) {
				dead = append(dead, name+" -> "+target)
			}
		}
		return err
	})
	must(t, err)
	return dead, followed
}

func TestEveryLinkAndCitedPageExists(t *testing.T) {
	dead, followed := deadLinks(t, os.DirFS(checkout))
	if len(dead) > 0 || followed < 100 {
		t.Errorf("of %d links, these lead nowhere:\n%s", followed, strings.Join(dead, "\n"))
	}
}

func TestTheReadmeListsEveryPage(t *testing.T) {
	texts := pages(t)
	listed := targetsOf("README.md", texts["README.md"])
	for name := range texts {
		if name != "README.md" && !slices.Contains(listed, name) {
			t.Errorf("README.md has no link to %s", name)
		}
	}
}

func TestDeadLinksAreFound(t *testing.T) {
	dead, _ := deadLinks(t, fstest.MapFS{
		"README.md":    {Data: []byte("[a](docs/a.md#the-x-flag-1) [b](docs/b.md) [web](https://example.com) `[code](gone)`")},
		"docs/a.md":    {Data: []byte("# The `x` flag\n## The x flag!\n[up](../README.md) [hidden](#comment)\n```sh\n# comment\n```\n")},
		"main.go":      {Data: []byte(`const help = "see docs/a.md#the-x-flag and docs/c.md."`)},
		"main_test.go": {Data: []byte("// See docs/d.md.\nconst fixture = \"docs/e.md\"")},
	})
	want := []string{"README.md -> docs/b.md", "docs/a.md -> docs/a.md#comment", "main.go -> docs/c.md", "main_test.go -> docs/d.md"}
	if !slices.Equal(dead, want) {
		t.Errorf("got %q", dead)
	}
}
