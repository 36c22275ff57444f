package render

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"neuralmind/nm-select/internal/tokens"
	"neuralmind/schema/record"
)

func function(path string, first, lines int, score float64) record.Hit {
	text := "    def work(a):\n"
	for i := 1; i < lines; i++ {
		text += fmt.Sprintf("        step_%d = compute(a)\n", first+i)
	}
	span := record.Span{first, first + lines - 1}
	return record.Hit{
		Path: path, ID: fmt.Sprint(path, first), Label: "Job.work()", Kind: record.KindMethod, Signature: "def work(a)",
		Lines: span, TextLines: span, Text: text, Score: score,
	}
}

func TestBestHitsGetSourceAndTheNextSignatures(t *testing.T) {
	test := function("c.py", 1, 2, 0.2)
	test.Role = record.RoleTest
	in := &input{hits: []record.Hit{function("a.py", 10, 2, 0.9), function("b.py", 5, 2, 0.3), test}}
	want := `a.py:10-11 Job.work()
def work(a):
    step_11 = compute(a)

Also:
b.py:5-6 Job: def work(a)
c.py:1-2 Job: def work(a) [test]
`
	if got := answer(in, 4000); got != want {
		t.Errorf("got:\n%s", got)
	}
}

func TestALongBodyIsCutAroundTheMatch(t *testing.T) {
	hit := function("a.py", 1, 200, 1)
	hit.Focus = record.Span{140, 160}
	got := answer(&input{hits: []record.Hit{hit}, queries: []record.Query{{Text: "step 150"}}}, 600)
	for _, want := range []string{"a.py:1-200 Job.work()\ndef work(a):\n… cut 2-14", "step_150 =", "-200\n"} {
		if !strings.Contains(got, want) {
			t.Errorf("want %q in:\n%s", want, got)
		}
	}
}

func TestNoLineIsShownTwice(t *testing.T) {
	outer, inner := function("a.py", 1, 12, 0.95), function("a.py", 5, 3, 1)
	for _, hits := range [][]record.Hit{{outer, inner}, {inner, outer}} {
		if got := answer(&input{hits: hits}, 4000); strings.Count(got, "step_6 ") != 1 {
			t.Errorf("got:\n%s", got)
		}
	}
}

func TestATwinIsListedAndNotShownAgain(t *testing.T) {
	plain, twin := function("a.py", 1, 12, 1), function("b.py", 1, 12, 0.99)
	twin.Text = strings.Replace(twin.Text, "def work", "async def work", 1)
	got := answer(&input{hits: []record.Hit{plain, twin, function("c.py", 40, 3, 0.98)}}, 4000)
	if strings.Count(got, "step_6 ") != 1 || !strings.Contains(got, "Also:\nb.py:1-12") || !strings.Contains(got, "step_41 ") {
		t.Errorf("got:\n%s", got)
	}
}

func TestAPromptGetsTheFunctionThatItNames(t *testing.T) {
	named := function("a.py", 40, 3, 0.7)
	named.Signals = record.Signals{record.SignalNamed: 1}
	if got := prompt(&input{hits: []record.Hit{function("a.py", 1, 3, 1), named}}, 4000); !strings.Contains(got, "step_41 ") {
		t.Errorf("got:\n%s", got)
	}
}

func TestTheTailOfACommentIsNotShown(t *testing.T) {
	hit := function("a.py", 31, 100, 1)
	hit.Text, hit.TextLines[0] = strings.Repeat("    # and so on\n", 30)+hit.Text, 1
	hit.Focus = record.Span{33, 33}
	if got := answer(&input{hits: []record.Hit{hit}}, 900); strings.Contains(got, "and so on") || !strings.Contains(got, "step_33 ") {
		t.Errorf("got:\n%s", got)
	}
}

