package search

import (
	"math"
	"slices"

	"neuralmind/nm-index/internal/segment"
	"neuralmind/schema/record"
	"neuralmind/schema/words"
)

// manyChunks is where the size of a project reaches 1 as evidence.
const manyChunks = 100000

// evidence says how well the best files match in absolute terms. A hit's signals
// cannot: they are scaled so that some file is best even for nonsense.
func (s *scores) evidence(picked []candidate) record.Signals {
	var known wordSet
	for _, file := range s.files {
		known |= file.found
	}
	var inFile, inChunk, inPath, defines, exact, cosineFile, agreed float32
	for _, c := range picked {
		own := s.bestChunkShare(c)
		inFile, inChunk, inPath = max(inFile, s.share(c.found)), max(inChunk, own), max(inPath, c.fileNameAsked*c.fileName)
		defines, exact, cosineFile = max(defines, c.defines), max(exact, oneIf(c.exact)), max(cosineFile, c.cosineFile)
		agreed = max(agreed, own*c.cosineBest)
	}
	evidence := record.Signals{}
	set(evidence, "known", s.share(known))
	set(evidence, "all_known", oneIf(s.share(known) > 0.999))
	set(evidence, "in_file", inFile)
	set(evidence, record.SignalInChunk, inChunk)
	set(evidence, "in_name", s.best.name)
	set(evidence, "in_path", inPath)
	set(evidence, "defines", defines)
	set(evidence, "traced", oneIf(slices.ContainsFunc(picked, func(c candidate) bool { return len(c.places) > 0 })))
	set(evidence, record.SignalExact, exact)
	set(evidence, record.SignalUnknownName, oneIf(s.hasUnknownName()))
	set(evidence, "length", logShare(len(s.question.words), maxWords))
	set(evidence, "project_size", logShare(s.chunks, manyChunks))
	if s.useChunks {
		evidence[record.SignalVectorBest] = round(s.best.cosineBest)
		set(evidence, "vector_top", s.best.cosineTop)
		set(evidence, "vector_file", cosineFile)
		set(evidence, "vector_agreed", float32(math.Sqrt(float64(agreed))))
	}
	return evidence
}

func (s *scores) bestChunkShare(c candidate) (best float32) {
	row := c.Row()
	for _, found := range c.layer.chunkFound[row.FirstChunk:][:row.Chunks] {
		best = max(best, s.share(found))
	}
	return best
}

// hasUnknownName reports whether the question spells out an identifier that no file holds.
func (s *scores) hasUnknownName() bool {
	for i, identifier := range s.question.identifiers {
		if terms := words.Terms(identifier); len(terms) > 0 && s.question.namesCode(i) && !s.holds(terms[len(terms)-1]) {
			return true
		}
	}
	return false
}

func (s *scores) holds(term string) bool {
	for _, l := range s.layers {
		for piece := range l.Lookup(segment.FieldText, term).All() {
			if l.files[l.Chunks()[l.Pieces()[piece].Chunk].File].live {
				return true
			}
		}
	}
	return false
}
