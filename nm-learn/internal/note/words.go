package note

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"neuralmind/schema/words"
)

const (
	// BM25's parameters, for short texts.
	saturation, lengthBias = 0.9, 0.4
	// unseenNotes are added to the store's, so that among a few notes a word in two is not yet common.
	unseenNotes = 10
	// chatShare is what a word such as "run" or "way" counts for in coverage.
	chatShare = 0.4
	// maxAsked bounds the work for a long question.
	maxAsked = 64
)

// wordScores is how well each note, by number, matches the words of a question.
type wordScores struct {
	// own is BM25, and near is the same with each term taken from the turn nearby that gives most.
	own, near, coverage []float32
	// unit is the best own score, unless even that matched little.
	unit       float64
	meanLength float64
}

// asked is a term of a question.
type asked struct {
	term
	share float64
}

func askedTerms(question string) (terms []asked) {
	v := vocabulary{}
	for identifier := range words.Identifiers(question) {
		for _, t := range v.terms(identifier) {
			if len(terms) == maxAsked {
				return terms
			}
			if slices.ContainsFunc(terms, func(a asked) bool { return a.term == t }) {
				continue
			}
			if terms = append(terms, asked{t, 1}); words.IsChatWord(strings.ToLower(identifier)) {
				terms[len(terms)-1].share = chatShare
			}
		}
	}
	return terms
}

func (s Store) scoreWords(question string, all table, allowed []bool, talk dialogues) (wordScores, error) {
	w := wordScores{own: make([]float32, all.len()), near: make([]float32, all.len()), coverage: make([]float32, all.len())}
	notes, meanLength := all.lengths()
	nearest, postings := make([]float32, all.len()), make([]posting, 0, all.len())
	var rarities, shares float64
	for _, a := range askedTerms(question) {
		var err error
		if postings, err = s.postings(a.term, postings[:0]); err != nil {
			return w, err
		}
		holders := float64(max(1, len(postings)))
		rarity := math.Log(1 + (notes+unseenNotes-holders+0.5)/(holders+0.5))
		rarities, shares = rarities+rarity, shares+rarity*a.share
		for _, p := range postings {
			if number, count := int(p.number), float64(p.count); allowed[number] {
				score := float32(rarity * count * (saturation + 1) / (count + saturation*(1-lengthBias+lengthBias*all.of(number).length()/meanLength)))
				w.own[number] += score
				w.coverage[number] += float32(rarity * a.share)
				talk.share(nearest, number, score, all.of(number).has(asking))
			}
		}
		for number, score := range nearest {
			if score > 0 && allowed[number] {
				w.near[number] += score
			}
		}
		clear(nearest)
	}
	for number := range w.coverage {
		w.coverage[number] /= float32(cmp.Or(shares, 1))
	}
	w.unit, w.meanLength = cmp.Or(max(float64(slices.Max(w.own)), rarities/2), 1), meanLength
	return w, nil
}

// best returns the numbers with the highest scores above zero, the newer among equals.
func best(scores []float32, limit int) (numbers []int) {
	var bar float32
	trim := func() {
		slices.SortFunc(numbers, func(a, b int) int { return cmp.Or(cmp.Compare(scores[b], scores[a]), b-a) })
		if len(numbers) > limit {
			numbers, bar = numbers[:limit], scores[numbers[limit-1]]
		}
	}
	for number, score := range slices.Backward(scores) {
		if score > bar {
			if numbers = append(numbers, number); len(numbers) == 2*limit {
				trim()
			}
		}
	}
	trim()
	return numbers
}
