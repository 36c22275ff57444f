package search

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"neuralmind/nm-index/internal/segment"
	"neuralmind/schema/record"
)

const (
	// minCosine is the similarity at which a file with none of the question's words is still offered.
	minCosine = 0.3
	// cosineSpread stretches the narrow range in which similarities fall.
	cosineSpread = 4
	// manyLines is where a size reaches 1.
	manyLines = 5000
)

// candidate is a file that is worth ranking.
type candidate struct {
	*fileScores
	path    string
	promise float32
	signals record.Signals
}

// candidates picks the most promising files, and every one that defines the
// exact name. A quarter of the places are kept for tests, documents and the like,
// so that these can neither crowd out the code nor be lost behind it.
func (s *scores) candidates(limit int) []candidate {
	var all []candidate
	ofAll, ofCode := leaders{places: limit}, leaders{places: limit * 3 / 4}
	for _, file := range s.files {
		if !s.hasEvidence(file) || s.chapter != nil && s.chapter[file] == nil {
			continue
		}
		promise := s.promise(file)
		leads, leadsCode := ofAll.admit(promise), s.isCode(file) && ofCode.admit(promise)
		if leads || leadsCode || file.exact || len(file.places) > 0 {
			all = append(all, candidate{fileScores: file, promise: promise})
		}
	}
	slices.SortFunc(all, func(a, b candidate) int {
		if order := cmp.Compare(b.promise, a.promise); order != 0 {
			return order
		}
		return strings.Compare(a.Path(), b.Path())
	})
	var picked []candidate
	code := 0
	for i, c := range all {
		isCode := s.isCode(c.fileScores)
		if c.exact || len(c.places) > 0 || i < limit || isCode && code < limit*3/4 {
			picked = append(picked, c)
		}
		if isCode {
			code++
		}
	}
	s.scoreDetails(picked)
	s.scorePhrases(picked)
	s.describe(picked)
	s.scoreCompany(picked)
	s.markWindowsTwins(picked)
	return picked
}

func (s *scores) isCode(f *fileScores) bool {
	return f.Row().Flags&^s.question.wants == 0 && !s.question.passesOver(f.Row().Flags)
}

// leaders keeps the highest values so far, lowest first, which spares sorting every file.
type leaders struct {
	places int
	values []float32
}

// admit reports whether a value is among the highest so far, or ties with one.
func (l *leaders) admit(value float32) bool {
	if len(l.values) == l.places && (l.places == 0 || value < l.values[0]) {
		return false
	}
	at, _ := slices.BinarySearch(l.values, value)
	if l.values = slices.Insert(l.values, at, value); len(l.values) > l.places {
		l.values = l.values[1:]
	}
	return true
}

func (s *scores) hasEvidence(f *fileScores) bool {
	similar := s.useChunks && f.cosineBest >= minCosine || s.useCards && f.cosineCard >= minCosine
	return f.Row().Chunks > 0 && (f.found != 0 || f.fileName > 0 || f.defines > 0 || f.exact || similar || s.best.wordsBest > 0 && s.useChunks && f.hasChunks)
}

// promise is a plain sum that only has to get the right files into the running.
func (s *scores) promise(f *fileScores) float32 {
	words := ratio(f.wordsBest, s.best.wordsBest) + ratio(f.wordsFile, s.best.wordsFile)
	meaning := words
	switch {
	case s.useChunks && f.hasChunks:
		meaning = nearness(f.cosineBest, s.best.cosineBest) + nearness(f.cosineTop, s.best.cosineTop)
	case s.useCards && f.hasCard:
		meaning = words/2 + nearness(f.cosineCard, s.best.cosineCard)
	}
	return words + meaning + ratio(f.name, s.best.name) + f.fileName + f.folder + f.definesType
}

func (s *scores) describe(picked []candidate) {
	s.loadVectors(picked)
	var bestMean float32
	for i := range picked {
		if c := &picked[i]; s.useChunks && c.hasChunks {
			c.cosineFile = s.meanCosine(c.Chunks())
			bestMean = max(bestMean, c.cosineFile)
		}
	}
	for i := range picked {
		c := &picked[i]
		c.path = c.Path()
		c.signals = s.wordSignals(c)
		// Vector signals are given even when 0: their absence means "not embedded yet".
		if s.useCards && c.hasCard {
			c.signals[record.SignalCard] = round(nearness(c.cosineCard, s.best.cosineCard))
		}
		if s.useChunks && c.hasChunks {
			c.signals[record.SignalVectorBest] = round(nearness(c.cosineBest, s.best.cosineBest))
			c.signals["vector_file"] = round(nearness(c.cosineFile, bestMean))
		}
	}
}

func (s *scores) wordSignals(c *candidate) record.Signals {
	signals := record.Signals{}
	set(signals, "words_best", ratio(c.wordsBest, s.best.wordsBest))
	set(signals, "words_top", ratio(c.wordsTop, s.best.wordsTop))
	set(signals, "words_body", ratio(c.wordsBody, s.best.wordsSymbol))
	set(signals, "words_found", s.share(c.found))
	set(signals, "phrase", c.phrase)
	set(signals, "name", ratio(c.name, s.best.name))
	set(signals, "file_name", c.fileName)
	set(signals, "file_name_whole", oneIf(c.fileName == 1))
	set(signals, "file_name_asked", c.fileNameAsked)
	set(signals, "folder", c.folder)
	set(signals, "defines", c.defines)
	set(signals, "size", logShare(int(c.Row().Lines), manyLines))
	set(signals, "usage", oneIf(s.question.usage && c.Row().Flags == segment.FileDocument))
	if s.question.passesOver(c.Row().Flags) {
		signals[record.SignalUnpreferred] = 1
	}
	for flag, name := range flagSignals {
		switch {
		case c.Row().Flags&flag == 0:
		case s.question.wants&flag != 0:
			signals["wanted"] = 1
		default:
			signals[name] = 1
		}
	}
	return signals
}

var flagSignals = map[segment.FileFlags]string{
	segment.FileTest: "test", segment.FileExample: "example", segment.FileGenerated: "generated",
	segment.FileVendored: "vendored", segment.FileDocument: "document", segment.FileData: "data",
}

func set(signals record.Signals, name string, value float32) {
	if rounded := round(value); rounded > 0 {
		signals[name] = rounded
	}
}

func round(value float32) float64 { return math.Round(float64(value)*1000) / 1000 }

func ratio(value, best float32) float32 {
	if best <= 0 {
		return 0
	}
	return min(1, value/best)
}

func nearness(cosine, best float32) float32 { return max(0, min(1, 1+cosineSpread*(cosine-best))) }

func logShare(n, many int) float32 {
	return float32(min(1, math.Log1p(float64(n))/math.Log1p(float64(many))))
}
