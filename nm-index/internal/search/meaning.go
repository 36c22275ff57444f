package search

import (
	"fmt"
	"slices"

	"neuralmind/nm-index/internal/segment"
	"neuralmind/nm-index/internal/vectors"
	"neuralmind/schema/record"
)

// Vectors count once nearly all of the project's own code has them. With less,
// they would favour what was embedded first.
const (
	enoughVectors = 0.9
	// oneEdit is how many may be missing even so, lest an edit turn off a small project's vectors.
	oneEdit = 20
)

type count struct{ embedded, total int }

func (c *count) add(embedded bool) {
	if c.total++; embedded {
		c.embedded++
	}
}

func (c count) enough() bool {
	return 2*c.embedded > c.total && (c.total-c.embedded <= oneEdit || float64(c.embedded) >= enoughVectors*float64(c.total))
}

// tallies count vectors over all files, and over the project's own code.
type tallies struct{ cards, chunks, codeCards, codeChunks count }

// scoreMeaning compares the query's vector with every card and chunk.
func (s *scores) scoreMeaning(query record.Embedding) (*record.Coverage, *record.Diagnostic) {
	s.query, s.vectors = vectors.Quantise(query.Vector), s.snapshot.Vectors(query.Model)
	if s.vectors.Width() != s.query.Width() {
		s.vectors.Close()
	}
	var t tallies
	similarity := s.vectors.Similarity(s.query)
	for _, file := range s.files {
		s.compare(file, similarity, &t)
	}
	if t.codeChunks.total == 0 {
		t.codeCards, t.codeChunks = t.cards, t.chunks
	}
	s.useCards, s.useChunks = t.codeCards.enough(), t.codeChunks.enough()

	coverage := &record.Coverage{Model: query.Model, Embedded: t.cards.embedded + t.chunks.embedded, Total: t.cards.total + t.chunks.total}
	current := s.snapshot.Model()
	if coverage.Embedded > 0 || current == "" || current == query.Model {
		return coverage, nil
	}
	return coverage, &record.Diagnostic{
		Code:   record.CodeModelMismatch,
		Reason: fmt.Sprintf("searched by words alone: the query's vector is from %q and the index's are from %q", query.Model, current),
		Remedy: `run "neuralmind build --vectors wait" with this embedder`,
	}
}

func (s *scores) compare(file *fileScores, similarity func(key uint64) (float32, bool), t *tallies) {
	row := file.Row()
	note := func(all, code *count, embedded bool) {
		if all.add(embedded); row.Flags == 0 {
			code.add(embedded)
		}
	}
	if row.CardKey != 0 {
		file.cosineCard, file.hasCard = similarity(row.CardKey)
		note(&t.cards, &t.codeCards, file.hasCard)
	}
	var top topThree
	var own count
	for i, chunk := range file.Chunks() {
		if chunk.Key == 0 {
			continue
		}
		cosine, ok := similarity(chunk.Key)
		if ok {
			file.layer.chunkCosines[int(row.FirstChunk)+i] = cosine
			top.add(cosine)
		}
		own.add(ok)
		note(&t.chunks, &t.codeChunks, ok)
	}
	// A file that was just edited keeps the vectors of its other chunks.
	if file.hasChunks = 2*own.embedded > own.total; file.hasChunks {
		file.cosineBest, file.cosineTop = top.values[0], top.sum()/float32(top.count)
	}
	best := &s.best
	best.cosineBest, best.cosineTop = max(best.cosineBest, file.cosineBest), max(best.cosineTop, file.cosineTop)
	best.cosineCard = max(best.cosineCard, file.cosineCard)
}

// loadVectors has a remote store fetch the candidates' vectors together.
func (s *scores) loadVectors(picked []candidate) {
	if !s.useChunks || !s.snapshot.Published() {
		return
	}
	var keys []uint64
	for _, c := range picked {
		keys = slices.AppendSeq(keys, c.VectorKeys())
	}
	s.vectors.Load(keys)
}

// meanCosine compares the query with the direction of all a file's chunks together.
func (s *scores) meanCosine(chunks []segment.ChunkRow) float32 {
	sum := make([]float32, s.query.Width())
	for _, chunk := range chunks {
		if v, ok := s.vectors.Find(chunk.Key); ok {
			v.AddTo(sum)
		}
	}
	return s.query.Cosine(vectors.Quantise(sum))
}
