package main

import (
	"fmt"
	"io"
	"maps"
	"slices"

	"neuralmind/schema/record"
	"neuralmind/scripts/internal/suite"
)

// chosenSpanSignals have weights that are set by hand, and only enter the fit as an offset.
var chosenSpanSignals = []string{"span_phrase", record.SignalNamed, "span_declaration", "span_test", "span_quoted", "span_traced"}

// fitSpans fits the weights that choose among a file's symbols, on our own model-labelled questions.
func (f *fit) fitSpans(out, log io.Writer) error {
	var profiles map[string]weights
	if err := readJSON(f.Spans, &profiles); err != nil {
		return err
	}
	samples, err := f.collectSpans(log)
	if err != nil {
		return err
	}
	fmt.Fprint(out, "\nThe answer's rank among the symbols of its file, with weights fitted on the other repositories.\n\n| Profile | First | MRR |\n|---|---|---|\n")
	for _, profile := range []string{"words", "vectors"} {
		signals, asked := slices.Sorted(maps.Keys(profiles[profile])), samples[profile == "vectors"]
		fmt.Fprintf(out, "| %s | %s |\n", profile, judgeSpans(asked, signals))
		for i := 0; f.Ablate && i < len(signals); i++ {
			fmt.Fprintf(out, "| %s without %s | %s |\n", profile, signals[i], judgeSpans(asked, slices.Delete(slices.Clone(signals), i, i+1)))
		}
		profiles[profile] = spanLearner.fit(asked, signals)
	}
	return writeJSON(f.Spans, profiles)
}

// collectSpans returns the questions, by whether they were asked with a vector.
func (f *fit) collectSpans(log io.Writer) (map[bool][]sample, error) {
	sets, err := suite.Load(suite.SymbolsFolder)
	if err != nil {
		return nil, err
	}
	samples := map[bool][]sample{}
	for _, set := range sets {
		folder, err := f.checkOut(set)
		if err != nil {
			return nil, err
		}
		var texts []string
		for _, question := range set.Questions {
			texts = append(texts, question.Text)
		}
		err = f.searchAll(folder, texts, log, func(i int, withVectors bool, found []byte) error {
			ranked, err := f.run(found, "nm-select", "rank", "--explain", "--top", "100000")
			samples[withVectors] = append(samples[withVectors], spanSample(set, set.Questions[i], decodeAll[record.Hit](ranked, &err)))
			return err
		})
		if err != nil {
			return nil, err
		}
	}
	return samples, nil
}

// spanSample offers the gold file's symbols as if they were files, named by their ids.
func spanSample(set suite.Set, question suite.Question, hits []record.Hit) sample {
	s := sample{set: set}
	for _, hit := range hits {
		if hit.Path != question.Gold[0].Path {
			continue
		}
		c := candidate{path: hit.ID, signals: hit.Signals}
		for _, name := range chosenSpanSignals {
			c.offset += hit.Points[name]
		}
		if s.files = append(s.files, c); question.IsAnswer(hit.Path, hit.Label) && hit.Signals["span_declaration"] == 0 {
			s.Gold = append(s.Gold, suite.Target{Path: hit.ID})
		}
	}
	return s
}

// judgeSpans leaves each repository out in turn. An answer that search did not offer is a miss.
func judgeSpans(samples []sample, signals []string) string {
	var first, reciprocal []float64
	fits := map[string]weights{}
	for _, s := range samples {
		if fits[s.set.Name] == nil {
			fits[s.set.Name] = spanLearner.fit(slices.DeleteFunc(slices.Clone(samples), func(o sample) bool { return o.set.Name == s.set.Name }), signals)
		}
		ids := fits[s.set.Name].rank(s)
		first, reciprocal = append(first, s.HitAt(1, ids)), append(reciprocal, s.ReciprocalRank(ids))
	}
	return fmt.Sprintf("%.3f | %.3f", suite.Mean(first), suite.Mean(reciprocal))
}

// spanLearner pulls the weights of symbols' signals toward 1.
var spanLearner = learner{prior: 1, shrinkage: 0.01}
