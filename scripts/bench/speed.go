package main

import (
	"bytes"
	"errors"
	"fmt"
	"os"
	"path"
	"path/filepath"
	"slices"

	"neuralmind/scripts/internal/suite"
)

// trial does some work once and returns its cost. Rounds count from 0.
type trial func(round int) (float64, error)

// compare runs our trial and a peer's in turn, so that a change in the machine's
// load falls on both, and adds a row of their median times. The first round warms
// the file cache and is not counted.
func (b *bench) compare(t *table, label string, our, peer trial) error {
	var seconds [2][]float64
	for round := range b.Runs + 1 {
		b.progress("%s: round %d of %d", label, round+1, b.Runs+1)
		for side, run := range []trial{our, peer} {
			cost, err := run(round)
			if err != nil {
				return err
			}
			if round > 0 {
				seconds[side] = append(seconds[side], cost)
			}
		}
	}
	ratio := suite.Median(seconds[1]) / suite.Median(seconds[0])
	t.add(label, spread(seconds[0]), spread(seconds[1]), fmt.Sprintf("%.1f", ratio))
	return nil
}

func spread(seconds []float64) string {
	return fmt.Sprintf("%.3f s (%.3f-%.3f)", suite.Median(seconds), slices.Min(seconds), slices.Max(seconds))
}

// scratch is a checkout that one tool has to itself.
type scratch struct {
	checkout, root string
	questions      []suite.Question
}

func (b *bench) scratch(tool string, set suite.Set) (scratch, error) {
	checkout, err := suite.Workspace{Folder: filepath.Join(b.Work, "timing", tool), Repos: b.Repos}.Checkout(set.Repository)
	return scratch{checkout, filepath.Join(checkout, set.Root), set.Questions}, err
}

// edited is the file that trials change.
func (s scratch) edited() string { return s.questions[0].Gold[0].Path }

// reset undoes edits, and removes every index and cache, those in git's own folder too.
func (s scratch) reset() error {
	_, err := suite.Git(s.checkout, "clean", "-xfdq")
	_, editsErr := suite.Git(s.checkout, "checkout-index", "--force", "--index", "--", filepath.Join(s.root, s.edited()))
	return errors.Join(err, editsErr, os.RemoveAll(filepath.Join(s.checkout, ".git", "neuralmind")))
}

func (s scratch) question(round int) string { return s.questions[round%len(s.questions)].Text }

// answered fails unless the output names a source file, so that giving up early is never timed as speed.
func (s scratch) answered(output []byte) error {
	if !bytes.Contains(output, []byte(path.Ext(s.questions[0].Gold[0].Path))) {
		return fmt.Errorf("the answer names no source file: %.300q", output)
	}
	return nil
}

// timeAnswer times a command that must print an answer.
func (s scratch) timeAnswer(p program, args ...string) (float64, error) {
	seconds, output, err := p.timed(args...)
	if err != nil {
		return 0, err
	}
	return seconds, s.answered(output)
}

// firstBuild measures our build from nothing, then checks that the index can be searched.
func (s scratch) firstBuild(driver ours, measure func(program, ...string) (float64, error)) trial {
	return func(round int) (float64, error) {
		if err := s.reset(); err != nil {
			return 0, err
		}
		cost, err := measure(driver.program, "build", s.root)
		if err := errors.Join(err, stopBackground(s.root)); err != nil {
			return 0, err
		}
		_, err = s.timeAnswer(driver.wordsOnly().program, "search", s.root, s.question(round))
		return cost, err
	}
}

// coldQuery times a whole "query" process, which both NeuralMinds spell alike.
func (s scratch) coldQuery(p program) trial {
	return func(round int) (float64, error) { return s.timeAnswer(p, "query", s.root, s.question(round)) }
}

func wallTime(p program, args ...string) (float64, error) {
	seconds, _, err := p.timed(args...)
	return seconds, err
}

// match is our driver and a checkout of one set for each side.
type match struct {
	driver    ours
	our, peer scratch
}

