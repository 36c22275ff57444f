package code

import (
	"cmp"
	"testing"

	"neuralmind/nm-select/internal/route/question"
	"neuralmind/schema/record"
)

var readings = map[string][]string{
	"what calls echo": {
		"who calls echo", "Callers of `echo`?", "where is echo() called from", "could you show me who's calling echo",
		"what is echo called by", "echo's callers", "is echo called anywhere?", "are there any callers of echo",
		"give me a list of the callers of echo", "where do we call echo in this repo",
	},
	"what calls list":                                             {"who calls list", "list the callers of list"},
	"what calls save!":                                            {"who calls save!"},
	"what calls echo in a.py":                                     {"who calls echo in a.py"},
	"what calls echo, as functions, counted":                      {"how many functions call echo?"},
	"what calls echo, as files, within tests/":                    {"which files in tests/ call echo"},
	"what calls method Cart.total":                                {"who calls the total method of Cart", "who calls Cart's total method"},
	"the lines that call echo, counted":                           {"how many times is echo called"},
	"what echo calls":                                             {"what does echo call", "what is called by echo", "callees of echo", "echo calls what"},
	"what uses echo, as functions":                                {"which functions use echo"},
	"where struct Cart is defined":                                {"show me the definition of the Cart struct", "where's struct Cart declared"},
	"where Cart is defined":                                       {"where is Cart", "which file defines Cart", "in which file is Cart defined?", "where can I find Cart"},
	"what implements Store":                                       {"which types implement Store", "implementations of Store", "what is Store implemented by"},
	"what extends Cart":                                           {"subclasses of Cart", "what inherits from Cart"},
	"what extends Cart, transitively":                             {"what extends Cart directly or indirectly"},
	"what Cart extends":                                           {"what does Cart extend", "what is Cart a subclass of"},
	"the tests that reach echo":                                   {"which tests cover echo", "tests for echo", "is echo tested?", "what tests should I run if I change echo"},
	"the tests that call or use echo themselves":                  {"which tests call echo"},
	"the files that are committed with a.py":                      {"what changes with a.py", "which files usually change together with a.py"},
	"the files that are committed with a.py, top 1":               {"which file changes most often with a.py"},
	"the decisions and commits behind echo":                       {"why echo", "why does echo exist?", "why was echo added"},
	"the largest files, top 1":                                    {"what is the biggest file?"},
	"the largest files, by bytes, top 5":                          {"five largest files by size"},
	"the largest files, go files only, by lines, top 3":           {"top 3 Go files by line count", "the 3 longest Go source files by lines of code"},
	"the files that most commits changed, in the last 50 commits": {"which files changed most in the last 50 commits"},
	"the symbols that nothing refers to":                          {"dead code", "are there any unused symbols"},
	"the symbols that nothing refers to, as functions, within a/": {"which functions in a/ are never used"},
}

// refusals gives the code of each, or "" where no probe is even near.
var refusals = map[string]string{
	"who does not call echo":           "unconsumed",
	"who calls echo and secho":         "unconsumed",
	"who calls echo most often":        "unconsumed",
	"who calls echo except tests":      "unconsumed",
	"who called echo yesterday":        "unconsumed",
	"does echo call secho":             "unconsumed",
	"what is echo called":              "",
	"is Cart a subclass":               "unconsumed",
	"what is echo the caller of":       "unconsumed",
	"why is echo slow":                 "unconsumed",
	"which tests do not reach echo":    "unconsumed",
	"the most changed files last year": "unconsumed",
	"the second largest file":          "unconsumed",
	"remove the unused functions":      "unconsumed",
	"who calls it":                     "",
	"who calls":                        "",
	"the 500 largest files":            "out_of_range",
	"top 0 largest files":              "out_of_range",
}

func TestPhrasings(t *testing.T) {
	for want, questions := range readings {
		for _, text := range questions {
			if got := Match(question.New(text)); got.Call == nil || got.Call.Reading != want {
				t.Errorf("%q: got %+v %+v, want %q", text, got.Call, got.Refusal, want)
			}
		}
	}
}

func TestRefusals(t *testing.T) {
	for text, want := range refusals {
		if got := Match(question.New(text)); got.Call != nil || cmp.Or(got.Refusal, new(record.Refusal)).Code != want {
			t.Errorf("%q: got %+v %+v, want %s", text, got.Call, got.Refusal, want)
		}
	}
}

func TestTriggersReachTheirProbes(t *testing.T) {
	for _, finding := range menu().Lint() {
		t.Errorf("%.30s ... %s", finding.Message, finding.Message[max(0, len(finding.Message)-150):])
	}
}

func FuzzMatch(f *testing.F) {
	for text := range refusals {
		f.Add(text)
	}
	f.Add("İ's `` 's save? who calls ’s")
	f.Fuzz(func(t *testing.T, text string) {
		if got := Match(question.New(text[:min(len(text), 200)])); got.Call != nil && (got.Refusal != nil || got.Call.Reading == "") {
			t.Errorf("%q: %+v", text, got)
		}
	})
}
