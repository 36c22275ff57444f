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
	chunks, files []occurrence
}

// termWeight is what a term is worth in a chunk or a symbol, and in a file.
type termWeight struct{ chunk, file float32 }

// textScratch serves one layer after another, so that its size is not the tree's.
type textScratch struct {
	found       occurrences
	inSymbols   symbolCounts
	symbolWords []float32
}

// scoreText scores chunks and files by BM25. Frequencies count only
// live files, so an index that was updated scores as a clean one does.
func (s *scores) scoreText() {
	s.weighTerms()
	var scratch textScratch
	for _, l := range s.layers {
		scratch.symbolWords = zeroed(scratch.symbolWords, len(l.SymbolRows()))
		scratch.inSymbols.cover(0, len(l.SymbolRows()))
		for i, term := range s.question.terms {
			l.find(l.postings[i], &scratch.found, &scratch.inSymbols)
			s.addTerm(l, term, scratch.found, s.weights[i])
			s.addToSymbols(l, &scratch.inSymbols, s.weights[i], scratch.symbolWords)
		}
		for i := range l.files {
			if file := &l.files[i]; file.found != 0 {
				s.summariseText(file, scratch.symbolWords)
			}
		}
	}
}

// weighTerms finds each term's postings, and from them how rare it is.
func (s *scores) weighTerms() {
	s.rarity = make([]float32, len(s.question.words))
	var total float32
	for i, term := range s.question.terms {
		chunks, files := 0, 0
		for _, l := range s.layers {
			l.postings = append(l.postings, l.Lookup(segment.FieldText, term.text))
			inChunks, inFiles := l.count(l.postings[i])
			chunks, files = chunks+inChunks, files+inFiles
		}
		s.weights = append(s.weights, termWeight{term.weight * inverseFrequency(chunks, s.chunks), term.weight * inverseFrequency(files, len(s.files))})
		if i < len(s.rarity) {
			s.rarity[i] = term.weight * inverseFrequency(max(chunks, 1), s.chunks)
			total += s.rarity[i]
		}
	}
	for i := range s.rarity {
		s.rarity[i] /= total
	}
}

// count says in how many live chunks and files a term is.
func (l *layerScores) count(postings segment.Postings) (chunks, files int) {
	pieces, at, last := l.Pieces(), l.fileCursor(), -1
	for piece := range postings.All() {
		if at.moveTo(piece) && at.live {
			files++
		}
		if chunk := int(pieces[piece].Chunk); at.live && chunk != last {
			chunks, last = chunks+1, chunk
		}
	}
	return chunks, files
}

// find counts a term in the live chunks and files and, unless inSymbols is nil, in their symbols.
func (l *layerScores) find(postings segment.Postings, into *occurrences, inSymbols *symbolCounts) {
	pieces, at := l.Pieces(), l.fileCursor()
	chunks, files := into.chunks[:0], into.files[:0]
	for piece, count := range postings.All() {
		if at.moveTo(piece); !at.live {
			continue
		}
		row := &pieces[piece]
		chunks, files = tally(chunks, row.Chunk, count), tally(files, at.file, count)
		if inSymbols != nil {
			inSymbols.add(row.Symbol, count)
		}
	}
	*into = occurrences{chunks, files}
}

// fileCursor follows ascending pieces through their files.
type fileCursor struct {
	layer *layerScores
	// end is the first piece after the file.
	file, end uint32
	live      bool
}

func (l *layerScores) fileCursor() fileCursor { return fileCursor{layer: l} }

// moveTo reports whether the piece is in another file than the one before.
func (c *fileCursor) moveTo(piece uint32) bool {
	if piece < c.end {
		return false
	}
	c.enter(piece)
	return true
}

func (c *fileCursor) enter(piece uint32) {
	rows := c.layer.Files()
	for rows[c.file].FirstPiece+rows[c.file].Pieces <= piece {
		c.file++
	}
	c.end, c.live = rows[c.file].FirstPiece+rows[c.file].Pieces, c.layer.files[c.file].live
}

func tally(list []occurrence, row uint32, count int) []occurrence {
	if len(list) == 0 || list[len(list)-1].row != row {
		list = append(list, occurrence{row: row})
	}
	list[len(list)-1].count += uint32(count)
	return list
}

func (s *scores) chunkLength() float32 { return float32(s.terms) / float32(s.chunks) }

func (s *scores) addTerm(l *layerScores, t term, found occurrences, weight termWeight) {
	chunkLength, fileLength := s.chunkLength(), float32(s.terms)/float32(len(s.files))
	chunks, files := l.Chunks(), l.Files()
	for _, o := range found.chunks {
		l.chunkWords[o.row] += weight.chunk * saturate(o.count, float32(chunks[o.row].Terms)/chunkLength)
		l.chunkFound[o.row] |= t.covers
	}
	for _, o := range found.files {
		l.files[o.row].wordsFile += weight.file * saturate(o.count, float32(files[o.row].Terms)/fileLength)
		l.files[o.row].found |= t.covers
	}
}

func (s *scores) summariseText(file *fileScores, symbolWords []float32) {
	row := file.Row()
	var top topThree
	for _, score := range file.layer.chunkWords[row.FirstChunk:][:row.Chunks] {
		if score > 0 {
			top.add(score)
		}
	}
	symbols := file.layer.SymbolRows()[row.FirstSymbol:]
	for i, score := range symbolWords[row.FirstSymbol:][:row.Symbols] {
		if score > file.wordsSymbol {
			file.wordsSymbol = score
		}
		if score > file.wordsBody && symbols[i].Flags&(segment.SymbolCallable|segment.SymbolDeclaration) == segment.SymbolCallable {
			file.wordsBody = score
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
