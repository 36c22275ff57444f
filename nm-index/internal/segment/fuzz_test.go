package segment

import (
	"bytes"
	"path/filepath"
	"reflect"
	"runtime"
	"slices"
	"strings"
	"testing"

	"neuralmind/nm-index/internal/pack"
	"neuralmind/schema/record"
	"neuralmind/schema/words"
)

func sampleContent(name, text string) Content {
	lines := record.Span{1, strings.Count(text, "\n") + 1}
	return Content{
		Head:    Head{File: record.File{Path: "a/b.py"}},
		Card:    record.Card{Path: "a/b.py", Text: text},
		Symbols: []record.Symbol{{Path: "a/b.py", ID: text + name, Name: name, Qualified: name + text, Signature: text, Lines: lines}},
		Chunks:  []record.Chunk{{Path: "a/b.py", Lines: lines, Text: text}},
	}
}

func FuzzWhatIsAddedComesBackAndIsFound(f *testing.F) {
	f.Add("GetİTotal", "def GetİTotal():\r\n\treturn 検索 + a_b\xff")
	f.Fuzz(func(t *testing.T, name, text string) {
		want, b := sampleContent(name, text), NewBuilder()
		b.AddContent(want)
		s := saved(t, b)
		got := s.Content(0)
		if want.LineCount = want.Chunks[0].Lines.Last(); !reflect.DeepEqual(got, want) {
			t.Errorf("got %+v, want %+v", got, want)
		}
		for identifier := range words.Identifiers(text) {
			for _, term := range words.Terms(identifier) {
				if s.Lookup(FieldText, term).size == 0 {
					t.Errorf("%q is not found by %q", identifier, term)
				}
			}
		}
	})
}

// plainSections returns those of a small segment, with its text and facts uncompressed.
func plainSections(f *testing.F) (sections [][]byte) {
	b, list := NewBuilder(), new(EdgeList)
	b.AddContent(sampleContent("total", "def total():\n\treturn price"))
	list.Add(record.Edge{Line: 2, Relation: record.Calls, Source: "total", Target: "price", TargetPath: "c.py"}, new(Targets))
	b.AddEdges("a/b.py", list)
	s := saved(f, b)
	for section := range sectionCount {
		sections = append(sections, s.file.Section(section))
	}
	sections[sectionText], sections[sectionFacts] = s.text.block(0), s.facts.block(0)
	return sections
}

func readEverything(s *Segment) {
	for file := range s.Find("a/b.py") {
		s.Head(file)
	}
	_ = pack.Guard(func() error { s.Edges(1); return nil })
	for _, postings := range s.WithPrefix(FieldText, "") {
		for piece := range postings.All() {
			s.PieceLines(piece)
		}
	}
	s.Text(0, record.Span{1, 2})
	s.Content(0)
}

// The checksums are made after the damage, so that the decoders meet it.
func FuzzDamageIsAnErrorAndAllocatesLittle(f *testing.F) {
	sound, path := plainSections(f), filepath.Join(f.TempDir(), "damaged.seg")
	for section, data := range sound {
		f.Add(uint8(section), data)
		f.Add(uint8(section), data[:len(data)/2])
		f.Add(uint8(section), bytes.Repeat([]byte{0xff}, len(data)))
	}
	f.Fuzz(func(t *testing.T, section uint8, data []byte) {
		sections := slices.Clone(sound)
		sections[section%sectionCount] = data
		for _, plain := range []int{sectionText, sectionFacts} {
			var w blockWriter
			writeBlocks(&w, sections[plain])
			w.flush()
			if sections[plain] = w.compressed; int(section%sectionCount) != plain+1 {
				sections[plain+1] = pack.Rows(w.ends)
			}
		}
		if err := pack.Write(path, sections...); err != nil {
			t.Fatal(err)
		}
		s, err := Open(path)
		if err != nil {
			t.Fatal(err)
		}
		defer s.Close()
		var before, after runtime.MemStats
		runtime.ReadMemStats(&before)
		err = pack.Guard(func() error { readEverything(s); return nil })
		runtime.ReadMemStats(&after)
		if allocated := after.TotalAlloc - before.TotalAlloc; allocated > 64<<20 || err != nil && bytes.Equal(data, sound[section%sectionCount]) {
			t.Errorf("allocated %d bytes; error: %v", allocated, err)
		}
	})
}
