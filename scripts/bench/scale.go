package main

import (
	"bytes"
	"errors"
	"fmt"
	"os"
	"path"
	"path/filepath"
	"strings"
	"time"

	"neuralmind/schema/project"
	"neuralmind/schema/record"
	"neuralmind/schema/words"
	"neuralmind/scripts/internal/suite"
)

const (
	// scaleVectors is the budget of each tree: enough for reads to load the model and look for vectors.
	scaleVectors = 500
	// slowSampling keeps ps from slowing a build that is also timed.
	slowSampling = 200 * time.Millisecond
)

// scaled is one of the two trees.
type scaled struct {
	scratch
	stats           record.Stats
	parsing, build  float64
	peak, indexSize float64
	// edits counts the functions added so far.
	edits int
}

// scaling is the section's work so far.
type scaling struct {
	*bench
	driver ours
	result *table
	trees  [2]*scaled
}

func measureScale(b *bench) (*table, error) {
	t := &table{title: "Scaling", columns: []string{"Measure", "Subset", "Whole tree", "Whole / subset"}}
	if b.Tree == "" {
		t.note("Not measured: name a large source tree with --tree.")
		return t, nil
	}
	driver, err := b.ours()
	if err != nil {
		return nil, err
	}
	s := &scaling{bench: b, driver: driver.withBudget(scaleVectors), result: t}
	sample, err := s.makeTrees()
	if err != nil {
		return nil, err
	}
	for _, tree := range s.trees {
		if err := s.buildTree(tree); err != nil {
			return nil, err
		}
		if tree == s.trees[0] { // so that a tree with nothing to ask fails early
			if err := s.chooseQuestions(sample); err != nil {
				return nil, err
			}
		}
	}
	s.addBuilds()
	s.addNotes()
	if err := s.addReads(); err != nil {
		return nil, fmt.Errorf("%w\nThe rest was measured:\n%s", err, t)
	}
	return t, nil
}

// makeTrees also returns the files to ask about, of which the first is the one to edit.
func (s *scaling) makeTrees() ([]treeFile, error) {
	source, err := filepath.Abs(s.Tree)
	if err != nil {
		return nil, err
	}
	files, err := listTree(source)
	if err != nil {
		return nil, fmt.Errorf("reading %s: %w", source, err)
	}
	if s.Subset < 1 || len(files) <= s.Subset {
		return nil, fmt.Errorf("%s has %d files; name a larger tree, or give a --subset between 1 and that", source, len(files))
	}
	few := subset(files, s.Subset)
	sample := middling(few)
	if len(sample) == 0 {
		return nil, fmt.Errorf("the subset of %s has no C, Go, JavaScript or Python file to edit", source)
	}
	for i, part := range [][]treeFile{few, files} {
		root := filepath.Join(s.Work, "scale", fmt.Sprint(filepath.Base(source), "-", len(part)))
		s.progress("%s: linking %d files", root, len(part))
		s.trees[i] = &scaled{scratch: scratch{checkout: root, root: root}}
		if err := linkTree(source, root, part, len(part) == len(files)); err != nil {
			return nil, err
		}
		edited := filepath.Join(root, sample[0].path) // becomes a copy, since an edit to a link would reach the source
		if err := errors.Join(stopBackground(root), forgetIndex(root), os.Remove(edited), copyFile(filepath.Join(source, sample[0].path), edited)); err != nil {
			return nil, err
		}
	}
	return sample, nil
}

func (s *scaling) buildTree(tree *scaled) error {
	start := time.Now()
	parsed, err := s.driver.shell(`"$0" files "$1" | "$0" _parse`, "nm-graph", tree.root)
	if tree.parsing = time.Since(start).Seconds(); err != nil || !bytes.Contains(parsed, []byte(`"type":"file"`)) {
		return errors.Join(err, fmt.Errorf("no file of %s was parsed", tree.root))
	}
	s.progress("%s: bare parse %.1f s", tree.root, tree.parsing)
	start = time.Now()
	tree.peak, err = peakMemoryEvery(slowSampling, s.driver.program, "build", tree.root)
	tree.build = time.Since(start).Seconds()
	if err := errors.Join(err, stopBackground(tree.root)); err != nil {
		return err
	}
	s.progress("%s: searchable after %.1f s, at most %.0f MB", tree.root, tree.build, tree.peak)
	if _, err := s.driver.output("_background", tree.root, "--history", "--vectors"); err != nil {
		return err
	}
	if tree.stats, err = s.driver.indexStats(tree.root); err != nil {
		return err
	}
	size, err := weigh(filepath.Join(tree.root, project.StateDirName))
	tree.indexSize = float64(size) / 1e6
	return err
}

