package wordpiece

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"neuralmind/nm-embed/internal/fixture"
)

func TestIDsEqualTheReference(t *testing.T) {
	data, err := os.ReadFile(filepath.Join(fixture.Model(t), "tokenizer.json"))
	if err != nil {
		t.Fatal(err)
	}
	tokenizer, err := Parse(data)
	if err != nil {
		t.Fatal(err)
	}
	for _, c := range fixture.Reference(t) {
		if got := tokenizer.Encode(c.Text, c.Limit); !slices.Equal(got, c.IDs) {
			t.Errorf("%q:\n got %v\nwant %v", c.Text, got, c.IDs)
		}
	}
}

func TestOtherTokenizersAreRefused(t *testing.T) {
	for description, want := range map[string]string{
		`{"model":{"type":"Unigram","vocab":[["a",0]]}}`:                                         "only WordPiece",
		`{"normalizer":{"type":"BertNormalizer"},"model":{"unk_token":"[UNK]","vocab":{"a":0}}}`: "[UNK]",
	} {
		if _, err := Parse([]byte(description)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s gave %v", description, err)
		}
	}
}
