package redact

import (
	"slices"
	"testing"
)

func TestPersonalShapesAreMasked(t *testing.T) {
	for value, kind := range map[string]string{
		"a.b+c@example.co.uk": "email", "4111 1111 1111 1111": "card", "4111111111111111": "card", "3782-822463-10005": "card",
		"078-05-1120": "id", "123456789": "id", "+44 20 7946 0958": "phone", "(212) 555-0100": "phone", "020 7946 0958": "phone",
		"GB82 WEST 1234 5698 7654 32": "iban",
	} {
		masked, kinds := MaskPersonal("orders of " + value + "?")
		if masked != "orders of [REDACTED:"+kind+"]?" || !slices.Equal(kinds, []string{kind}) {
			t.Errorf("%s became %q, of the kinds %v", value, masked, kinds)
		}
		if _, again := MaskPersonal(masked); again != nil {
			t.Errorf("%q is masked again, as %v", masked, again)
		}
	}
}

func TestDatesAndAmountsAreNotPersonal(t *testing.T) {
	for _, text := range []string{"from 2019-03-04 to 2019-03-05 10:00:00", "over 1,000,000.50", "top 10 in 2018-2019", "03/04/2019", "01-02-2019"} {
		if masked, _ := MaskPersonal(text); masked != text {
			t.Errorf("%q became %q", text, masked)
		}
	}
}

func TestValuesAreMaskedAsWholeWords(t *testing.T) {
	got := MaskValues("ANN  lee's and ann,ann planned", []string{"Ann", "Ann Lee", ""})
	if want := "[REDACTED:personal]'s and [REDACTED:personal],[REDACTED:personal] planned"; got != want {
		t.Errorf("got %q", got)
	}
}
