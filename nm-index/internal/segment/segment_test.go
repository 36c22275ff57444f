package segment

import (
	"fmt"
	"math/rand/v2"
	"path/filepath"
	"reflect"
	"slices"
	"testing"

	"neuralmind/schema/record"
	"neuralmind/schema/words"
)

func saved(t testing.TB, b *Builder) *Segment {
	path := filepath.Join(t.TempDir(), "test.seg")
	if err := b.Write(path); err != nil {
		t.Fatal(err)
	}
	s, err := Open(path)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(s.Close)
	return s
}

// jumble makes strings that often start alike and contain one another.
func jumble(random *rand.Rand) (text string) {
	for range random.IntN(4) {
		text += []string{"Get", "get", "__", ".", "İ", "É", "é"}[random.IntN(7)]
	}
	return text
}

func TestSymbolsComeBackWhateverTheirNames(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	content := Content{Head: Head{File: record.File{Path: "a.py"}}}
	for range 2000 {
		first := 1 + random.IntN(300)
		content.Symbols = append(content.Symbols, record.Symbol{
			Path: "a.py", ID: jumble(random), Kind: record.KindField, Name: jumble(random), Qualified: jumble(random),
			Parent: jumble(random), Signature: jumble(random), Doc: jumble(random),
			Lines: record.Span{first, first + random.IntN(9)}, DocLine: random.IntN(first + 1),
		})
	}
	b := NewBuilder()
	b.AddContent(content)
	for i, got := range saved(t, b).Symbols(0) {
		if got != content.Symbols[i] {
			t.Fatalf("got %+v, want %+v", got, content.Symbols[i])
		}
	}
}

func TestEdgesComeBackFromASegmentAndItsCopy(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	b, targets := NewBuilder(), new(Targets)
	edges, possible := make([][]record.Edge, 20), make([][]record.Possible, 20)
	for file := range edges {
		path, list := fmt.Sprint(file, ".py"), new(EdgeList)
		for range random.IntN(200) {
			e := record.Edge{
				Path: path, Line: random.IntN(999), Relation: record.Calls, Source: jumble(random), Target: jumble(random),
				TargetPath: jumble(random), Evidence: jumble(random), Confidence: float64(random.IntN(3)) / 2,
			}
			if call := (record.Possible{Path: path, Line: e.Line, Source: e.Source, Name: e.Target, Member: e.Line%2 == 0}); e.Line%5 == 0 {
				possible[file], e = append(possible[file], call), PossibleEdge(call)
			} else {
				edges[file] = append(edges[file], e)
			}
			list.Add(e, targets)
		}
		b.AddEdges(path, list)
	}
	original, merged := saved(t, b), NewBuilder()
	for file := range uint32(len(edges)) {
		merged.Copy(original, file, "")
	}
	for _, s := range []*Segment{original, saved(t, merged)} {
		for file := range edges {
			if got, calls := s.Edges(uint32(file)); !reflect.DeepEqual(got, edges[file]) || !reflect.DeepEqual(calls, possible[file]) {
				t.Fatalf("file %d: got %+v and %+v", file, got, calls)
			}
		}
	}
}

func TestTextIsIndexedByTheTermsThatQuestionsUse(t *testing.T) {
	b := NewBuilder()
	for _, text := range []string{"parseHTTP2Frames", "frames", "get_get", "_", "读取文件名", "naïveRuns"} {
		var got []string
		for _, list := range b.vocabulary.identifier(text).lists {
			got = append(got, list.key[len(FieldText):])
		}
		if want := words.Terms(text); !slices.Equal(got, want) {
			t.Errorf("%s: got %q, want %q", text, got, want)
		}
	}
}
