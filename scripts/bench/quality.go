package main

import (
	"fmt"
	"slices"
	"strings"

	"neuralmind/scripts/internal/suite"
)

// scorer gives the figures of one question, asked of the index in root.
type scorer func(driver ours, root string, question suite.Question) ([]float64, error)

// scored is a set with a row of figures for each question: those with vectors,
// then the same with words only.
type scored struct {
	suite.Set
	rows [][]float64
}

// score indexes each set of a family and asks its questions.
func (b *bench) score(family string, figures scorer) ([]scored, error) {
	driver, err := b.ours()
	if err != nil {
		return nil, err
	}
	var results []scored
	for _, set := range suite.Family(b.sets, family) {
		b.progress("%s-%s: indexing and asking %d questions", set.Family, set.Name, len(set.Questions))
		root, err := suite.Workspace{Folder: b.Work, Repos: b.Repos}.Root(set)
		if err != nil {
			return nil, err
		}
		rows, err := scoreSet(driver, root, set, figures)
		if err != nil {
			return nil, err
		}
		results = append(results, scored{set, rows})
	}
	if len(results) == 0 {
		return nil, fmt.Errorf("the questions have no %s set", family)
	}
	return results, nil
}

func scoreSet(driver ours, root string, set suite.Set, figures scorer) ([][]float64, error) {
	if err := driver.buildWithVectors(root); err != nil {
		return nil, err
	}
	rows := make([][]float64, len(set.Questions))
	for i, question := range set.Questions {
		for _, variant := range []ours{driver, driver.wordsOnly()} {
			values, err := figures(variant, root, question)
			if err != nil {
				return nil, err
			}
			rows[i] = append(rows[i], values...)
		}
	}
	return rows, nil
}

// means returns the mean of each column.
func means(rows [][]float64) []float64 {
	result := make([]float64, len(rows[0]))
	for _, row := range rows {
		for i, value := range row {
			result[i] += value / float64(len(rows))
		}
	}
	return result
}

// addMeans adds a row for each set, then the mean of those rows.
func (t *table) addMeans(results []scored, row func(scored) []float64) {
	var rows [][]float64
	for _, result := range results {
		rows = append(rows, row(result))
		t.addScores(result.Name, rows[len(rows)-1])
	}
	t.addScores("**Mean**", means(rows))
}

func measureNDCG(b *bench) (*table, error) {
	results, err := b.score(suite.Semble, func(driver ours, root string, question suite.Question) ([]float64, error) {
		hits, files, err := driver.ranking(root, question.Text)
		return []float64{question.FileNDCG(files), question.HitNDCG(hits)}, err
	})
	if err != nil {
		return nil, err
	}
	t := &table{
		title:   "NDCG@10 on semble's questions",
		columns: []string{"Repository", "Ten files", "Ten hits", "Ten files, words only", "Ten hits, words only", "semble, published"},
	}
	t.addMeans(results, func(result scored) []float64 { return append(means(result.rows), result.SembleNDCG) })
	t.note(`"Ten files" ranks distinct files and ignores spans.`)
	t.note(`"Ten hits" is how semble scores itself, and the figure to compare with its own: further hits in a file use up a rank, and spans must overlap.`)
	if b.Chart == "" {
		return t, nil
	}
	var pairs []pair
	for _, result := range results {
		pairs = append(pairs, pair{result.Name, means(result.rows)[1], result.SembleNDCG})
	}
	return t, writeChart(b.Chart, pairs)
}

func measureRank(b *bench) (*table, error) {
	results, err := b.score(suite.NeuralMind150, func(driver ours, root string, question suite.Question) ([]float64, error) {
		_, files, err := driver.ranking(root, question.Text)
		return []float64{question.HitAt(1, files), question.HitAt(5, files), question.ReciprocalRank(files)}, err
	})
	if err != nil {
		return nil, err
	}
	t := &table{
		title:   "Rank of the first gold file on neuralmind150",
		columns: []string{"Repository", "hit@1", "hit@5", "MRR", "hit@1, words only", "hit@5, words only", "MRR, words only"},
	}
	t.addMeans(results, func(result scored) []float64 { return means(result.rows) })
	t.note("Distinct files are ranked by their best hit. A gold file beyond the tenth is a miss.")
	return t, nil
}

func measureContext(b *bench) (*table, error) {
	if err := (suite.Workspace{Folder: b.Work, Repos: b.Repos}).AddOracles(b.sets); err != nil {
		return nil, err
	}
	results, err := b.score(suite.NeuralMind40, b.contextFigures)
	if err != nil {
		return nil, err
	}
	t := &table{
		title:   "Gold files and definitions in the context on neuralmind40",
		columns: []string{"Repository", "Found", "Source", "Tokens", "Found, words only", "Source, words only", "Tokens, words only"},
	}
	t.addCounts(results)
	t.note(`"Found" counts the questions with every gold file in the context of "query". %s Tokens are a mean over questions.`, sourceNote)
	return t, nil
}

// contextFigures is whether all gold files were found, whether all definitions were shown, and the context's tokens.
func (b *bench) contextFigures(driver ours, root string, question suite.Question) ([]float64, error) {
	result, err := driver.query(root, question.Text)
	if err != nil {
		return nil, err
	}
	files := slices.DeleteFunc(suite.Files(result.Hits), func(file string) bool { return !strings.Contains(result.Context, file) })
	shown, err := b.showsDefinitions(driver, root, question, result)
	return []float64{counted(question.Recall(files) == 1), counted(shown), float64(result.Tokens)}, err
}
