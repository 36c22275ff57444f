package search

import (
	"math/bits"

	"neuralmind/nm-index/internal/keep"
	"neuralmind/nm-index/internal/segment"
	"neuralmind/nm-index/internal/store"
	"neuralmind/nm-index/internal/vectors"
	"neuralmind/schema/record"
)

// scores is the evidence for one question, over the whole index.
type scores struct {
	snapshot *store.Snapshot
	question question
	layers   []*layerScores
	// files are the live, indexed files that the filter keeps.
	files []*fileScores

	// chapter, unless nil, holds the only lines that may be hits.
	chapter map[*fileScores][]record.Span

	bytes                  int64
	chunks, symbols, terms int
	// rarity is each word's inverse frequency, as a share of the question's.
	rarity []float32
	// weights has an entry for each term.
	weights []termWeight

	// best holds each measure's highest value in any file, which scales it.
	best    measures
	query   vectors.Vector
	vectors *vectors.Store
	// useCards and useChunks say which vectors are complete enough to compare files by.
	useCards, useChunks bool
}

// layerScores has one entry for each row of a segment's tables.
type layerScores struct {
	*store.Layer
	files        []fileScores
	chunkWords   []float32
	chunkFound   []wordSet
	chunkCosines []float32
	// postings are those of each term of the question, in the text.
	postings []segment.Postings
	// symbolNames holds the symbols whose names share a word with the question.
	symbolNames []namedSymbol
	// exact holds the symbols whose name is the question.
	exact map[uint32]bool
	// named holds how surely the question mentions a symbol as code.
	named map[uint32]float32
}

// measures are the signals that are scaled by their best value.
type measures struct {
	wordsBest, wordsTop, wordsFile, wordsSymbol float32
	name, folder                                float32
	cosineBest, cosineTop, cosineCard           float32
}

type fileScores struct {
	store.File
	layer *layerScores
	live  bool
	measures
	found wordSet
	// wordsBody is the score of the best function that is more than a declaration.
	wordsBody               float32
	fileName, fileNameAsked float32
	defines, definesType    float32
	exact, exactPath        bool
	hasCard, hasChunks      bool
	// phrase is the share of the question that the file has in one run, which ends on phraseLine.
	phrase     float32
	phraseLine int
	// quoted is how surely the question repeats a string of the file, which is on quoteLine.
	quoted    float32
	quoteLine int
	// places are the lines that the question points at, as in a trace or "cart.py:12".
	places []place
	// cosineFile compares the question with the mean of the file's vectors.
	cosineFile float32
	detail     *detail
}

func newScores(snapshot *store.Snapshot, kept keep.Files, q question) *scores {
	s := &scores{snapshot: snapshot, question: q}
	for _, layer := range snapshot.Content {
		chunks := len(layer.Chunks())
		l := &layerScores{
			Layer: layer, files: make([]fileScores, len(layer.Files())),
			chunkWords: make([]float32, chunks), chunkFound: make([]wordSet, chunks), chunkCosines: make([]float32, chunks),
			exact: map[uint32]bool{}, named: map[uint32]float32{},
		}
		for i, row := range layer.Files() {
			if !layer.Live(uint32(i)) || row.Flags&segment.FileSkipped != 0 {
				continue
			}
			l.files[i] = fileScores{File: store.File{Layer: layer, Number: uint32(i)}, layer: l}
			// One that the filter drops is never offered, but a name or a trace may still lead to it.
			if l.files[i].live = kept.Holds(l.files[i].File); !l.files[i].live {
				continue
			}
			s.files = append(s.files, &l.files[i])
			s.bytes += int64(row.TextBytes)
			s.chunks, s.symbols, s.terms = s.chunks+int(row.Chunks), s.symbols+int(row.Symbols), s.terms+int(row.Terms)
		}
		s.layers = append(s.layers, l)
	}
	return s
}

// share is how much of the question some words make up, rare ones counting more.
func (s *scores) share(words wordSet) float32 {
	var sum float32
	for ; words != 0; words &= words - 1 {
		sum += s.rarity[bits.TrailingZeros64(uint64(words))]
	}
	return sum
}

// topThree keeps the three largest values that it is given.
type topThree struct {
	values [3]float32
	count  int
}

func (t *topThree) add(value float32) {
	for i := range t.count {
		if value > t.values[i] {
			t.values[i], value = value, t.values[i]
		}
	}
	if t.count < len(t.values) {
		t.values[t.count] = value
		t.count++
	}
}

func (t *topThree) sum() float32 { return t.values[0] + t.values[1] + t.values[2] }
