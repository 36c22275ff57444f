package wordpiece

import (
	"os"
	"path/filepath"
	"slices"
	"testing"

	"neuralmind/nm-embed/internal/fixture"
)

func FuzzALimitOnlyCutsTheEnd(f *testing.F) {
	data, err := os.ReadFile(filepath.Join(fixture.Model(f), "tokenizer.json"))
	if err != nil {
		f.Fatal(err)
	}
	tokenizer, err := Parse(data)
	if err != nil {
		f.Fatal(err)
	}
	f.Add("Unaffable [SEP] café\u200b 検索 a+b\xff", uint8(5))
	f.Add("a\xf1Ȋ", uint8(5))
	f.Fuzz(func(t *testing.T, text string, room uint8) {
		inner := func(text string, room int) []int64 {
			ids := tokenizer.Encode(text, room+2)
			return ids[1 : len(ids)-1]
		}
		all := inner(text, 8*len(text))
		if slices.Contains(all, tokenizer.Opening) || slices.Contains(all, tokenizer.Closing) {
			t.Errorf("text became a special token: %v", all)
		}
		if got := inner(text, int(room)); !slices.Equal(got, all[:min(len(all), int(room))]) {
			t.Errorf("%v is not the start of %v", got, all)
		}
		if got := inner(text+" "+text, 16*len(text)); !slices.Equal(got, slices.Concat(all, all)) {
			t.Errorf("%v is not twice %v", got, all)
		}
	})
}
