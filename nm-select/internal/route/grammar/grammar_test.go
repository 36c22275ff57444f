package grammar

import (
	"bytes"
	"flag"
	"math/rand/v2"
	"os"
	"slices"
	"strings"
	"testing"

	"neuralmind/nm-select/internal/route/question"
	"neuralmind/schema/record"
	"neuralmind/schema/stream"
)

var update = flag.Bool("update", false, "rewrite the readings in testdata/questions.txt")

const questionsFile = "testdata/questions.txt"

// matcherOf reads the profiles of some tables, and gives each every operation.
func matcherOf(t testing.TB, names ...string) question.Matcher {
	t.Helper()
	data, err := os.ReadFile("testdata/tables.ndjson")
	if err != nil {
		t.Fatal(err)
	}
	var tables []record.Table
	var probes []record.Probe
	for line := range bytes.Lines(data) {
		table, err := stream.Decode[record.Table](stream.Line{Raw: line})
		if err != nil {
			t.Fatal(err)
		}
		if !slices.Contains(names, table.Source) {
			continue
		}
		tables = append(tables, table)
		for op := range strings.FieldsSeq("count distinct total average median minimum maximum ratio share values rows") {
			probes = append(probes, record.Probe{Name: op, Source: table.Source, Table: table.Name, Operation: record.Operation(op)})
		}
	}
	return Matcher(tables, probes)
}

// outcome is a call's reading, or "!" and why there is none.
func outcome(match question.Matcher, text string) string {
	switch o := match(question.New(text)); {
	case o.Call != nil:
		return o.Call.Reading
	case o.Refusal != nil:
		return "! " + o.Refusal.Code + ": " + o.Refusal.Reason
	}
	return "! not about a table"
}

// eachQuestion reads lines of "QUESTION => OUTCOME" under headings that name tables. It returns the file with the outcomes that visit gave.
func eachQuestion(t testing.TB, visit func(match question.Matcher, text, want string) string) string {
	data, err := os.ReadFile(questionsFile)
	if err != nil {
		t.Fatal(err)
	}
	var match question.Matcher
	var out strings.Builder
	for line := range strings.Lines(string(data)) {
		if line[0] == '[' {
			match = matcherOf(t, strings.Fields(strings.Trim(line, "[]\n"))...)
		} else if line[0] != '#' {
			text, want, _ := strings.Cut(strings.TrimSpace(line), " => ")
			line = text + " => " + visit(match, text, want) + "\n"
		}
		out.WriteString(line)
	}
	return out.String()
}

func TestQuestions(t *testing.T) {
	updated := eachQuestion(t, func(match question.Matcher, text, want string) string {
		got := outcome(match, text)
		if got != want && !*update {
			t.Errorf("%s\n got %s\nwant %s", text, got, want)
		}
		return got
	})
	if *update {
		if err := os.WriteFile(questionsFile, []byte(updated), 0o644); err != nil {
			t.Fatal(err)
		}
	}
}

func TestNoWordIsIgnored(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	eachQuestion(t, func(match question.Matcher, text, want string) string {
		for _, extra := range []string{"zorblax", "not", "never", "without", "excluding", "yesterday"} {
			fields := strings.Fields(text)
			changed := strings.Join(slices.Insert(fields, random.IntN(len(fields)+1), extra), " ")
			if want[0] != '!' && outcome(match, changed) == want {
				t.Errorf("%q is read as if %q were not there", changed, extra)
			}
		}
		return want
	})
}

func TestNearestQuestionsRoute(t *testing.T) {
	match := matcherOf(t, "penguins")
	refusal := match(question.New("how many Adelei penguins")).Refusal
	if refusal == nil || len(refusal.Nearest) == 0 || refusal.Nearest[0] != "how many Adelie penguins" {
		t.Fatalf("got %+v", refusal)
	}
	for _, text := range refusal.Nearest {
		if got := outcome(match, text); got[0] == '!' {
			t.Errorf("%q is offered, but gets %s", text, got)
		}
	}
}

func FuzzMatcher(f *testing.F) {
	match := matcherOf(f, "ledger", "titanic", "seattle_weather")
	for _, seed := range []string{"top 3 customers by revenue in Q1 2023", `how many "North" orders over $1,000.5k`, "what share of passengers aged 5 to 9 died", "wind on 31/02/2014"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		if o := match(question.New(text)); o.Call != nil && (o.Refusal != nil || o.Call.Selection.Operation == "") {
			t.Errorf("%q gives %+v", text, o)
		}
	})
}

func TestJumbledQuestionsEndInACallOrARefusal(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	var earlier []string
	eachQuestion(t, func(match question.Matcher, text, want string) string {
		for range 6 {
			jumble := slices.Concat(strings.Fields(text), earlier[:min(len(earlier), random.IntN(4))])
			random.Shuffle(len(jumble), func(i, j int) { jumble[i], jumble[j] = jumble[j], jumble[i] })
			if o := match(question.New(strings.Join(jumble, " "))); o.Call != nil && o.Call.Selection.Operation == "" {
				t.Errorf("%q gives a call with no operation", jumble)
			}
		}
		earlier = strings.Fields(text)
		return want
	})
}
