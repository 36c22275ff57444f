package main

import (
	"fmt"
	"io"
	"maps"
	"math"
	"slices"

	"neuralmind/schema/record"
	"neuralmind/scripts/internal/suite"
)

const (
	gateSteps     = 20000
	gateShrinkage = 0.0003
	// keptShare is the part of the on-topic prompts that the threshold lets through.
	keptShare = 0.97
)

// gateModel is a logistic regression, as nm-select reads it.
type gateModel struct {
	Bias      float64 `json:"bias"`
	Weights   weights `json:"weights"`
	Threshold float64 `json:"threshold"`
}

// judged is a prompt with the evidence that its search gave.
type judged struct {
	suite.Prompt
	evidence record.Signals
}

// fitGate fits on one half of the prompts only. "make bench" reports on the other.
func (f *fit) fitGate(sets []suite.Set, out, log io.Writer) error {
	var models map[string]gateModel
	if err := readJSON(f.Gate, &models); err != nil {
		return err
	}
	tuning, _ := suite.Halves(sets)
	prompts := map[bool][]judged{}
	for _, asked := range tuning {
		var texts []string
		for _, prompt := range asked.Prompts {
			texts = append(texts, prompt.Text)
		}
		set, err := f.checkOut(asked.Set)
		if err != nil {
			return err
		}
		err = f.searchAll(set, texts, log, func(i int, withVectors bool, found []byte) error {
			output, err := f.run(found, "nm-select", "gate")
			searched, topic := decodeAll[record.Searched](output, &err), decodeAll[record.Topic](output, &err)
			if err == nil && !topic[0].Chat {
				prompts[withVectors] = append(prompts[withVectors], judged{asked.Prompts[i], searched[0].Evidence})
			}
			return err
		})
		if err != nil {
			return err
		}
	}
	for _, name := range slices.Sorted(maps.Keys(models)) {
		samples := prompts[name != "words"]
		models[name] = regress(samples, slices.Sorted(maps.Keys(models[name].Weights)))
		fmt.Fprintf(out, "\nThe gate by %s lets through, of what it was fitted on: %s\n", name, models[name].passing(samples))
	}
	return writeJSON(f.Gate, models)
}

func (m gateModel) likelihood(evidence record.Signals) float64 {
	sum := m.Bias
	for name, weight := range m.Weights {
		sum += weight * evidence[name]
	}
	return 1 / (1 + math.Exp(-sum))
}

func regress(samples []judged, names []string) gateModel {
	rows := make([][]float64, len(samples))
	for i, s := range samples {
		for _, name := range names {
			rows[i] = append(rows[i], s.evidence[name])
		}
		rows[i] = append(rows[i], 1)
	}
	w, velocity := make([]float64, len(names)+1), make([]float64, len(names)+1)
	for range gateSteps {
		gradient := make([]float64, len(w))
		for i, row := range rows {
			miss := 1 / (1 + math.Exp(-dot(w, row)))
			if samples[i].Kind == suite.OnTopic {
				miss--
			}
			for j, x := range row {
				gradient[j] += miss * x / float64(len(rows))
			}
		}
		for j := range w {
			if j < len(names) {
				gradient[j] += gateShrinkage * w[j]
			}
			velocity[j] = momentum*velocity[j] - stepSize*gradient[j]
			w[j] += velocity[j]
		}
	}
	m := gateModel{Bias: math.Round(w[len(names)]*100) / 100, Weights: named(names, w)}
	var onTopic []float64
	for _, s := range samples {
		if s.Kind == suite.OnTopic {
			onTopic = append(onTopic, m.likelihood(s.evidence))
		}
	}
	slices.Sort(onTopic)
	m.Threshold = math.Floor(onTopic[int((1-keptShare)*float64(len(onTopic)))]*100) / 100
	return m
}

func (m gateModel) passing(samples []judged) (report string) {
	for _, kind := range []suite.PromptKind{suite.OnTopic, suite.General, suite.Foreign} {
		passed, total := 0, 0
		for _, s := range samples {
			if s.Kind != kind {
				continue
			}
			if total++; m.likelihood(s.evidence) >= m.Threshold {
				passed++
			}
		}
		report += fmt.Sprintf("\n  %d of %d of %s", passed, total, kind)
	}
	return report
}
