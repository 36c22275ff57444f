package search

import (
	"strings"

	"neuralmind/nm-index/internal/segment"
	"neuralmind/schema/controls"
	"neuralmind/schema/words"
)

// markControls points at the lines that cite a compliance control which the question names.
// Words alone cannot find them, since an id is made of the commonest letters and digits.
func (s *scores) markControls() {
	for _, id := range controls.Asked(s.question.text) {
		for _, l := range s.layers {
			for _, number := range l.chunksWithAll(id) {
				if chunk := l.Chunk(number); strings.Contains(strings.ToUpper(chunk.Text), id) {
					l.files[l.Chunks()[number].File].markCitations(id, chunk.Text, chunk.Lines.First())
				}
			}
		}
	}
}

// chunksWithAll returns the live chunks that hold every term of a text.
func (l *layerScores) chunksWithAll(text string) (chunks []uint32) {
	var terms []string
	for identifier := range words.Identifiers(text) {
		terms = append(terms, words.Terms(identifier)...)
	}
	var found occurrences
	counts := make([]int, len(l.Chunks()))
	for _, term := range terms {
		l.find(l.Lookup(segment.FieldText, term), &found, nil)
		for _, o := range found.chunks {
			if counts[o.row]++; counts[o.row] == len(terms) {
				chunks = append(chunks, o.row)
			}
		}
	}
	return chunks
}

// markCitations takes a control's refinements, such as AU-3(1), for the control too.
func (f *fileScores) markCitations(id, text string, firstLine int) {
	for _, a := range controls.Find(text, controls.All()) {
		if (a.ControlID == id || strings.HasPrefix(a.ControlID, id+"(")) && !f.showsExamples() {
			f.places = append(f.places, place{file: f.File, line: firstLine + a.Line - 1, weight: namedFrames})
		}
	}
}

func (f *fileScores) showsExamples() bool {
	for number := range f.Row().Chunks {
		if strings.Contains(f.Layer.Chunk(f.Row().FirstChunk+number).Text, controls.ExampleFile) {
			return true
		}
	}
	return false
}
