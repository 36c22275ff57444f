package bank

import (
	"path/filepath"
	"testing"
)

func TestCompare(t *testing.T) {
	want := [][]string{{"north", "40000000"}, {"south", "2.333333"}, {"", "2.333333"}}
	north, south, blank := []any{"north", 4e7}, []any{"south", 2.3333}, []any{nil, 2.3333}
	for name, c := range map[string]struct {
		got            [][]any
		ordered, right bool
	}{
		"the same":         {[][]any{north, south, blank}, true, true},
		"a tie reversed":   {[][]any{north, blank, south}, true, true},
		"any order":        {[][]any{south, blank, north}, false, true},
		"more columns":     {[][]any{{4e7, true, "north"}, {2.3333, true, "south"}, {2.3333, true, nil}}, true, true},
		"the wrong order":  {[][]any{south, blank, north}, true, false},
		"off by one":       {[][]any{{"north", 4e7 + 1}, south, blank}, false, false},
		"a wrong fraction": {[][]any{north, {"south", 2.333}, blank}, false, false},
		"a wrong label":    {[][]any{north, {"east", 2.3333}, blank}, false, false},
		"swapped labels":   {[][]any{{"south", 4e7}, {"north", 2.3333}, blank}, false, false},
		"zero for null":    {[][]any{north, south, {0.0, 2.3333}}, false, false},
		"a missing row":    {[][]any{north, south}, false, false},
		"an extra row":     {[][]any{north, south, blank, {"west", 1.0}}, false, false},
		"a repeated row":   {[][]any{north, south, south}, false, false},
		"a missing column": {[][]any{{"north"}, {"south"}, {nil}}, false, false},
		"no rows":          {nil, false, false},
	} {
		if err := Compare(want, c.got, c.ordered); (err == nil) != c.right {
			t.Errorf("%s: right is %v, but the difference is %v", name, c.right, err)
		}
	}
}

func TestTheBankIsWellFormed(t *testing.T) {
	sets, err := Read(filepath.Join("..", "..", "bench", "ask", "*", "*.yaml"))
	if err != nil {
		t.Fatal(err)
	}
	for _, set := range sets {
		asked := map[string]bool{}
		check := func(question, label string) {
			if question == "" || label == "" || asked[question] {
				t.Errorf("%s: %q is empty, unlabelled or repeated", set.Name(), question)
			}
			asked[question] = true
		}
		for _, half := range set.Halves {
			for _, question := range half.Questions {
				check(question.Ask, question.SQL)
			}
			for _, trap := range half.Traps {
				check(trap.Ask, trap.Why)
			}
		}
	}
}
