// Package gate is "nm-select gate": it lets hits through only for a question about this project.
package gate

import (
	"context"
	_ "embed"
	"encoding/json"
	"maps"
	"math"
	"slices"

	"neuralmind/nm-select/internal/notes"
	"neuralmind/schema/cli"
	"neuralmind/schema/record"
	"neuralmind/schema/stream"
	"neuralmind/schema/words"
)

// Verb declares the command.
var Verb = cli.Verb{
	Name:    "gate",
	Summary: "Drop all hits if the question is not about this project",
	Details: `
Judges by the text of the query record and the evidence in the searched record,
and produces a topic record. Small talk and routine orders, such as "thanks" or
"commit and push", are never on topic. Off topic, only the notes that match the
question very closely pass.`,
	Example: `echo '{"type":"query","text":"thanks!"}' | nm-embed | nm-index search | nm-select gate`,
	New:     func() cli.Command { return new(command) },
}

type command struct {
	MinSimilarity float64 `long:"min-similarity" value-name:"COSINE" description:"Also require a chunk this similar, where there are vectors"`
}

// model is a logistic regression over the evidence.
type model struct {
	Bias    float64            `json:"bias"`
	Weights map[string]float64 `json:"weights"`
	// Threshold is the likelihood from which a question is on topic.
	Threshold float64 `json:"threshold"`
}

// fitted is written by "make fit".
//
//go:embed models.json
var fitted []byte

func (c *command) Run(_ context.Context, std cli.IO) error {
	pipe, err := stream.Open(std.In, std.Out)
	if err != nil {
		return err
	}
	var query record.Query
	topic := record.Topic{On: true} // with no evidence, nothing speaks against the hits
	err = pipe.Each(func(line stream.Line) (err error) {
		if line.Type != record.TypeHit && line.Type != record.TypeNote || topic.On {
			pipe.Pass(line)
		}
		switch line.Type {
		case record.TypeNote:
			return stream.Apply(line, func(n record.Note) error {
				if !topic.On && notes.StandsAlone(n, query.Text) {
					pipe.Pass(line)
				}
				return nil
			})
		case record.TypeQuery:
			query, err = stream.Decode[record.Query](line)
		case record.TypeSearched:
			return stream.Apply(line, func(searched record.Searched) (err error) {
				topic, err = c.judge(query.Text, searched.Evidence)
				pipe.Emit(topic)
				return err
			})
		}
		return err
	})
	if err != nil {
		return err
	}
	return pipe.Close()
}

// LogOdds says how strongly a search's evidence speaks for the question being about that project.
func LogOdds(evidence record.Signals) (float64, error) {
	m, err := modelFor(evidence)
	return m.logOdds(evidence), err
}

func modelFor(evidence record.Signals) (model, error) {
	var models struct{ Words, Vectors model }
	err := json.Unmarshal(fitted, &models)
	if _, hasVectors := evidence[record.SignalVectorBest]; hasVectors {
		return models.Vectors, err
	}
	return models.Words, err
}

func (m model) logOdds(evidence record.Signals) float64 {
	sum := m.Bias
	for _, name := range slices.Sorted(maps.Keys(m.Weights)) {
		sum += m.Weights[name] * evidence[name]
	}
	return sum
}

func (c *command) judge(text string, evidence record.Signals) (record.Topic, error) {
	if words.IsChat(text) {
		return record.Topic{Chat: true}, nil
	}
	m, err := modelFor(evidence)
	if err != nil {
		return record.Topic{}, err
	}
	similarity, hasVectors := evidence[record.SignalVectorBest]
	likelihood := math.Round(1000/(1+math.Exp(-m.logOdds(evidence)))) / 1000
	if evidence["traced"] > 0 { // A frame in the project settles it, whatever logs surround it.
		likelihood = 1
	}
	return record.Topic{On: likelihood >= m.Threshold && (!hasVectors || similarity >= c.MinSimilarity), Likelihood: likelihood}, nil
}