func TestNoViewExceedsItsBudget(t *testing.T) {
	random := rand.New(rand.NewPCG(5, 6))
	for round := range 300 {
		in := &input{root: "/shop", stats: []record.Stats{{Files: 3}}, files: []record.File{{Path: "a.py"}}}
		for range 1 + random.IntN(30) {
			hit := function(strings.Repeat("目录/", random.IntN(8))+"a.py", 1+random.IntN(5000), 1+random.IntN(120), random.Float64())
			hit.Focus = record.Span{hit.Lines.Last(), hit.Lines.Last()}
			if random.IntN(4) == 0 {
				hit.Lines[0], hit.Signature = 1, strings.Repeat("long ", 200)
			}
			in.hits = append(in.hits, hit)
			in.symbols = append(in.symbols, record.Symbol{Path: "a.py", Lines: hit.Lines, Signature: hit.Signature, Doc: "Does work."})
		}
		in.notes = []record.Note{decided("d1", record.NoteActive, "a.py")}
		budget := MinBudget + random.IntN(1500)
		for name, view := range views {
			text := view.write(in, budget*tokens.PerToken)
			if got := tokens.Count(text); got > budget || strings.TrimSpace(text) == "" {
				t.Fatalf("round %d: %s took %d of %d tokens:\n%s", round, name, got, budget, text)
			}
		}
		text, cut := answer(in, budget*tokens.PerToken), 0
		for _, hit := range in.hits {
			if hit.Shown == record.ShownNothing {
				cut++
			}
		}
		if !strings.HasSuffix(text, cutNotice(cut)) || in.hits[0].Shown == record.ShownNothing {
			t.Fatalf("round %d: %d hits were cut from:\n%s", round, cut, text)
		}
	}
}

func TestOpeningParagraphSkipsBadgesAndLinks(t *testing.T) {
	readme := "# Shop\n\n[![build](b.svg)](ci)\n\n[Docs](d) | [Chat](c) | [News](n) | [Blog](b) | [Jobs](j)\n\n<p>logo</p>\n\nShop **sells** things\nto [people](p) online.\n"
	if got := openingParagraph(readme); got != "Shop sells things to people online." {
		t.Errorf("got %q", got)
	}
}

func TestALongLineKeepsItsMatch(t *testing.T) {
	span := record.Span{1, 1}
	hit := record.Hit{Path: "a.md", Kind: record.KindFile, Lines: span, TextLines: span, Text: strings.Repeat("filler ", 600) + "The quokka limit is 42.\n"}
	if got := answer(&input{hits: []record.Hit{hit}, queries: []record.Query{{Text: "quokka"}}}, 1200); !strings.Contains(got, "quokka limit is 42") {
		t.Errorf("got:\n%s", got)
	}
}

func TestALongTypeLeavesRoomForItsBestMember(t *testing.T) {
	class, member := function("a.py", 1, 200, 1), function("a.py", 150, 5, 0.5)
	class.Kind, class.Focus = record.KindClass, record.Span{1, 3}
	got := answer(&input{hits: []record.Hit{class, member}, dropped: 7}, 3000)
	if !strings.Contains(got, "step_153") || strings.Contains(got, "step_30 ") || !strings.HasSuffix(got, cutNotice(7)) {
		t.Errorf("got:\n%s", got)
	}
}

func TestALongHitLeavesRoomForTheNext(t *testing.T) {
	hits := []record.Hit{function("a.py", 1, 250, 1), function("b.py", 1, 250, 0.95), function("c.py", 1, 250, 0.9), function("d.py", 1, 250, 0.7)}
	for i := range hits {
		hits[i].Label = fmt.Sprintf("work%d()", i)
	}
	got := answer(&input{hits: hits}, 4800)
	if strings.Count(got, "step_5 ") != len(hits) || strings.Count(got, "step_50 ") != 1 {
		t.Errorf("want some of each, and most of the first:\n%s", got)
	}
}

func TestALongCommentLeavesRoomForTheCode(t *testing.T) {
	prose := strings.Repeat("    Words about something else entirely.\n", 40)
	prose += "    It feeds the quokka.\n" + prose
	above, inside := function("a.py", 82, 6, 1), function("a.py", 1, 6, 1)
	above.Text, above.TextLines = prose+above.Text, record.Span{1, 87}
	inside.Text = strings.Replace(inside.Text, "\n", "\n    \"\"\"Works.\n"+prose+"    \"\"\"\n", 1)
	inside.Lines, inside.TextLines = record.Span{1, 89}, record.Span{1, 89}
	for _, hit := range []record.Hit{above, inside} {
		hit.Focus = record.Span{35, 50}
		got := answer(&input{hits: []record.Hit{hit}, queries: []record.Query{{Text: "quokka"}}}, 1200)
		if !strings.Contains(got, "quokka") || strings.Count(got, "compute(a)") != 5 {
			t.Errorf("got:\n%s", got)
		}
	}
}
