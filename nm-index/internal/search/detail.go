package search

import (
	"cmp"
	"slices"

	"neuralmind/nm-index/internal/segment"
)

// detail scores each piece and symbol of one file. Only candidates get one:
// a large tree has millions of both.
type detail struct {
	pieceWords, symbolWords, symbolNames []float32
}

// scoreDetails reads the postings once more, in the layers that hold candidates.
func (s *scores) scoreDetails(picked []candidate) {
	byLayer := map[*layerScores][]*fileScores{}
	for _, c := range picked {
		row := c.Row()
		c.detail = &detail{make([]float32, row.Pieces), make([]float32, row.Symbols), make([]float32, row.Symbols)}
		byLayer[c.layer] = append(byLayer[c.layer], c.fileScores)
	}
	for l, files := range byLayer {
		slices.SortFunc(files, func(a, b *fileScores) int { return cmp.Compare(a.Number, b.Number) })
		for i, postings := range l.postings {
			s.detailTerm(files, postings, s.weights[i])
		}
		for _, named := range l.symbolNames {
			if file := &l.files[named.file]; file.detail != nil {
				file.detail.symbolNames[named.symbol-file.Row().FirstSymbol] = named.score
			}
		}
	}
}

// detailTerm adds one term to some files of a layer, which are in order.
func (s *scores) detailTerm(files []*fileScores, postings segment.Postings, weight termWeight) {
	var inSymbols symbolCounts
	for _, file := range files {
		row, pieces := file.Row(), file.Layer.Pieces()
		inSymbols.cover(row.FirstSymbol, int(row.Symbols))
		for piece, count := range postings.Take(row.FirstPiece, row.FirstPiece+row.Pieces) {
			file.detail.pieceWords[piece-row.FirstPiece] += weight.chunk * saturate(uint32(count), 1)
			inSymbols.add(pieces[piece].Symbol, count)
		}
		s.addToSymbols(file.layer, &inSymbols, weight, file.detail.symbolWords)
	}
}

// symbolCounts counts one term in a run of symbols, whose pieces need not be neighbours.
type symbolCounts struct {
	first  uint32
	counts []uint32
	// found holds the places in counts that are not 0.
	found []uint32
}

func (c *symbolCounts) cover(first uint32, symbols int) {
	c.first, c.counts = first, slices.Grow(c.counts[:0], symbols)[:symbols]
}

func (c *symbolCounts) add(symbol uint32, count int) {
	if symbol == segment.NoSymbol {
		return
	}
	at := symbol - c.first
	if c.counts[at] == 0 {
		c.found = append(c.found, at)
	}
	c.counts[at] += uint32(count)
}

// addToSymbols moves the counts into the scores of the same run of symbols.
func (s *scores) addToSymbols(l *layerScores, c *symbolCounts, weight termWeight, scores []float32) {
	rows, chunkLength := l.SymbolRows()[c.first:], s.chunkLength()
	for _, at := range c.found {
		// A one-line field is not a better answer for being short.
		length := max(0.75, float32(rows[at].Terms)/chunkLength)
		scores[at] += weight.chunk * saturate(c.counts[at], length)
		c.counts[at] = 0
	}
	c.found = c.found[:0]
}

// zeroed returns n zeros, in the memory of old if they fit.
func zeroed[T any](old []T, n int) []T {
	if n > cap(old) {
		return make([]T, n)
	}
	clear(old[:n])
	return old[:n]
}