// chooseQuestions asks about the function with the longest name in each of some files of the subset.
func (s *scaling) chooseQuestions(sample []treeFile) error {
	gold := []suite.Target{{Path: sample[0].path}}
	var questions []suite.Question
	for _, file := range sample {
		dumped, err := s.driver.shell(`"$0" dump --path="$1" "$2"`, "nm-index", file.path, s.trees[0].root)
		if err != nil {
			continue // git ignores it
		}
		symbols, err := recordsIn[record.Symbol](dumped, record.TypeSymbol)
		if err != nil {
			return err
		}
		name := ""
		for _, symbol := range symbols {
			if symbol.Kind.IsCallable() && len(symbol.Name) > len(name) {
				name = symbol.Name
			}
		}
		if name != "" {
			text := fmt.Sprintf("how does %s work in %s?", words.Plain(name), path.Base(file.path))
			questions = append(questions, suite.Question{Text: text, Gold: gold})
		}
		if len(questions) > s.Runs {
			break
		}
	}
	if len(questions) == 0 {
		return errors.New("the subset has no function to ask about")
	}
	s.trees[0].questions, s.trees[1].questions = questions, questions
	return nil
}

// addRow also prints the row at once, since the section is long.
func (s *scaling) addRow(label, format string, figure func(*scaled) float64) {
	small, large := figure(s.trees[0]), figure(s.trees[1])
	cells := []string{label, fmt.Sprintf(format, small), fmt.Sprintf(format, large), fmt.Sprintf("%.2f", large/small)}
	s.result.add(cells...)
	s.progress("| %s |", strings.Join(cells, " | "))
}

func (s *scaling) addBuilds() {
	s.addRow("Files indexed", "%.0f", func(t *scaled) float64 { return float64(t.stats.Files) })
	s.addRow("**Bytes indexed**", "%.1f MB", func(t *scaled) float64 { return float64(t.stats.Bytes) / 1e6 })
	s.addRow("Bare parse", "%.1f s", func(t *scaled) float64 { return t.parsing })
	s.addRow("Until searchable", "%.1f s", func(t *scaled) float64 { return t.build })
	s.addRow("Until searchable / bare parse", "%.2f", func(t *scaled) float64 { return t.build / t.parsing })
	s.addRow("Peak memory", "%.0f MB", func(t *scaled) float64 { return t.peak })
	s.addRow("Index", "%.1f MB", func(t *scaled) float64 { return t.indexSize })
}

// addReads goes on after a read that fails, so that the build's minutes are not lost.
func (s *scaling) addReads() (failures error) {
	p := s.driver.program
	for _, read := range []struct {
		label string
		trial func(*scaled) trial
	}{
		{"Cold query", func(t *scaled) trial { return t.coldQuery(p) }},
		{"Prompt hook", func(t *scaled) trial { return t.promptHook(p) }},
		{"Edit hook", func(t *scaled) trial { return t.editing(t.editHook(p)) }},
		{"Refresh on read, edit reported", func(t *scaled) trial { return t.editing(t.reportedEdit(p)) }},
		{"Refresh on read, edit not reported", func(t *scaled) trial { return t.editing(t.editThenQuery(p, false)) }},
	} {
		medians, err := s.medians(read.trial)
		if err != nil {
			s.progress("%s: %v", read.label, err)
			failures = errors.Join(failures, fmt.Errorf("%s: %w", read.label, err))
			continue
		}
		s.addRow(read.label, "%.0f ms", func(t *scaled) float64 { return 1000 * medians[t] })
	}
	return failures
}

// medians leaves out the first round, which takes in whatever came before.
func (s *scaling) medians(trialOf func(*scaled) trial) (map[*scaled]float64, error) {
	medians := map[*scaled]float64{}
	for _, tree := range s.trees {
		var seconds []float64
		for round := range s.Runs + 1 {
			cost, err := trialOf(tree)(round)
			if err := errors.Join(err, awaitBackground(tree.root)); err != nil {
				return nil, err
			}
			seconds = append(seconds, cost)
		}
		medians[tree] = suite.Median(seconds[1:])
	}
	return medians, nil
}

// editing numbers rounds across trials, so that each adds a function that no index knows.
func (t *scaled) editing(edit trial) trial {
	return func(int) (float64, error) {
		t.edits++
		return edit(t.edits)
	}
}

// reportedEdit marks the file that it edits, as a hook or the watcher does.
func (s scratch) reportedEdit(p program) trial {
	return func(round int) (float64, error) {
		found, err := project.Find(s.root)
		if err == nil {
			err = found.Mark(s.edited())
		}
		if err != nil {
			return 0, err
		}
		return s.editThenQuery(p, false)(round)
	}
}

func (s *scaling) addNotes() {
	t := s.result
	t.note("The tree is %s. The subset is whole folders of it: in the order of their paths, each that brings it nearer to its share of files and bytes. Both are git repositories.", filepath.Base(s.Tree))
	t.note("Each is parsed once (the tree-sitter library on all cores, keeping nothing) and built once, while ps samples the resident size of all the build's processes every %v.", slowSampling)
	t.note("The analysis that follows a large build in the background is stopped, and is not in the index's size.")
	t.note("Reads are whole processes, the median of %d runs after one more, each begun when no background work is left and checked for a real answer.", s.Runs)
	t.note("A refresh is a whole query for a function just added to one file; a reported edit is one that a hook or the watcher marked.")
	t.note("Queries and prompts load the model, but only %d of %d and %d of %d texts had vectors, which is all that a query compared.",
		s.trees[0].stats.Vectors.Embedded, s.trees[0].stats.Vectors.Total, s.trees[1].stats.Vectors.Embedded, s.trees[1].stats.Vectors.Total)
}
