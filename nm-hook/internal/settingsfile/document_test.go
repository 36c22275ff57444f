package settingsfile

import (
	"errors"
	"math/rand/v2"
	"strings"
	"testing"
)

var (
	serverPath = Path{"servers", "ours"}
	server     = Object{{"command", "run"}, {"args", []string{}}}
)

func text(t *testing.T, d *Document) string {
	t.Helper()
	text, err := d.Text()
	if err != nil {
		t.Fatalf("%v in\n%s", err, text)
	}
	return text
}

func TestAnEntryFollowsTheLayoutAndLeavesNoTrace(t *testing.T) {
	for _, c := range []struct {
		name          string
		format        Format
		before, after string
	}{
		{"JSON on one line", JSON, `{"a":1}`, `{"a":1,"servers": {"ours":{"command":"run","args":[]}}}`},
		{"JSON with tabs, CRLF and a last comment", JSON,
			"{\r\n\t\"servers\": {\r\n\t\t\"a\": 1.0 // mine  \r\n\t}\r\n} // end",
			"{\r\n\t\"servers\": {\r\n\t\t\"a\": 1.0, // mine  \r\n\t\t\"ours\": {\r\n\t\t\t\"command\": \"run\",\r\n\t\t\t\"args\": []\r\n\t\t}\r\n\t}\r\n} // end"},
		{"JSON with a slash in a string, before a bracket on the same line", JSON,
			"{\n \"servers\": {\"a\": \"./a\"}\n}",
			"{\n \"servers\": {\"a\": \"./a\",\n  \"ours\": {\n   \"command\": \"run\",\n   \"args\": []\n  }}\n}"},
		{"JSON with trailing commas", RelaxedJSON,
			"{\n \"servers\": {\n  \"a\": 1,\n },\n}",
			"{\n \"servers\": {\n  \"a\": 1,\n  \"ours\": {\n   \"command\": \"run\",\n   \"args\": []\n  },\n },\n}"},
		{"TOML that spells our header in a string", TOML,
			"note = '''\n[servers.ours]\n''' # mine\n[servers.a]\nx = nan",
			"note = '''\n[servers.ours]\n''' # mine\n[servers.a]\nx = nan\n\n[servers.ours]\ncommand = \"run\"\nargs = []"},
		{"empty TOML", TOML, "", "[servers.ours]\ncommand = \"run\"\nargs = []\n"},
		{"YAML with CRLF and comments", YAML,
			"# top\r\nservers:\r\n    a: |\r\n      text\r\n\r\n# next\r\nb: 1\r\n",
			"# top\r\nservers:\r\n    a: |\r\n      text\r\n    ours:\r\n      command: run\r\n      args: []\r\n\r\n# next\r\nb: 1\r\n"},
		{"YAML of comments alone", YAML, "# nothing yet", "# nothing yet\nservers:\n  ours:\n    command: run\n    args: []"},
	} {
		t.Run(c.name, func(t *testing.T) {
			d := Parse(c.format, c.before)
			if d.Set(serverPath, server); text(t, d) != c.after {
				t.Errorf("got\n%q, want\n%q", text(t, d), c.after)
			}
			if d.Remove(serverPath); text(t, d) != c.before {
				t.Errorf("removing left %q", text(t, d))
			}
		})
	}
}

func TestYAMLListsKeepTheirStyle(t *testing.T) {
	for before, after := range map[string]string{
		"l:\n- a\n- b # two\nz: 1\n": "l:\n- a\n- b # two\n- ours\nz: 1\n",
		"l: ['a', b ] # two\n":       "l: ['a', b, ours ] # two\n",
		"l: [\n  a,\n]\n":            "l: [\n  a, ours,\n]\n",
		"l: []\n":                    "l: [ours]\n",
		"l: # none\nz: 1\n":          "l: # none\n  - ours\nz: 1\n",
		"---\nl: null\n":             "---\nl:\n  - ours\n",
	} {
		d := Parse(YAML, before)
		if d.Add(Path{"l"}, "ours"); text(t, d) != after {
			t.Errorf("%q became %q, want %q", before, text(t, d), after)
		}
		if n := len(d.List(Path{"l"})); n > 1 {
			if d.Remove(Path{"l", n - 1}); text(t, d) != before {
				t.Errorf("%q came back as %q", before, text(t, d))
			}
		}
	}
}

func TestRemovingATOMLTableTakesItsSubtablesAndNoComment(t *testing.T) {
	d := Parse(TOML, "[servers.\"ours\"]\nargs = [\n 1,\n]\n# about a\n[a]\nx = 1\n\n[servers.ours.env]\nK = \"v\"\n")
	if d.Remove(serverPath); text(t, d) != "# about a\n[a]\nx = 1\n" {
		t.Errorf("got %q", text(t, d))
	}
}

func TestWhatCannotBeEditedIsRefused(t *testing.T) {
	for _, c := range []struct {
		format     Format
		text, want string
	}{
		{JSON, "{\n\"a\": 1,\n}", "line 2: a trailing comma"},
		{JSON, "{\n\"a\" 1}", "line 2, column 5"},
		{JSON, `{"a": "x`, "not valid JSON"},
		{JSON, "/* open", "not valid JSON"},
		{JSON, "[]", "one JSON object"},
		{JSON, `{"servers": []}`, `"servers" should hold named settings`},
		{TOML, "a = 1\nb =", "line 2"},
		{TOML, "servers = { a = 1 }", ErrByHand.Error()},
		{YAML, "a: [", "not valid YAML"},
		{YAML, "- a", "named settings"},
		{YAML, "servers: {a: 1}", ErrByHand.Error()},
		{YAML, "base: &b\n  a: 1\nservers: *b\n", ErrByHand.Error()},
	} {
		d := Parse(c.format, c.text)
		d.Set(serverPath, server)
		if got, err := d.Text(); err == nil || !strings.Contains(err.Error(), c.want) || got != c.text {
			t.Errorf("%q became %q with %v, want %q", c.text, got, err, c.want)
		}
	}
}

// scatter puts random space and comments around every token.
func scatter(random *rand.Rand, tokens string) string {
	gaps := []string{"", "", " ", "\n", "\n\t", "\r\n  ", " /*c*/ ", " //c\n", "\n//c\n  "}
	var text strings.Builder
	for token := range strings.FieldsSeq(tokens) {
		text.WriteString(token + gaps[random.IntN(len(gaps))])
	}
	return text.String()
}

func TestJSONEditsKeepEveryCommentInAnyLayout(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 500 {
		comma := []string{"", ","}[random.IntN(2)]
		before := scatter(random, `{ "l" : [ 0 , 1 , 2 `+comma+` ] , "e" : { } , "z" : 3 `+comma+` }`)
		d := Parse(RelaxedJSON, before)
		d.Add(Path{"l"}, server)
		d.Set(Path{"e", "k"}, server)
		d.Set(serverPath, server)
		d.Remove(Path{"l", random.IntN(4)})
		d.Remove(Path{"l", random.IntN(3)})
		d.Remove(serverPath)
		after, err := d.Text()
		if errors.Is(err, ErrByHand) || len(d.List(Path{"l"})) != 2 || strings.Count(after, "c*/")+strings.Count(after, "//c") != strings.Count(before, "c") {
			t.Fatalf("%q became %q: %v", before, after, err)
		}
	}
}
