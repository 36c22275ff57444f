package scip

import (
	"reflect"
	"testing"
)

func TestDecodePrefersTypedRanges(t *testing.T) {
	const occurrence = "\x0a\x03\x09\x09\x09" + "\x12\x02a#" + "\x18\x09" + "\x42\x04\x10\x02\x18\x03"
	index, err := Decode([]byte("\x12\x16" + "\x0a\x01f" + "\x12\x11" + occurrence))
	want := []Occurrence{{Symbol: "a#", Definition: true, Line: 1, Start: 2, End: 3}}
	if err != nil || !reflect.DeepEqual(index.Documents[0].Occurrences, want) {
		t.Errorf("got %+v, %v", index, err)
	}
}

func TestSymbols(t *testing.T) {
	for symbol, want := range map[Symbol][2]string{
		"s m p 1 `a.b`/Cart#":                {"Cart", "s m p 1 `a.b`/Cart#"},
		"s m p 1 Cart#add(+1).":              {"add", "s m p 1 Cart#add(+1)."},
		"s m p 1 Cart#`<init>`(+2).":         {"<init>", "s m p 1 Cart#"},
		"s m p 1 Cart#`<init>`().helper().":  {"helper", "s m p 1 Cart#`<init>`().helper()."},
		"s m p 1 impl#[Cart][Display]fmt().": {"fmt", "s m p 1 impl#[Cart][Display]fmt()."},
	} {
		if got := [2]string{symbol.Name(), string(symbol.Constructed())}; got != want {
			t.Errorf("%s: got %q", symbol, got)
		}
	}
}

func TestCutCountsInTheEncoding(t *testing.T) {
	for encoding, starts := range map[Encoding][]int{UTF8: {5}, UTF16: {3}, UTF32: {2}, Unspecified: {3, 5}} {
		for _, start := range starts {
			if _, name, _, _ := encoding.Cut("😀 f(1, 2)", Occurrence{Symbol: "s m p 1 f().", Start: start, End: start + 1}); name != "f" {
				t.Errorf("encoding %d, column %d: got %q", encoding, start, name)
			}
		}
	}
}
