package language

import (
	"strings"
	"testing"
)

func TestNewOfAValueParses(t *testing.T) {
	for argument, isType := range map[string]bool{
		"1.5": false, `a == "new(1)"`: false, "f(new(2))": false, "a.b.c": false, "m[k.a.b]": false, "T{}": false,
		"T": true, "p.T[int]": true, "[]*T": true, "struct{ a int }": true,
	} {
		code := "\ufeffpackage a\n\nfunc f() { use(new(" + argument + ")) }\n"
		if kept := strings.Contains(blankNewOfValue(code), "use(new("); kept != isType {
			t.Errorf("new(%s): kept is %v", argument, kept)
		}
		if root, err := Named("go").ParsePrepared(code); err != nil || root.HasError() {
			t.Errorf("new(%s) does not parse: %v", argument, err)
		}
	}
	if broken := "new(1"; blankNewOfValue(broken) != broken {
		t.Error("text that is not Go was changed")
	}
}
