package annotation

// neuralmind:example-file

import (
	"fmt"
	"strings"
	"testing"

	"neuralmind/schema/record"
)

func describe(found []record.Annotation, one func(record.Annotation) string) string {
	var all []string
	for _, a := range found {
		all = append(all, one(a))
	}
	return strings.Join(all, "; ")
}

func TestMatch(t *testing.T) {
	for text, want := range map[string]string{
		"// AC.L2-3.1.1: Authorized access.":        "CMMC AC.L2-3.1.1=Authorized access",
		"# nist sp 800-53 ia-5(1)(a): Passwords":    "NIST IA-5(1)(A)=Passwords",
		"# NIST AC-1, AC-2: Policy":                 "NIST AC-1=Policy; NIST AC-2=Policy",
		"# ITGC-CM-001 - Approved":                  "SOX ITGC ITGC-CM-001=Approved",
		"/* 164.312(a)(1): Access */ f()":           "HIPAA 164.312(A)(1)=Access",
		"<!-- Compliance: A.9.2.1: Users -->":       "ISO 27001 A.9.2.1=Users",
		"**SOC 2 Controls:** CC3.1, A1.1\n---":      "SOC2 CC3.1=; SOC2 A1.1=",
		"SOC2 CC6.7 — TLS1.2, v1.2 (and CC6.1)":     "SOC2 CC6.7=TLS1.2, v1.2 (and CC6.1); SOC2 CC6.1=TLS1.2, v1.2 (and CC6.1)",
		"SOC 2 CC6.1: x # neuralmind:example":       "",
		"SOC 2 CC6.1: x\nneuralmind:example-file":   "",
		"neuralmind:example\nSOC 2 CC6.1: x":        "SOC2 CC6.1=x",
		"| CC6.1 | bare |":                          "",
		"Compliance: AC-1: needs its own marker":    "",
		"noncompliance: CC6.1 x, SOC 20 CC6.1 x":    "",
		"SOC 2\nCC6.1: on another line":             "",
		"compliance of v0.13 and a.5.5 0 0":         "",
		"pianist AC-1: x, 2164.312(a) y":            "",
		"SOC 2" + strings.Repeat(" ", 33) + "CC6.1": "",
	} {
		if got := describe(match(text, frameworks()), func(a record.Annotation) string { return a.Control() + "=" + a.Label }); got != want {
			t.Errorf("%q gives %q, want %q", text, got, want)
		}
	}
}

func TestSecretsAreMasked(t *testing.T) {
	key := "ghp_" + strings.Repeat("aB3xY9", 6)
	if found := match("SOC 2 CC6.1: with "+key, frameworks()); len(found) != 1 || strings.Contains(found[0].Label+found[0].Text, key) {
		t.Errorf("got %+v", found)
	}
}

func TestEachAnnotatesItsSymbol(t *testing.T) {
	const code = "# NIST AC-1: file\n\nimport os\n\nclass A:\n    # NIST AC-2: above\n    @wrap\n    def f(self):\n        pass\n\n    def g(self):\n        x() # NIST AC-3: inside\n"
	for _, saved := range []string{code, "\uFEFF" + strings.ReplaceAll(code, "\n", "\r\n")} {
		found := annotationsOf(record.File{Path: "a.py"}, []byte(saved), frameworks())
		if got := describe(found, func(a record.Annotation) string { return fmt.Sprint(a.Line, " ", a.Symbol) }); got != "1 ; 6 A.f; 12 A.g" {
			t.Errorf("got %q", got)
		}
	}
}

func TestALossIsLaidAtItsSymbol(t *testing.T) {
	f, g := record.Annotation{ControlID: "CC6.1", Symbol: "f", Lines: record.Span{1, 3}}, record.Annotation{ControlID: "CC6.1", Symbol: "g", Lines: record.Span{5, 7}}
	found := affected(record.Change{Cuts: []int{0}}, []record.Annotation{f, g}, []record.Annotation{g})
	if got := describe(found, func(a record.Annotation) string { return a.Symbol + " " + string(a.Effect) }); got != "g nearby; f removed" {
		t.Errorf("got %q", got)
	}
}
