package main

import (
	"cmp"
	"fmt"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"neuralmind/scripts/internal/suite"
)

const (
	// askedTogether is how many repositories each question is asked of.
	askedTogether = 5
	// mergedHits is enough hits for ten distinct files, as a rule.
	mergedHits = 20
)

// placedHit is a hit whose path is absolute.
type placedHit struct {
	suite.Hit
	Score float64 `json:"score"`
}

func measureProjects(b *bench) (*table, error) {
	driver, err := b.ours()
	if err != nil {
		return nil, err
	}
	sets := suite.Family(b.sets, suite.Semble)
	if len(sets) < 2 {
		return nil, fmt.Errorf("the questions need at least two %s sets", suite.Semble)
	}
	roots := make([]string, len(sets))
	for i, set := range sets {
		if roots[i], err = (suite.Workspace{Folder: b.Work, Repos: b.Repos}).Root(set); err != nil {
			return nil, err
		}
		if err := driver.buildWithVectors(roots[i]); err != nil {
			return nil, err
		}
	}
	together := min(askedTogether, len(sets))
	results := make([]scored, len(sets))
	for i, set := range sets {
		b.progress("%s: asking %d questions of %d repositories", set.Name, len(set.Questions), together)
		results[i].Set = set
		for _, question := range set.Questions {
			row, err := driver.scoreAcross(slices.Concat(roots[i:], roots[:i])[:together], question)
			if err != nil {
				return nil, err
			}
			results[i].rows = append(results[i].rows, row)
		}
	}
	t := &table{title: "Several projects at once", columns: []string{
		"Repository", "NDCG@10, alone", "Merged", "Merged by score", "First hit in the right project", "The same, by score",
	}}
	t.addMeans(results, func(s scored) []float64 { return means(s.rows) })
	t.note("Each question is asked of its own repository and the next %d, and only its own repository's files count as answers.", together-1)
	t.note(`"By score" sorts the hits of separate searches by their own scores. NDCG is over the distinct files of %d hits.`, mergedHits)
	return t, nil
}

// scoreAcross asks a question of several projects, of which the first holds the answer.
func (o ours) scoreAcross(roots []string, question suite.Question) ([]float64, error) {
	var alone, naive []placedHit
	right, sorted := roots[0], slices.Sorted(slices.Values(roots)) // ties must not favour the right one
	for _, root := range sorted {
		hits, err := o.placed(root, root, question.Text)
		if err != nil {
			return nil, err
		}
		if naive = append(naive, hits...); root == right {
			alone = hits
		}
	}
	slices.SortStableFunc(naive, func(a, b placedHit) int { return cmp.Compare(b.Score, a.Score) })
	naive = naive[:min(len(naive), mergedHits)]
	merged, err := o.placed(o.home, "--projects="+strings.Join(sorted, ","), question.Text)
	ndcg := func(hits []placedHit) float64 {
		var within []suite.Hit
		for _, hit := range hits {
			within = append(within, suite.Hit{Path: strings.TrimPrefix(hit.Path, right+"/")})
		}
		files := suite.Files(within)
		for i, file := range files {
			if filepath.IsAbs(file) { // another project's file takes a place, and is no answer whatever its name
				files[i] = strconv.Itoa(i)
			}
		}
		return question.FileNDCG(files[:min(len(files), suite.Depth)])
	}
	leads := func(hits []placedHit) float64 {
		if len(hits) > 0 && strings.HasPrefix(hits[0].Path, right+"/") {
			return 1
		}
		return 0
	}
	return []float64{ndcg(alone), ndcg(merged), ndcg(naive), leads(merged), leads(naive)}, err
}

// placed searches where the argument says, for hits whose paths are absolute or from a folder.
func (o ours) placed(from, where, text string) (hits []placedHit, err error) {
	err = o.decode(&hits, "search", "--json", "--no-learn", "--n", strconv.Itoa(mergedHits), where, "--", text)
	for i, hit := range hits {
		if !filepath.IsAbs(hit.Path) {
			hits[i].Path = filepath.Join(from, hit.Path)
		}
	}
	return hits, err
}
