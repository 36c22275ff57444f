package transcript

import (
	"bytes"
	"fmt"
	"math/rand/v2"
	"os"
	"slices"
	"strings"
	"testing"
	"time"

	"neuralmind/schema/cli"
	"neuralmind/schema/project"
	"neuralmind/schema/record"
	"neuralmind/schema/stream"
)

func newShelf(t *testing.T) shelf {
	for _, variable := range []string{"HOME", "XDG_DATA_HOME", "XDG_CONFIG_HOME"} {
		t.Setenv(variable, t.TempDir())
	}
	p, err := project.Find(t.TempDir())
	if err != nil {
		t.Fatal(err)
	}
	return shelf{p}
}

func (s shelf) keep(t *testing.T, id string, records ...record.Record) error {
	var in []byte
	for _, r := range slices.Concat([]record.Record{stream.Header(s.project), record.Transcript{ID: id}}, records, []record.Record{record.End{}}) {
		in, _ = stream.Append(in, r)
	}
	return new(keep).Run(t.Context(), cli.IO{In: bytes.NewReader(in), Out: new(bytes.Buffer)})
}

func (s shelf) mustKeep(t *testing.T, id string, records ...record.Record) {
	t.Helper()
	if err := s.keep(t, id, records...); err != nil {
		t.Fatal(err)
	}
}

// ask runs a verb, and returns its records of one type.
func ask[R record.Record](t *testing.T, s shelf, args ...string) (found []R) {
	t.Helper()
	var out, complaint bytes.Buffer
	args = append(args, "--project="+s.project.Root)
	if (cli.Tool{Verbs: Verb.Verbs}).Run(t.Context(), args, cli.IO{Out: &out, Err: &complaint}) != 0 {
		t.Fatal(args, complaint.String())
	}
	var zero R
	for reader := stream.NewReader(&out); ; {
		line, err := reader.Next()
		if err != nil {
			return found
		}
		if line.Type == zero.Type() && stream.Collect(line, &found) != nil {
			t.Fatalf("cannot decode %s", line.Raw)
		}
	}
}

func user(text string) record.Turn { return record.Turn{Role: record.TurnUser, Text: text} }

func TestSavesOnlyEverAdd(t *testing.T) {
	s, random := newShelf(t), rand.New(rand.NewPCG(1, 2))
	var want []string
	for range 12 {
		var turns []record.Record
		for range 30 {
			n := random.IntN(200)
			text := fmt.Sprintf("turn%d\n%s.", n, strings.Repeat("é word ", n*4))
			if turns = append(turns, user(text)); !slices.Contains(want, text) {
				want = append(want, text)
			}
		}
		s.mustKeep(t, "s1", turns...)
	}
	turns := ask[record.Turn](t, s, "export")
	if !slices.EqualFunc(turns, want, func(turn record.Turn, text string) bool { return turn.Text == text }) {
		t.Fatalf("%d turns are kept of %d, or they differ", len(turns), len(want))
	}
	for _, turn := range []record.Turn{turns[0], turns[len(turns)/2], turns[len(turns)-1]} {
		name, _, _ := strings.Cut(turn.Text, "\n")
		for _, args := range [][]string{{"search", name}, {"grep", "^" + name + "$"}, {"peek", "s1", fmt.Sprint("--lines=", turn.Line)}} {
			if found := ask[record.Passage](t, s, args...); len(found) == 0 || found[0].Line != turn.Line || !strings.HasPrefix(found[0].Text, name) {
				t.Errorf("%q does not lead to line %d: %.200v", args, turn.Line, found)
			}
		}
	}
	// Any zstd reader passes over the frames that hold no turns.
	data, _ := os.ReadFile(s.path("s1"))
	if plain, err := decoder().DecodeAll(data, nil); err != nil || bytes.Count(plain, []byte("\n")) != len(want) {
		t.Errorf("the file is not plain zstd: %v", err)
	}
}

func TestPagesJoinUp(t *testing.T) {
	s := newShelf(t)
	var turns []record.Record
	for i := range 60 {
		turns = append(turns, user(fmt.Sprintf("needle %d\n%s", i, strings.Repeat("hay ", 5*i)+"end")))
	}
	s.mustKeep(t, "s1", turns...)
	lines := func(passages []record.Passage) (all []string) {
		for _, p := range passages {
			all = append(all, strings.Split(p.Text, "\n")...)
		}
		return all
	}
	for _, args := range [][]string{{"peek", "s1"}, {"grep", "needle|end"}, {"search", "needles", "--limit=99"}} {
		var paged []string
		pages := 0
		for next := "--budget=500"; next != ""; pages++ {
			page := append(slices.Clone(args), "--budget=500", next)
			got := lines(ask[record.Passage](t, s, page...))
			if size := len(strings.Join(got, "\n")); size == 0 || size > 500*bytesPerToken {
				t.Fatalf("%q gives %d bytes", page, size)
			}
			paged, next = append(paged, got...), ""
			for _, rest := range ask[record.Rest](t, s, page...) {
				if next = fmt.Sprint("--skip=", rest.Skip); rest.Lines != "" {
					next = "--lines=" + rest.Lines
				}
			}
		}
		if whole := lines(ask[record.Passage](t, s, append(args, "--budget=99999")...)); pages < 3 || !slices.Equal(paged, whole) {
			t.Errorf("%q: %d pages give %d lines, and one gives %d", args, pages, len(paged), len(whole))
		}
	}
	around := ask[record.Passage](t, s, "peek", "s1:120", "--radius=100", "--budget=500")
	if last := around[len(around)-1]; around[0].Line >= 120 || last.Line+strings.Count(last.Text, "\n") < 120 {
		t.Errorf("the line that was asked for was cut: %v", around)
	}
}