func (b *bench) match(family, name, peer string) (m match, err error) {
	set, err := b.set(family, name)
	if err != nil {
		return m, err
	}
	if m.driver, err = b.ours(); err != nil {
		return m, err
	}
	if m.our, err = b.scratch("ours", set); err != nil {
		return m, err
	}
	m.peer, err = b.scratch(peer, set)
	return m, err
}

func (b *bench) speedTable(title, peer string) *table {
	t := &table{title: title, columns: []string{"Work", "NeuralMind in Go", peer, "Ratio"}}
	t.note("Whole processes with default settings: the median and range of %d interleaved runs, after one to warm the file cache.", b.Runs)
	t.note("Our build returns when words can be searched, and vectors follow in the background; the peer's includes its vectors.")
	return t
}

// againstPython sets up click for us and for the Python NeuralMind.
func (b *bench) againstPython() (m match, python program, version string, err error) {
	if m, err = b.match(suite.NeuralMind40, "click", "python"); err == nil {
		python, version, err = b.pythonNeuralMind()
	}
	return m, python, version, err
}

// builtAgainstPython also gives each side a fresh index, with all its vectors.
func (b *bench) builtAgainstPython() (m match, python program, version string, err error) {
	if m, python, version, err = b.againstPython(); err == nil {
		err = m.our.reset()
	}
	if err == nil {
		err = errors.Join(m.driver.buildWithVectors(m.our.root), awaitBackground(m.our.root))
	}
	if err == nil {
		_, err = m.peer.freshBuild(python)(0)
	}
	return m, python, version, err
}

// freshBuild times the Python NeuralMind's build from nothing.
func (s scratch) freshBuild(python program) trial {
	return func(int) (float64, error) {
		if err := s.reset(); err != nil {
			return 0, err
		}
		return wallTime(python, "build", s.root)
	}
}

func measureClick(b *bench) (*table, error) {
	m, python, version, err := b.againstPython()
	if err != nil {
		return nil, err
	}
	t := b.speedTable("Speed on click's src/click", "Python NeuralMind "+version)
	err = b.compare(t, "Until searchable", m.our.firstBuild(m.driver, wallTime), m.peer.freshBuild(python))
	if err != nil {
		return nil, err
	}
	if err := m.driver.buildWithVectors(m.our.root); err != nil {
		return nil, err
	}
	t.note("Queries run with every vector in place, and load the model each time.")
	if err := b.compare(t, "Cold query", m.our.coldQuery(m.driver.program), m.peer.coldQuery(python)); err != nil {
		return nil, err
	}
	return t, b.compareCurrent(t, m, python)
}

// bareParsing times listing the files and parsing them, and fails unless source files were parsed.
func (b *bench) bareParsing(m match) trial {
	shell := m.driver.program
	shell.path = "/bin/sh"
	return func(int) (float64, error) {
		return m.peer.timeAnswer(shell, "-c", `"$0" files "$1" | "$0" _parse`, filepath.Join(b.Bin, "nm-graph"), m.peer.root)
	}
}

func measureLaravel(b *bench) (*table, error) {
	m, err := b.match(suite.Semble, "laravel-framework", "semble")
	if err != nil {
		return nil, err
	}
	semble, err := b.semble()
	if err != nil {
		return nil, err
	}
	t := b.speedTable("Speed on laravel's src/Illuminate", "semble "+semble.version)
	t.note("semble has no build command, so its figure is a first search. %s", semble.modelNote)
	theirs := func(measure func(program, ...string) (float64, error)) trial {
		return func(round int) (float64, error) {
			if err := os.RemoveAll(semble.cache); err != nil {
				return 0, err
			}
			return measure(semble.program, "search", m.peer.question(round), m.peer.root)
		}
	}
	if err := b.compare(t, "Until searchable", m.our.firstBuild(m.driver, wallTime), theirs(m.peer.timeAnswer)); err != nil {
		return nil, err
	}
	t.note("Bare parsing is the tree-sitter library on all cores, over the same files, keeping nothing. In that row it stands in semble's column.")
	if err := b.compare(t, "Until searchable, against bare parsing", m.our.firstBuild(m.driver, wallTime), b.bareParsing(m)); err != nil {
		return nil, err
	}
	return t, compareMemory(t, m.our.firstBuild(m.driver, peakMemory), theirs(peakMemory))
}
