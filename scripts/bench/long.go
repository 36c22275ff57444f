package main

import (
	"strings"

	"neuralmind/scripts/internal/suite"
)

// minAsked is the fewest words of a question that still makes sense inside a prompt. Shorter ones are names.
const minAsked = 4

func measureLong(b *bench) (*table, error) {
	driver, err := b.ours()
	if err != nil {
		return nil, err
	}
	var rows [][]float64
	for _, set := range suite.Family(b.sets, suite.Semble) {
		b.progress("%s: asking inside long prompts", set.Name)
		root, err := suite.Workspace{Folder: b.Work, Repos: b.Repos}.Root(set)
		if err != nil {
			return nil, err
		}
		set.Questions = sentencesOf(set.Questions)
		scores, err := scoreSet(driver, root, set, alonePadded)
		if err != nil {
			return nil, err
		}
		rows = append(rows, scores...)
	}
	t := &table{title: "MRR of a question inside a long prompt", columns: []string{"Questions", "Alone", "In a prompt", "Alone, words only", "In a prompt, words only"}}
	t.addScores("semble's", means(rows))
	t.note("%d questions of %d words or more, each also put inside one of three model-written prompts of about a hundred words.", len(rows), minAsked)
	return t, nil
}

func sentencesOf(questions []suite.Question) (kept []suite.Question) {
	for _, question := range questions {
		if len(strings.Fields(question.Text)) >= minAsked {
			kept = append(kept, question)
		}
	}
	return kept
}

func alonePadded(driver ours, root string, question suite.Question) (figures []float64, err error) {
	for _, text := range []string{question.Text, suite.Padded(question.Text)} {
		_, files, err := driver.ranking(root, text)
		if err != nil {
			return nil, err
		}
		figures = append(figures, question.ReciprocalRank(files))
	}
	return figures, nil
}
