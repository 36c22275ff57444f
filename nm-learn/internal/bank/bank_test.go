package bank

import (
	"encoding/json"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/tidwall/gjson"

	"neuralmind/schema/project"
	"neuralmind/schema/record"
)

func TestCellsAreComparedByType(t *testing.T) {
	for _, c := range []struct {
		want string
		cell any
		same bool
	}{
		{"12.35", json.Number("12.3456"), true}, {"12.34", json.Number("12.3456"), false}, {"12", json.Number("12.4"), false},
		{"1,200.50", json.Number("1200.5"), true}, {"1,2", json.Number("12"), false}, {"12.5%", json.Number("12.5"), true},
		{"9007199254740992", json.Number("9007199254740993"), false}, {"-0.5", json.Number("0.5"), false},
		{" north", "North", true}, {"7", "007", false}, {"4 March 2019", "2019-03-04", true}, {"soon", "2019-03-04", false},
		{"TRUE", true, true}, {"0", nil, false}, {"", nil, true},
	} {
		if same(c.want, c.cell) != c.same {
			t.Errorf("%q against %#v is not %v", c.want, c.cell, c.same)
		}
	}
}

func TestAddingKeepsWhatPeopleWrote(t *testing.T) {
	for text, kept := range map[string]string{
		"# ours\n": "# ours", "[]": "", "\ufeff- question: a # why\r\n  value: 007": "value: 007", `[{"question": "a"}]`: `"a"`, "---\n- question: a\n---\n": "question: a",
	} {
		p := project.Project{Root: t.TempDir()}
		p.Root, _ = filepath.EvalSymlinks(p.Root)
		path := filepath.Join(p.Root, GoldenFile)
		if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
		if err := store(p, record.Expectation{Bank: record.BankGolden, Question: "b: #1", Value: "null"}); err != nil {
			t.Fatalf("%q: %v", text, err)
		}
		saved, _ := os.ReadFile(path)
		f, err := open(p, record.BankGolden)
		if err != nil || !strings.Contains(string(saved), kept) || f.entries[len(f.entries)-1].Value != "null" {
			t.Errorf("%q became %q: %v", text, saved, err)
		}
	}
}

func TestAQuestionThatFoundItsProbeIsNoGap(t *testing.T) {
	asks := gjson.Parse(`[{"question":"a b","refusal":"no_probe"},{"question":"c","refusal":"no_probe"},{"question":"A b?","probe":"p"}]`)
	if got := stillRefused(asks.Array()); len(got) != 1 || got[0].question != "c" {
		t.Errorf("got %+v", got)
	}
}
