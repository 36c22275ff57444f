package main

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"

	"neuralmind/schema/project"
	"neuralmind/schema/record"
	"neuralmind/scripts/internal/suite"
)

// vectorShares are the percentages of texts that have a vector.
var vectorShares = []int{0, 10, 30, 100}

func measurePartial(b *bench) (*table, error) {
	driver, err := b.ours()
	if err != nil {
		return nil, err
	}
	t := &table{title: "NDCG@10 while vectors are partial", columns: []string{"Repository"}}
	for _, share := range vectorShares {
		t.columns = append(t.columns, fmt.Sprint(share, "%"))
	}
	var results []scored
	for _, set := range suite.Family(b.sets, suite.Semble) {
		row, err := b.scorePartial(driver, set)
		if err != nil {
			return nil, fmt.Errorf("%s: %w", set.Name, err)
		}
		b.progress("%s: %.3f", set.Name, row)
		results = append(results, scored{set, [][]float64{row}})
	}
	if len(results) == 0 {
		return nil, fmt.Errorf("the questions have no %s set", suite.Semble)
	}
	t.addMeans(results, func(result scored) []float64 { return result.rows[0] })
	t.note(`"Ten files" on semble's questions, with vectors for that share of cards and chunks, taken in the order in which a build computes them.`)
	return t, nil
}

// scorePartial gives a clone more and more of the vectors that the set's own checkout has, which is only read.
func (b *bench) scorePartial(driver ours, set suite.Set) (row []float64, err error) {
	lender, err := suite.Workspace{Folder: b.Work, Repos: b.Repos}.Root(set)
	if err != nil {
		return nil, err
	}
	root, err := suite.Workspace{Folder: filepath.Join(b.Work, "partial"), Repos: b.Work}.Root(set)
	if err == nil {
		err = forgetIndex(root)
	}
	if err == nil {
		_, err = driver.wordsOnly().output("build", root)
	}
	if err := errors.Join(err, awaitBackground(root)); err != nil {
		return nil, err
	}
	for _, share := range vectorShares {
		asker := driver.wordsOnly()
		if share > 0 {
			if asker, err = driver.borrowVectors(root, lender, share); err != nil {
				return nil, err
			}
		}
		var scores [][]float64
		for _, question := range set.Questions {
			_, files, err := asker.ranking(root, question.Text)
			if err != nil {
				return nil, err
			}
			scores = append(scores, []float64{question.FileNDCG(files)})
		}
		row = append(row, means(scores)...)
	}
	return row, nil
}

// borrowVectors brings root up to a share of its vectors, and returns a driver that computes no more.
func (o ours) borrowVectors(root, lender string, share int) (ours, error) {
	before, err := o.indexStats(root)
	if err != nil {
		return o, err
	}
	budget := max(1, before.Vectors.Total*share/100)
	_, err = o.shell(`"$0" dump --unembedded --budget="$1" --vectors-from="$2" "$3" | "$0" write`, "nm-index", fmt.Sprint(budget), lender, root)
	if err != nil {
		return o, err
	}
	after, err := o.indexStats(root)
	if err == nil && after.Vectors.Embedded < budget {
		err = fmt.Errorf("%s has only %d of the %d vectors needed; run the ndcg section first", lender, after.Vectors.Embedded, budget)
	}
	return o.withBudget(budget), err
}

func (o ours) withBudget(texts int) ours {
	return ours{o.with(fmt.Sprint("NEURALMIND_VECTOR_BUDGET=", texts))}
}

// shell runs a script whose $0 is one of our tools.
func (o ours) shell(script, tool string, args ...string) ([]byte, error) {
	sh := o.program
	sh.path = "/bin/sh"
	return sh.output(append([]string{"-c", script, filepath.Join(filepath.Dir(o.path), tool)}, args...)...)
}

func (o ours) indexStats(root string) (record.Stats, error) {
	described, err := o.shell(`"$0" dump --stats "$1"`, "nm-index", root)
	if err != nil {
		return record.Stats{}, err
	}
	return statsIn(described)
}

// forgetIndex deletes all that was built or learned for root.
func forgetIndex(root string) error {
	p, err := project.Find(root)
	if err != nil {
		return err
	}
	return errors.Join(os.RemoveAll(p.StateDir()), os.RemoveAll(p.SharedDir()))
}
