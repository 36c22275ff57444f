package main

import (
	"fmt"
	"io"
	"maps"
	"math"
	"slices"

	"neuralmind/scripts/internal/suite"
)

const (
	// taskProfile holds the weights of the signals that only a task has. They add to any other profile.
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
			file.signals[searchSignal], s.files[i].offset = min(profiles["chunks"].points(file), exactPoints)/searchScale, 0
		}
	}
	signals := append(slices.Sorted(maps.Keys(profiles[taskProfile])), searchSignal)
	f.report(out, taskProfile, samples, signals)
	fitted := fitWeights(samples, signals)
	for name := range profiles[taskProfile] {
		profiles[taskProfile][name] = math.Round(100*fitted[name]*searchScale/fitted[searchSignal]) / 100
	}
	return nil
}

func (f *fit) report(out io.Writer, profile string, samples []sample, signals []string) {
	fmt.Fprintf(out, "| %s | %s |\n", profile, leaveOneOut(samples, signals))
	for i := 0; f.Ablate && i < len(signals); i++ {
		fmt.Fprintf(out, "| %s without %s | %s |\n", profile, signals[i], leaveOneOut(samples, slices.Delete(slices.Clone(signals), i, i+1)))
	}
}
