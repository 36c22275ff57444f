// Command fit learns the ranking weights and the topic gate from sets of
// questions, and reports how the weights do on repositories they were not fitted on.
//
// It fits the signals that each file already names. To try a new signal,
// add it there with any weight.
package main

import (
	"context"
	"fmt"
	"io"
	"maps"
	"slices"

	"neuralmind/schema/cli"
	"neuralmind/scripts/internal/suite"
)

type fit struct {
	Questions string `long:"questions" value-name:"FOLDER" required:"yes" description:"The folder with repos.tsv"`
	Repos     string `long:"repos" value-name:"FOLDER" description:"Checkouts or mirrors to use instead of GitHub"`
	Work      string `long:"work" value-name:"FOLDER" default:".cache/bench" description:"Where repositories are checked out and indexed"`
	Bin       string `long:"bin" value-name:"FOLDER" default:"bin" description:"Where the tools are"`
	Weights   string `long:"weights" value-name:"FILE" default:"nm-select/internal/rank/weights.json" description:"The file to update"`
	Spans     string `long:"spans" value-name:"FILE" default:"nm-select/internal/rank/spans.json" description:"The file of the weights of symbols"`
	Gate      string `long:"gate" value-name:"FILE" default:"nm-select/internal/gate/models.json" description:"The file of the topic gate"`
	Risk      string `long:"risk" value-name:"FILE" default:"nm-select/internal/risk/models.json" description:"The file of the weights of review"`
	Only      string `long:"only" choices:"ranking spans gate review" description:"Fit only this"`
	Ablate    bool   `long:"ablate" description:"Also report the score without each signal"`
}

// weights maps a signal to its weight.
type weights map[string]float64

func main() {
	cli.Tool{Name: "fit", Verbs: []cli.Verb{{
		Summary: "Fit the ranking weights",
		Example: "make fit QUESTIONS=questions",
		New:     func() cli.Command { return new(fit) },
	}}}.Main()
}

func (f *fit) Run(_ context.Context, std cli.IO) error {
	sets, err := suite.Load(f.Questions)
	if err == nil && f.wants("ranking") {
		err = f.fitRanking(sets, std.Out, std.Err)
	}
	if err == nil && f.wants("spans") {
		err = f.fitSpans(std.Out, std.Err)
	}
	if err == nil && f.wants("gate") {
		err = f.fitGate(sets, std.Out, std.Err)
	}
	if err == nil && f.wants("review") {
		err = f.fitReview(sets, std.Err)
	}
	return err
}

func (f *fit) wants(part string) bool { return f.Only == "" || f.Only == part }

func (f *fit) fitRanking(sets []suite.Set, out, log io.Writer) error {
	var profiles map[string]weights
	if err := readJSON(f.Weights, &profiles); err != nil {
		return err
	}
	var asked []indexed
	for _, set := range append(suite.Family(sets, suite.Semble), suite.Family(sets, suite.NeuralMind150)...) {
		folder, err := f.checkOut(set)
		if err != nil {
			return err
		}
		asked = append(asked, folder)
	}
	samples, err := f.collect(asked, log)
	if err != nil {
		return err
	}
	fmt.Fprint(out, "Each repository is scored with weights fitted on the others.\n\n| Profile | NDCG@10 | MRR |\n|---|---|---|\n")
	for _, profile := range []string{"words", "cards", "chunks"} {
		signals, asked := slices.Sorted(maps.Keys(profiles[profile])), samples[profile != "words"]
		f.report(out, profile, evidence, asked, signals)
		profiles[profile] = evidence.fit(asked, signals)
	}
	if err := f.fitTasks(sets, profiles, out, log); err != nil {
		return err
	}
	return writeJSON(f.Weights, profiles)
}
