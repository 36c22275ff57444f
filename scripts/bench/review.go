package main

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"neuralmind/scripts/internal/suite"
)

func measureReview(b *bench) (*table, error) {
	driver, err := b.program("ours", filepath.Join(b.Bin, "neuralmind"), "NEURALMIND_VECTORS=off")
	if err != nil {
		return nil, err
	}
	t := &table{
		title:   "Commits in which `review`, given one changed file, names another among its first five",
		columns: []string{"Repository", "`review`", "History off", "Most-changed files"},
	}
	fitted, heldOut := suite.Reviewed(b.sets)
	err = errors.Join(b.addReviews(t, driver, fitted, "**Mean, fitted on**"), b.addReviews(t, driver, heldOut, "**Mean, held out**"))
	if err == nil && len(t.rows) == 0 {
		err = errors.New("the questions name none of the reviewed repositories")
	}
	t.note("Each repository is built as it stood %d commits earlier. In brackets: the later commits that changed two to six of its source files.", suite.ReplayDepth)
	t.note("Each of those files in turn is given to `review --file`, by name alone, and counts for an equal part of its commit. Documents that `review` lists take a place and never count.")
	return t, err
}

func (b *bench) addReviews(t *table, driver program, sets []suite.Set, summary string) error {
	var rows [][]float64
	for _, set := range sets {
		replay, err := suite.Workspace{Folder: b.Work, Repos: b.Repos}.Replay(set.Repository, suite.ReviewsFolder)
		if err != nil {
			return err
		}
		tasks, files := replay.Joint()
		b.progress("%s: reviewing %d commits", set.Name, len(tasks))
		_, buildErr := driver.output("build", replay.Root)
		var without map[string][]string
		var withoutErr error
		var group sync.WaitGroup
		group.Go(func() { without, withoutErr = reviewEach(driver.with("NEURALMIND_HISTORY=0"), replay.Root, files) })
		with, withErr := reviewEach(driver, replay.Root, files)
		group.Wait()
		baseline, baselineErr := mostChanged(replay.Root, files)
		if err := cmp.Or(buildErr, withErr, withoutErr, baselineErr); err != nil {
			return err
		}
		row := []float64{suite.Foreseen(tasks, with), suite.Foreseen(tasks, without), suite.Foreseen(tasks, baseline)}
		rows = append(rows, row)
		t.addScores(fmt.Sprintf("%s (%d)", set.Name, len(tasks)), row)
	}
	if len(rows) > 0 {
		t.addScores(summary, means(rows))
	}
	return nil
}

// reviewEach returns what "review" lists for each file.
func reviewEach(driver program, root string, files []string) (map[string][]string, error) {
	listed := map[string][]string{}
	for _, file := range files {
		var result struct {
			AtRisk []struct{ File string } `json:"at_risk"`
		}
		if err := driver.decode(&result, "review", root, "--json", "--file="+file); err != nil {
			return nil, err
		}
		for _, risk := range result.AtRisk {
			listed[file] = append(listed[file], risk.File)
		}
	}
	return listed, nil
}

// mostChanged lists, for each file, the other source files that have the most commits.
func mostChanged(root string, files []string) (map[string][]string, error) {
	log, err := suite.Git(root, "log", "-z", "--no-merges", "--no-renames", "--name-only", "--format=")
	commits := map[string]int{}
	for file := range strings.SplitSeq(log, "\x00") {
		commits[file]++
	}
	maps.DeleteFunc(commits, func(file string, _ int) bool {
		_, absent := os.Stat(filepath.Join(root, file))
		return absent != nil || !suite.IsSource(file)
	})
	busiest := slices.SortedFunc(maps.Keys(commits), func(a, b string) int { return cmp.Or(commits[b]-commits[a], cmp.Compare(a, b)) })
	listed := map[string][]string{}
	for _, given := range files {
		listed[given] = slices.DeleteFunc(slices.Clone(busiest), func(file string) bool { return file == given })
	}
	return listed, err
}
