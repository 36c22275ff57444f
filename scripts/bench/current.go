package main

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"neuralmind/scripts/internal/suite"
)

// largeTree is the number of files in the tree that refreshes are timed on.
const largeTree = 10000

// newFunctions holds, by extension, the format of a function with a name and a number.
var newFunctions = map[string]string{
	".py": "def %s():\n    return %d\n",
	".c":  "int %s()\n{\n\treturn %d;\n}\n",
	".go": "func %s() int {\n\treturn %d\n}\n",
	".js": "function %s() {\n  return %d;\n}\n",
}

func newFunction(path, name string, round int) string {
	return fmt.Sprintf(newFunctions[filepath.Ext(path)], name, round)
}

// addFunction appends a new function to a file, and returns its name.
func addFunction(path string, round int) (string, error) {
	name := "freshly_added_" + strings.Repeat("z", round/26) + string(rune('a'+round%26))
	text, err := os.ReadFile(path)
	if err != nil {
		return "", err
	}
	return name, os.WriteFile(path, fmt.Append(text, "\n\n", newFunction(path, name, round)), 0o644)
}

// timeFresh times commands, the last of which must know of the new function.
func timeFresh(p program, name string, commands ...[]string) (total float64, err error) {
	var output []byte
	for _, args := range commands {
		var seconds float64
		if seconds, output, err = p.timed(args...); err != nil {
			return 0, err
		}
		total += seconds
	}
	if !bytes.Contains(output, []byte(name+"()")) {
		return 0, fmt.Errorf("the answer does not know %s: %.300q", name, output)
	}
	return total, nil
}

// editThenQuery edits a file and asks about the edit, after a build if the tool needs one.
func (s scratch) editThenQuery(p program, build bool) trial {
	return func(round int) (float64, error) {
		name, err := addFunction(filepath.Join(s.root, s.edited()), round)
		if err != nil {
			return 0, err
		}
		commands := [][]string{{"build", s.root}, {"query", s.root, name}}
		if build {
			return timeFresh(p, name, commands...)
		}
		seconds, err := timeFresh(p, name, commands[1])
		return seconds, errors.Join(err, awaitBackground(s.root))
	}
}

// compareCurrent adds the rows for impact and for an edit, on two built checkouts of click.
func (b *bench) compareCurrent(t *table, m match, python program) error {
	impact := func(s scratch, p program) trial {
		return func(int) (float64, error) { return s.timeAnswer(p, "impact", s.root, "echo") }
	}
	if err := b.compare(t, "impact", impact(m.our, m.driver.program), impact(m.peer, python)); err != nil {
		return err
	}
	t.note("After an edit the Python NeuralMind needs a build before its query knows of it, and both are timed.")
	return b.compare(t, "One edit, then a query", m.our.editThenQuery(m.driver.program, false), m.peer.editThenQuery(python, true))
}

func measureRefresh(b *bench) (*table, error) {
	driver, err := b.ours()
	if err != nil {
		return nil, err
	}
	tree, err := b.largeTree()
	if err != nil {
		return nil, err
	}
	words := driver.wordsOnly().program
	t := &table{title: "Refresh on read in a tree of 10,000 files", columns: []string{"Work", "Refresh and search", "Full build", "Ratio"}}
	t.note("The tree is the suite's repositories side by side in one git repository, repeated until it has 10,000 files.")
	t.note("One function is added to one file, and the whole of the next search for it is timed, by words alone.")
	build := func(int) (float64, error) {
		if err := tree.reset(); err != nil {
			return 0, err
		}
		seconds, err := wallTime(words, "build", tree.root)
		return seconds, errors.Join(err, awaitBackground(tree.root))
	}
	return t, b.compare(t, "One edit", func(round int) (float64, error) {
		name, err := addFunction(filepath.Join(tree.root, tree.edited()), round)
		if err != nil {
			return 0, err
		}
		seconds, err := timeFresh(words, name, []string{"search", tree.root, name})
		return seconds, errors.Join(err, awaitBackground(tree.root))
	}, build)
}

// largeTree returns a tree whose one question points at a Python source file.
func (b *bench) largeTree() (scratch, error) {
	root, err := filepath.Abs(filepath.Join(b.Work, "timing", "large"))
	if err == nil {
		err = os.RemoveAll(root)
	}
	tree := scratch{checkout: root, root: root}
	for files, part := 0, 0; err == nil && files < largeTree; part++ {
		set := b.sets[part%len(b.sets)]
		folder := fmt.Sprint(part, "-", set.Name)
		var copied int
		copied, err = b.copyTracked(set, filepath.Join(root, folder), largeTree-files)
		if files += copied; set.Language == "python" && files < largeTree {
			tree.questions = []suite.Question{{Gold: []suite.Target{{Path: filepath.Join(folder, set.Root, set.Questions[0].Gold[0].Path)}}}}
		}
	}
	if err == nil && tree.questions == nil {
		err = errors.New("the suite has no Python repository to edit")
	}
	for _, step := range [][]string{{"init", "-q"}, {"add", "--all", "--force"}} {
		if err == nil {
			_, err = suite.Git(root, step...)
		}
	}
	return tree, err
}

func (b *bench) copyTracked(set suite.Set, to string, limit int) (copied int, err error) {
	checkout, err := suite.Workspace{Folder: b.Work, Repos: b.Repos}.Checkout(set.Repository)
	if err != nil {
		return 0, err
	}
	listing, err := suite.Git(checkout, "ls-files", "-z")
	for name := range strings.SplitSeq(listing, "\x00") {
		if copied < limit && copyFile(filepath.Join(checkout, name), filepath.Join(to, name)) == nil {
			copied++
		}
	}
	return copied, err
}

func copyFile(from, to string) error {
	if info, err := os.Lstat(from); err != nil || !info.Mode().IsRegular() {
		return fs.ErrInvalid
	}
	data, err := os.ReadFile(from)
	return errors.Join(err, os.MkdirAll(filepath.Dir(to), 0o755), os.WriteFile(to, data, 0o644))
}
