package main

import (
	"fmt"
	"slices"

	"neuralmind/scripts/internal/suite"
)

func measureHistory(b *bench) (*table, error) {
	driver, err := b.ours()
	if err != nil {
		return nil, err
	}
	t := &table{
		title:   "MRR of a changed file, from a later commit's subject",
		columns: []string{"Repository", "With history", "Without", "With history, words only", "Without, words only"},
	}
	var rows [][]float64
	for _, set := range suite.Replayed(b.sets) {
		replay, err := suite.Workspace{Folder: b.Work, Repos: b.Repos}.Replay(set.Repository, suite.SubjectsFolder)
		if err != nil {
			return nil, err
		}
		questions := replay.Questions()
		b.progress("%s: replaying %d commits", set.Name, len(questions))
		row, err := replaySubjects(driver, replay.Root, questions)
		if err != nil {
			return nil, err
		}
		rows = append(rows, row)
		t.addScores(fmt.Sprintf("%s (%d)", set.Name, len(questions)), row)
	}
	if len(rows) == 0 {
		return nil, fmt.Errorf("the questions name none of the replayed repositories")
	}
	t.addScores("**Mean**", means(rows))
	t.note("Each whole repository is indexed as it stood %d commits earlier. In brackets: the later commits that changed one to six of its source files and have a subject of %d words or more.", suite.ReplayDepth, suite.MinSubjectWords)
	return t, nil
}

func replaySubjects(driver ours, root string, questions []suite.Question) ([]float64, error) {
	if err := driver.buildWithVectors(root); err != nil {
		return nil, err
	}
	forgetful := ours{driver.with("NEURALMIND_HISTORY=0")}
	rows := slices.Repeat([][]float64{nil}, len(questions))
	for i, question := range questions {
		for _, variant := range []ours{driver, forgetful, driver.wordsOnly(), forgetful.wordsOnly()} {
			_, files, err := variant.ranking(root, question.Text)
			if err != nil {
				return nil, err
			}
			rows[i] = append(rows[i], question.ReciprocalRank(files))
		}
	}
	return means(rows), nil
}
