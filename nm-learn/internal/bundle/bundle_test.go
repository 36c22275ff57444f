package bundle

import (
	"bytes"
	"errors"
	"fmt"
	"strings"
	"testing"
	"unicode/utf16"
)

func holding(synapses string) string {
	return `{"format":"neuralmind.synapse-bundle","version":1,"namespace":"shared","synapses":[` + "\n" + synapses + "\n]}"
}

func mustRead(t *testing.T, text string) *Bundle {
	t.Helper()
	b, err := Read(strings.NewReader(text))
	if err != nil {
		t.Fatal(err)
	}
	return b
}

func TestAFileReadsTheSameHoweverItWasSaved(t *testing.T) {
	clean := mustRead(t, holding(`{"source":"é_py","target":"a_py","weight":0.5}`)).Encode()
	wide := []byte{0xff, 0xfe}
	for _, unit := range utf16.Encode([]rune(string(clean))) {
		wide = append(wide, byte(unit), byte(unit>>8))
	}
	for _, saved := range []string{string(clean), "\ufeff" + string(clean), strings.ReplaceAll(string(clean), "\n", "\r\n"), string(wide)} {
		if got := mustRead(t, saved).Encode(); !bytes.Equal(got, clean) {
			t.Errorf("%q became %s", saved, got)
		}
	}
}

func TestEntriesMergeByTheirLargestNumbersWithinTheLimits(t *testing.T) {
	b := mustRead(t, holding(`{"source":"b","target":"a","weight":1e300}, {"source":"a","target":"b","weight":0.1,"activation_count":1e30},
		{"source":"a","target":"a","weight":1}, {"source":"a","target":"c","weight":0.2}`))
	if len(b.Synapses) != 2 || b.Synapses[Pair{"a", "b"}] != (Strength{1, maxCount}) || b.Synapses[Pair{"a", "c"}] != (Strength{0.2, 1}) {
		t.Errorf("got %v", b.Synapses)
	}
	if b.Synapses.Cap(1) != 1 || b.Synapses[Pair{"a", "b"}].Weight != 1 {
		t.Errorf("the cap left %v", b.Synapses)
	}
}

func TestMalformedBundlesAreRefusedWithTheirCause(t *testing.T) {
	named := func(name string) string { return holding(fmt.Sprintf(`{"source":"a","target":"%s"}`, name)) }
	for cause, text := range map[string]string{
		"it is empty":                       " \n",
		"it cannot be a JSON array":         "[]",
		"its format is":                     "{}",
		"needs a newer":                     strings.Replace(holding(""), `"version":1`, `"version":2`, 1),
		"names no namespace":                strings.Replace(holding(""), "shared", " ", 1),
		"line 2 is not valid JSON":          holding("{,}"),
		"synapses[0]: a source or a target": holding("null"),
		"synapses[1]: weight cannot be":     holding(`{"source":"a","target":"b"},{"source":"a","target":"c","weight":"1"}`),
		"is negative":                       holding(`{"source":"a","target":"b","weight":-1}`),
		`\x1b[2J" holds a control`:          named(`\u001b[2J`),
		`\nb" holds a control`:              named(`a\nb`),
		"limit of 1024 bytes":               named(strings.Repeat("x", maxNameBytes+1)),
		"limit of 32 MB":                    strings.Repeat(" ", maxBytes+1),
	} {
		if _, err := Read(strings.NewReader(text)); err == nil || !strings.Contains(err.Error(), cause) {
			t.Errorf("want %q, got %v", cause, err)
		}
	}
}

func TestAConflictIsResolvedToBothSidesAndNotTheirBase(t *testing.T) {
	_, err := Read(strings.NewReader(holding(`<<<<<<< HEAD
{"source":"a","target":"ours"}
||||||| base
{"source":"a","target":"base"}
=======
{"source":"a","target":"theirs"}
>>>>>>> other`)))
	conflict, ok := errors.AsType[*Conflict](err)
	if !ok || conflict.line != 2 {
		t.Fatalf("got %v", err)
	}
	if b, ok := conflict.Resolve(); !ok || fmt.Sprint(Pairs(b.Synapses)) != "[{a ours} {a theirs}]" {
		t.Errorf("got %v", b)
	}
}
