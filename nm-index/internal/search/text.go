package search

import (
	"math"

	"neuralmind/nm-index/internal/segment"
)

// The usual BM25 constants.
const (
	saturation = 1.2
	lengthBias = 0.75
)

// occurrence is a term's count in one row of a table.
type occurrence struct {
	row, count uint32
}

// occurrences are one term's counts in one layer, at each size of unit.
type occurrences struct {
	pieces, chunks, files []occurrence
}

// scoreText scores chunks, symbols and files by BM25. Frequencies count only
// live files, so an index that was updated scores as a clean one does.
func (s *scores) scoreText() {
	s.rarity = make([]float32, len(s.question.words))
	var total float32
	found := make([]occurrences, len(s.layers))
	for i, term := range s.question.terms {
		chunks, files := 0, 0
		for j, layer := range s.layers {
			layer.find(term.text, &found[j])
			chunks, files = chunks+len(found[j].chunks), files+len(found[j].files)
		}
		chunkRarity := inverseFrequency(chunks, s.chunks)
		for j, layer := range s.layers {
			s.addTerm(layer, term, found[j], term.weight*chunkRarity, term.weight*inverseFrequency(files, len(s.files)))
		}
		if i < len(s.rarity) {
			s.rarity[i] = term.weight * inverseFrequency(max(chunks, 1), s.chunks)
			total += s.rarity[i]
		}
	}
	for i := range s.rarity {
		s.rarity[i] /= total
	}
	for _, file := range s.files {
		if file.found != 0 {
			s.summariseText(file)
		}
	}
}

func (l *layerScores) find(term string, into *occurrences) {
	*into = occurrences{into.pieces[:0], into.chunks[:0], into.files[:0]}
	pieces, chunks := l.Pieces(), l.Chunks()
	for piece, count := range l.Lookup(segment.FieldText, term).All() {
		chunk := pieces[piece].Chunk
		if file := chunks[chunk].File; l.files[file].live {
			into.pieces = append(into.pieces, occurrence{piece, uint32(count)})
			into.chunks = tally(into.chunks, chunk, count)
			into.files = tally(into.files, file, count)
		}
	}
}

func tally(list []occurrence, row uint32, count int) []occurrence {
	if len(list) == 0 || list[len(list)-1].row != row {
		list = append(list, occurrence{row: row})
	}
	list[len(list)-1].count += uint32(count)
	return list
}

func (s *scores) addTerm(l *layerScores, t term, found occurrences, chunkRarity, fileRarity float32) {
	chunkLength, fileLength := float32(s.terms)/float32(s.chunks), float32(s.terms)/float32(len(s.files))
	for _, o := range found.chunks {
		l.chunkWords[o.row] += chunkRarity * saturate(o.count, float32(l.Chunks()[o.row].Terms)/chunkLength)
		l.chunkFound[o.row] |= t.covers
	}
	for _, o := range found.files {
		l.files[o.row].wordsFile += fileRarity * saturate(o.count, float32(l.Files()[o.row].Terms)/fileLength)
		l.files[o.row].found |= t.covers
	}
	inSymbol := map[uint32]uint32{}
	for _, o := range found.pieces {
		l.pieceWords[o.row] += chunkRarity * saturate(o.count, 1)
		if symbol := l.Pieces()[o.row].Symbol; symbol != segment.NoSymbol {
			inSymbol[symbol] += o.count
		}
	}
	for symbol, count := range inSymbol {
		// A one-line field is not a better answer for being short.
		length := max(0.75, float32(l.SymbolRows()[symbol].Terms)/chunkLength)
		l.symbolWords[symbol] += chunkRarity * saturate(count, length)
	}
}

func (s *scores) summariseText(file *fileScores) {
	row := file.Row()
	var top topThree
	for _, score := range file.layer.chunkWords[row.FirstChunk:][:row.Chunks] {
		top.add(score)
	}
	symbols := file.layer.SymbolRows()[row.FirstSymbol:]
	for i, score := range file.layer.symbolWords[row.FirstSymbol:][:row.Symbols] {
		file.wordsSymbol = max(file.wordsSymbol, score)
		if symbols[i].Flags&(segment.SymbolCallable|segment.SymbolDeclaration) == segment.SymbolCallable {
			file.wordsBody = max(file.wordsBody, score)
		}
	}
	file.wordsBest, file.wordsTop = top.values[0], top.sum()
	best := &s.best
	best.wordsBest, best.wordsTop = max(best.wordsBest, file.wordsBest), max(best.wordsTop, file.wordsTop)
	best.wordsFile, best.wordsSymbol = max(best.wordsFile, file.wordsFile), max(best.wordsSymbol, file.wordsSymbol)
}

func inverseFrequency(with, of int) float32 {
	return float32(math.Log1p((float64(max(of-with, 0)) + 0.5) / (float64(with) + 0.5)))
}

// saturate is BM25's term weight for a text of the given length relative to the average.
func saturate(count uint32, length float32) float32 {
	return float32(count) * (saturation + 1) / (float32(count) + saturation*(1-lengthBias+lengthBias*length))
}