func TestWhatIsKeptOfATurn(t *testing.T) {
	const token = "ghp_" + "a1B2c3D4e5F6g7H8i9J0k1L2m3N4o5P6q7R8"
	filler := strings.Repeat("x ", maxToolText/4-10)
	for text, want := range map[string]string{
		filler + token + " " + filler + filler:                 "bytes were cut]",
		"\x1b[31m" + token + "\x1b[0m\r\nnext":                 "]\nnext",
		"data:image/png;base64," + strings.Repeat("aB3/", 200): "base64," + blobMark,
		"\x7fELF\x00\x00\x00\x01":                              blobMark,
	} {
		got := prepared(record.Turn{Role: record.TurnResult, Text: text}).Text
		if !strings.Contains(got, want) || strings.Contains(got, "ghp_") || len(got) > maxToolText+100 {
			t.Errorf("%.40q became %.80q", text, got)
		}
	}
}

func TestSearchPrefersRareWordsAndSpeech(t *testing.T) {
	s := newShelf(t)
	s.mustKeep(t, "a", user("the tests pass"), user("the tests fail"), record.Turn{Role: record.TurnResult, Text: "cache was dropped"})
	s.mustKeep(t, "b", user("tests, tests and tests"), user("dropping the cache"), user("nothing else"))
	found := ask[record.Passage](t, s, "search", "why did the tests drop caches?")
	if len(found) != 5 || found[0].Text != "dropping the cache" || found[1].Text != "cache was dropped" {
		t.Errorf("got %v", found)
	}
}

func TestRetention(t *testing.T) {
	s := newShelf(t)
	for days, id := range []string{"new", "old", "older", "oldest"} {
		s.mustKeep(t, id, user("hello"))
		if then := time.Now().AddDate(0, 0, -10*days-1); os.Chtimes(s.path(id), then, then) != nil {
			t.Fatal("cannot age", id)
		}
	}
	info, _ := os.Stat(s.path("older"))
	for _, step := range []struct{ limit, value, want string }{
		{"MAX_DAYS", "25", "new old older"}, {"MAX_MB", fmt.Sprint(2.5 * float64(info.Size()) / 1e6), "new old"}, {"MAX_MB", "0.000001", "new"},
	} {
		t.Setenv("NEURALMIND_TRANSCRIPTS_"+step.limit, step.value)
		s.mustKeep(t, "new", user("hello"))
		if names, err := s.choose(); err != nil || strings.Join(names, " ") != step.want {
			t.Errorf("%v leaves %v, %v", step, names, err)
		}
	}
}

func TestDamageAndRacesLoseNothing(t *testing.T) {
	s := newShelf(t)
	s.mustKeep(t, "../sound", user("hello"))
	s.mustKeep(t, "cut", user("hello there"))
	if err := os.Truncate(s.path("cut"), 40); err != nil {
		t.Fatal(err)
	}
	if len(ask[record.Passage](t, s, "search", "hello")) != 1 || len(ask[record.Diagnostic](t, s, "list")) != 1 {
		t.Error("a damaged transcript must be reported, and hide no other")
	}
	if s.keep(t, "cut", user("more")) == nil {
		t.Error("a damaged transcript was overwritten")
	}
	if s.keep(t, "deleted", user("the tail"), record.Bookmark{From: 100, Offset: 200}) == nil {
		t.Error("the tail of a deleted transcript was kept as the whole")
	}
}

// Transcripts outlive releases. The fixture also has an index of another splitter's.
func TestTheFirstFormatOpens(t *testing.T) {
	s := newShelf(t)
	s.mustKeep(t, "s1", user("replaced below"))
	data, err := os.ReadFile("testdata/version1.jsonl.zst")
	if err != nil || os.WriteFile(s.path("s1"), bytes.Replace(data, []byte(`"words":1`), []byte(`"words":0`), 1), 0o600) != nil {
		t.Fatal(err)
	}
	s.mustKeep(t, "s1", user("rounding again"))
	if found := ask[record.Passage](t, s, "search", "rounded"); len(found) != 2 || found[1].Text != "why does the tax round down?" {
		t.Errorf("got %v", found)
	}
}
