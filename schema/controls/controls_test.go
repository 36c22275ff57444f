package controls

// neuralmind:example-file

import (
	"strings"
	"testing"
)

func TestFind(t *testing.T) {
	for text, want := range map[string]string{
		"// AC.L2-3.1.1: Authorized access.":        "CMMC AC.L2-3.1.1=Authorized access",
		"# nist sp 800-53 ia-5(1)(a): Passwords":    "NIST IA-5(1)(A)=Passwords",
		"# NIST AC-1, AC-2: Policy":                 "NIST AC-1=Policy; NIST AC-2=Policy",
		"NIST\u00a0AC-1\u00a0Policy":                "NIST AC-1=Policy",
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
		var all []string
		for _, a := range Find(text, All()) {
			all = append(all, a.Control()+"="+a.Label)
		}
		if got := strings.Join(all, "; "); got != want {
			t.Errorf("%q gives %q, want %q", text, got, want)
		}
	}
}

func TestAsked(t *testing.T) {
	for question, want := range map[string]string{
		"what implements cc6.1?":           "CC6.1",
		"AC.L2-3.1.1, A.9.2.1 or AU-3(1).": "AC.L2-3.1.1 A.9.2.1 AU-3(1)",
		"ITGC-CM-001 and 164.312(a)(1)":    "ITGC-CM-001 164.312(A)(1)",
		"utf-8 in python3.10 and v1.2":     "",
	} {
		if got := strings.Join(Asked(question), " "); got != want {
			t.Errorf("%q gives %q, want %q", question, got, want)
		}
	}
}
