package sheet

import (
	"strings"
	"testing"
)

func TestFormulasBecomeText(t *testing.T) {
	for _, text := range []string{"=1+1", "+A1", "-1+2", "@SUM(A1)", "\tx", "\rx", "  =1", "\u00a0\u3000=1", "\u200b=1", "＝1", "－A1", "＠x", "-Inf", "-0x1p2", "-"} {
		if got := Cell(text); got != "'"+text {
			t.Errorf("Cell(%q) = %q", text, got)
		}
	}
}

func TestNumbersAndPlainTextStay(t *testing.T) {
	for _, text := range []string{"", "-1", "+2.5", "-1e-3", "12", "a=b", " x", "Привет"} {
		if got := Cell(text); got != text {
			t.Errorf("Cell(%q) = %q", text, got)
		}
	}
}

func TestWrite(t *testing.T) {
	var out strings.Builder
	if err := Write(&out, []string{"name", "n"}, [][]string{{"=é,\"x\"", "-1"}}); err != nil {
		t.Fatal(err)
	}
	if want := "\uFEFFname,n\n\"'=é,\"\"x\"\"\",-1\n"; out.String() != want {
		t.Errorf("got %q, want %q", out.String(), want)
	}
}
