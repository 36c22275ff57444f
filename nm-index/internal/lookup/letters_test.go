package lookup

import "testing"

func TestLettersAreThoseOfEitherCaseAndNothingElse(t *testing.T) {
	for name, want := range map[string]uint32{"aB_c": 0b111, "Zz": 1 << 25, "_09@[`{é": 0} {
		if got := letters(name); got != want {
			t.Errorf("letters(%q) = %b, want %b", name, got, want)
		}
	}
}
