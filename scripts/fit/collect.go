package main

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"os/exec"
	"path/filepath"
	"slices"

	"neuralmind/schema/record"
	"neuralmind/schema/stream"
	"neuralmind/scripts/internal/suite"
)

// chosenSignals are those whose weights are set by hand, and only enter the fit as an offset.
var chosenSignals = []string{"test", "example", "generated", "vendored", "document", "data", "wanted", "span_test"}

// exactPoints stands in for the rule that an exact name comes first.
const exactPoints = 20

// sample is a question with the files that search offered.
type sample struct {
	suite.Question
	set   suite.Set
	files []candidate
}

type candidate struct {
	path    string
	signals record.Signals
	offset  float64
}

type samples struct{ withVectors, wordsOnly []sample }

func (f *fit) collect(sets []suite.Set, log io.Writer) (samples, error) {
	var all samples
	for _, set := range sets {
		fmt.Fprintf(log, "%s-%s\n", set.Family, set.Name)
		root, err := suite.Workspace{Folder: f.Work, Repos: f.Repos}.Root(set)
		if err != nil {
			return all, err
		}
		if _, err := f.run(nil, "neuralmind", "build", root, "--vectors", "wait"); err != nil {
			return all, err
		}
		if err := f.ask(set, root, &all); err != nil {
			return all, err
		}
	}
	return all, nil
}

func (f *fit) ask(set suite.Set, root string, into *samples) error {
	var plain []byte
	for _, question := range set.Questions {
		plain, _ = stream.Append(plain, record.Query{Text: question.Text}) // text always encodes
	}
	embedded, err := f.run(plain, "nm-embed")
	if err != nil {
		return err
	}
	for list, queries := range map[*[]sample][]byte{&into.wordsOnly: plain, &into.withVectors: embedded} {
		lines := slices.Collect(bytes.Lines(queries))
		if len(lines) != len(set.Questions) {
			return fmt.Errorf("the embedder said: %s", lines[len(lines)-1])
		}
		for i, query := range lines {
			files, err := f.candidates(root, query)
			if err != nil {
				return err
			}
			*list = append(*list, sample{set.Questions[i], set, files})
		}
	}
	return nil
}

func (f *fit) candidates(root string, query []byte) ([]candidate, error) {
	input, _ := stream.Append(nil, record.Stream{Version: record.Version, Root: root})
	input, _ = stream.Append(append(input, query...), record.End{})
	output, err := f.run(input, "nm-index", "search")
	if err == nil {
		output, err = f.run(output, "nm-select", "rank", "--explain", "--top", "100000")
	}
	var files []candidate
	for reader := stream.NewReader(bytes.NewReader(output)); err == nil; {
		var line stream.Line
		if line, err = reader.Next(); err == nil && line.Type == record.TypeHit {
			err = stream.Apply(line, func(hit record.Hit) error { files = addFile(files, hit); return nil })
		}
	}
	if errors.Is(err, io.EOF) {
		return files, nil
	}
	return nil, err
}

func addFile(files []candidate, hit record.Hit) []candidate {
	if slices.ContainsFunc(files, func(c candidate) bool { return c.path == hit.Path }) {
		return files
	}
	c := candidate{path: hit.Path, signals: hit.Signals, offset: exactPoints * hit.Signals[record.SignalExact]}
	for _, name := range chosenSignals {
		c.offset += hit.Points[name]
	}
	return append(files, c)
}

func (f *fit) run(input []byte, tool string, args ...string) ([]byte, error) {
	var stderr bytes.Buffer
	cmd := exec.Command(filepath.Join(f.Bin, tool), args...)
	cmd.Stdin, cmd.Stderr = bytes.NewReader(input), &stderr
	output, err := cmd.Output()
	if err != nil {
		return nil, fmt.Errorf("%s: %w: %s", tool, err, stderr.Bytes())
	}
	return output, nil
}
