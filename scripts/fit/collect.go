package main

import (
	"io"
	"maps"
	"path/filepath"
	"slices"

	"neuralmind/schema/record"
	"neuralmind/scripts/internal/suite"
)

// chosenSignals are those whose weights are set by hand, and only enter the fit as an offset.
var chosenSignals = []string{"test", "example", "generated", "vendored", "document", "data", "wanted", "usage", "other_platform", "history_partner", "span_test"}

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

// collect returns the sets' questions, by whether they were asked with a vector.
func (f *fit) collect(sets []indexed, log io.Writer) (map[bool][]sample, error) {
	// With no fitted weights, "rank" gives each chosen signal its own points.
	unfitted := filepath.Join(f.Work, "unfitted.json")
	if err := writeJSON(unfitted, struct{}{}); err != nil {
		return nil, err
	}
	samples := map[bool][]sample{}
	for _, set := range sets {
		var texts []string
		for _, question := range set.Questions {
			texts = append(texts, question.Text)
		}
		err := f.searchAll(set, texts, log, func(i int, withVectors bool, found []byte) error {
			s := sample{Question: set.Questions[i], set: set.Set}
			found, err := f.run(found, "nm-learn", "boost", "--no-learn")
			if err != nil {
				return err
			}
			ranked, err := f.run(found, "nm-select", "rank", "--explain", "--weights", unfitted, "--top", "100000")
			for _, hit := range decodeAll[record.Hit](ranked, &err) {
				s.files = addFile(s.files, hit)
			}
			samples[withVectors] = append(samples[withVectors], s)
			return err
		})
		if err != nil {
			return nil, err
		}
	}
	return samples, nil
}

func addFile(files []candidate, hit record.Hit) []candidate {
	if slices.ContainsFunc(files, func(c candidate) bool { return c.path == hit.Path }) {
		return files
	}
	c := candidate{path: hit.Path, signals: record.Signals{}, offset: exactPoints * hit.Signals[record.SignalExact]}
	maps.Copy(c.signals, hit.Signals)
	for _, name := range chosenSignals {
		c.offset += hit.Points[name]
	}
	return append(files, c)
}
