package history

import (
	"math"
	"slices"
)

const (
	// wordsHalfLife is long, because what a file is about changes more slowly than how busy it is.
	wordsHalfLife = 2000
	// saturation is BM25's k1.
	saturation = 1.2
	maxTerms   = 64
	// alike is the share of a text that a commit's subject must have to be counted as being about it.
	alike = 0.3
)

// Match is what the subjects of a file's commits have in common with a text. Each measure is between 0 and 1.
type Match struct {
	// Commit is the share of the text that the closest subject has, rare words counting more.
	Commit float64
	// Words is BM25 over all the subjects together.
	Words float64
	// Share is how much of the use of the text's words led to this file, beside the file that most did.
	Share float64
	// Alike counts the commits that are about the text.
	Alike int
}

// Match compares a text with the commits of every file. The result is in the order of [History.Paths].
func (h *History) Match(text string) []Match {
	asked := Terms{}.Of(text)
	asked = asked[:min(len(asked), maxTerms)]
	using := make([][]int, len(asked))
	for position, commit := range h.Commits {
		for _, term := range commit.Subject {
			if i := slices.Index(asked, term); i >= 0 {
				using[i] = append(using[i], position)
			}
		}
	}
	matches, shares := make([]Match, len(h.Paths)), make([]float64, len(h.Commits))
	for i, rarity := range h.rarities(using) {
		for _, position := range using[i] {
			shares[position] += rarity
		}
		uses, total := h.credit(using[i])
		for file, n := range uses {
			matches[file].Words += rarity * n / (n + saturation)
			matches[file].Share += n / (total + 1)
		}
	}
	h.addClosest(matches, shares)
	most := math.SmallestNonzeroFloat64
	for _, m := range matches {
		most = max(most, m.Share)
	}
	for file := range matches {
		matches[file].Share /= most
	}
	return matches
}

// rarities returns each term's inverse frequency, as a share of their sum.
func (h *History) rarities(using [][]int) []float64 {
	rarities, sum := make([]float64, len(using)), 0.0
	for i, positions := range using {
		rarities[i] = math.Log(float64(len(h.Commits)+1) / (float64(len(positions)) + 0.5))
		sum += rarities[i]
	}
	for i := range rarities {
		rarities[i] /= sum
	}
	return rarities
}

// credit shares some commits out among their files. Old and large ones count less.
func (h *History) credit(positions []int) (uses map[uint32]float64, total float64) {
	uses = map[uint32]float64{}
	for _, position := range positions {
		commit := h.Commits[position]
		weight := fading(position, wordsHalfLife) / math.Sqrt(float64(commit.Size))
		for _, file := range commit.Files {
			uses[file] += weight
			total += weight
		}
	}
	return uses, total
}

func (h *History) addClosest(matches []Match, shares []float64) {
	for position, share := range shares {
		if share == 0 {
			continue
		}
		commit := h.Commits[position]
		closeness := share * fading(position, wordsHalfLife) / math.Sqrt(math.Sqrt(float64(commit.Size)))
		for _, file := range commit.Files {
			if matches[file].Commit = max(matches[file].Commit, closeness); share >= alike {
				matches[file].Alike++
			}
		}
	}
}
