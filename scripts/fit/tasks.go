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
	// taskProfile holds what a task adds to the weights of any other profile.
	taskProfile = "task"
	// searchSignal is all of a file's other points, as one signal. Tasks trust them less than questions do.
	searchSignal = "search"
	// searchScale brings those points near the range of a signal.
	searchScale = 5
)

// fitTasks fits the task profile on replayed commit subjects, beside the weights for questions.
func (f *fit) fitTasks(sets []suite.Set, profiles map[string]weights, out, log io.Writer) error {
	var replays []indexed
	for _, set := range suite.Replayed(sets) {
		replay, err := f.workspace().Replay(set.Repository, suite.SubjectsFolder)
		if err != nil {
			return err
		}
		set.Family, set.Questions = "commits", replay.Questions()
		replays = append(replays, indexed{set, replay.Root})
	}
	collected, err := f.collect(replays, log)
	if err != nil || len(replays) == 0 {
		return err
	}
	samples := collected[true]
	for _, s := range samples {
		for i, file := range s.files {
			s.files[i] = asTask(file, profiles)
		}
	}
	signals := append(slices.Sorted(maps.Keys(profiles[taskProfile])), searchSignal)
	changes := learner{shrinkage: 0.003, least: math.Inf(-1)}
	f.report(out, taskProfile, changes, samples, signals)
	fitted := changes.fit(samples, signals)
	for name := range profiles[taskProfile] {
		profiles[taskProfile][name] = math.Round(100*fitted[name]*searchScale/fitted[searchSignal]) / 100
	}
	return nil
}

// asTask returns a file with its points for a question as one signal, and the others as far as they count for a task.
func asTask(file candidate, profiles map[string]weights) candidate {
	signals := record.Signals{searchSignal: min(profiles["chunks"].points(file), exactPoints) / searchScale}
	for name := range profiles[taskProfile] {
		signals[name] = file.signals[name] * file.signals[record.SignalTask]
	}
	return candidate{path: file.path, signals: signals}
}

func (f *fit) report(out io.Writer, profile string, l learner, samples []sample, signals []string) {
	fmt.Fprintf(out, "| %s | %s |\n", profile, l.leaveOneOut(samples, signals))
	for i := 0; f.Ablate && i < len(signals); i++ {
		fmt.Fprintf(out, "| %s without %s | %s |\n", profile, signals[i], l.leaveOneOut(samples, slices.Delete(slices.Clone(signals), i, i+1)))
	}
}
