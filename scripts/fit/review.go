package main

import (
	"fmt"
	"io"
	"maps"
	"math"
	"slices"

	"neuralmind/schema/record"
	"neuralmind/schema/stream"
	"neuralmind/scripts/internal/suite"
)

// riskModel is a logistic regression, as "nm-select risk" reads it.
type riskModel struct {
	Bias    float64 `json:"bias"`
	Weights weights `json:"weights"`
}

// offer is a file that was offered for a changed one. Over the commits that changed
// that one, it weighs total, of which it changed too in right.
type offer struct {
	signals      record.Signals
	right, total float64
}

// fitReview fits one model with history and one without.
func (f *fit) fitReview(sets []suite.Set, log io.Writer) error {
	var models map[string]riskModel
	if err := readJSON(f.Risk, &models); err != nil {
		return err
	}
	fitted, _ := suite.Reviewed(sets)
	offers := map[string][]offer{}
	for _, set := range fitted {
		fmt.Fprintf(log, "review: %s\n", set.Name)
		replay, err := f.workspace().Replay(set.Repository, suite.ReviewsFolder)
		if err != nil {
			return err
		}
		if _, err := f.run(nil, "neuralmind", "build", replay.Root, "--vectors", "off"); err != nil {
			return err
		}
		for name := range models {
			found, err := f.offers(replay, name == "history")
			if err != nil {
				return err
			}
			offers[name] = append(offers[name], found...)
		}
	}
	for name, model := range models {
		models[name] = fitRisk(offers[name], slices.Sorted(maps.Keys(model.Weights)))
	}
	return writeJSON(f.Risk, models)
}

// offers weighs every commit alike.
func (f *fit) offers(replay suite.Replay, withHistory bool) ([]offer, error) {
	var offers []offer
	tasks, files := replay.Joint()
	for _, given := range files {
		risks, err := f.risks(replay.Root, given, withHistory)
		if err != nil {
			return nil, err
		}
		for _, risk := range risks {
			o := offer{signals: risk.Signals}
			for _, task := range tasks {
				if weight := 1 / float64(len(task.Files)); slices.Contains(task.Files, given) {
					if o.total += weight; slices.Contains(task.Files, risk.Path) {
						o.right += weight
					}
				}
			}
			if suite.IsSource(risk.Path) {
				offers = append(offers, o)
			}
		}
	}
	return offers, nil
}

func (f *fit) risks(root, given string, withHistory bool) ([]record.Risk, error) {
	var stages [][]string
	if withHistory {
		stages = append(stages, []string{"nm-learn", "related"})
	}
	stages = append(stages, []string{"nm-index", "walk", "--changes"}, []string{"nm-select", "risk", "--top=1000", "--all", "--explain"})
	var records []byte
	for _, r := range []record.Record{record.Stream{Version: record.Version, Root: root}, record.Change{Path: given}, record.End{}} {
		records, _ = stream.Append(records, r) // these records always encode
	}
	var err error
	for i := 0; i < len(stages) && err == nil; i++ {
		records, err = f.run(records, stages[i][0], stages[i][1:]...)
	}
	risks := decodeAll[record.Risk](records, &err)
	return risks, err
}

// fitRisk takes Newton steps on one weight at a time. A signal is evidence for a file,
// and so may not weigh against it, unless it only says what kind of file that is.
func fitRisk(offers []offer, signals []string) riskModel {
	const rounds, ridge, maxStep = 300, 0.5, 0.5
	kinds := []string{"test", "other_language"}
	columns := make([][]float64, len(signals)+1) // the last is the bias
	for _, o := range offers {
		for j, name := range signals {
			columns[j] = append(columns[j], o.signals[name])
		}
		columns[len(signals)] = append(columns[len(signals)], 1)
	}
	w, points := make([]float64, len(columns)), make([]float64, len(offers))
	for range rounds {
		for j, column := range slices.Backward(columns) {
			slope, curve := 0.0, 1e-9
			if j < len(signals) {
				slope, curve = ridge*w[j], ridge
			}
			for i, x := range column {
				if x != 0 {
					p := 1 / (1 + math.Exp(-points[i]))
					slope, curve = slope+x*(p*offers[i].total-offers[i].right), curve+x*x*p*(1-p)*offers[i].total
				}
			}
			step := max(-maxStep, min(maxStep, -slope/curve))
			if j < len(signals) && !slices.Contains(kinds, signals[j]) {
				step = max(step, -w[j])
			}
			w[j] += step
			for i, x := range column {
				points[i] += step * x
			}
		}
	}
	return riskModel{Bias: math.Round(w[len(signals)]*100) / 100, Weights: named(signals, w)}
}
