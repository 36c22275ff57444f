package wordpiece

import (
	"cmp"
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"sort"
	"strings"

	"neuralmind/schema/settings"
)

// description is the part of a tokenizer.json that BERT tokenisation depends on.
type description struct {
	Normalizer struct {
		Type         string `json:"type"`
		Lowercase    bool   `json:"lowercase"`
		StripAccents *bool  `json:"strip_accents"`
		SplitChinese bool   `json:"handle_chinese_chars"`
	} `json:"normalizer"`
	Model struct {
		Type    string          `json:"type"`
		Unknown string          `json:"unk_token"`
		Prefix  string          `json:"continuing_subword_prefix"`
		MaxWord int             `json:"max_input_chars_per_word"`
		Vocab   json.RawMessage `json:"vocab"`
	} `json:"model"`
}

// Parse reads a Hugging Face tokenizer.json.
func Parse(data []byte) (*Tokenizer, error) {
	var file description
	if err := json.Unmarshal([]byte(settings.Text(data)), &file); err != nil {
		return nil, err
	}
	normalizer, model := file.Normalizer, file.Model
	if cmp.Or(model.Type, "WordPiece") != "WordPiece" || normalizer.Type != "BertNormalizer" {
		return nil, fmt.Errorf("only WordPiece with BertNormalizer is supported, not %q with %q", model.Type, normalizer.Type)
	}
	var ids map[string]int32
	if err := json.Unmarshal(model.Vocab, &ids); err != nil {
		return nil, fmt.Errorf("reading the vocabulary: %w", err)
	}
	t := &Tokenizer{
		Vocabulary:   newVocabulary(ids),
		Lowercase:    normalizer.Lowercase,
		StripAccents: *cmp.Or(normalizer.StripAccents, &normalizer.Lowercase),
		SplitChinese: normalizer.SplitChinese,
		Prefix:       model.Prefix,
		MaxWord:      model.MaxWord,
	}
	var err [3]error
	t.Unknown, err[0] = t.Vocabulary.required(model.Unknown)
	t.Opening, err[1] = t.Vocabulary.required("[CLS]", "<s>")
	t.Closing, err[2] = t.Vocabulary.required("[SEP]", "</s>")
	return t, cmp.Or(err[:]...)
}

// Vocabulary maps tokens to ids. It is three flat values rather than a map, so
// that a saved copy loads without hashing 30,000 strings.
type Vocabulary struct {
	// Tokens is every token, sorted and joined. Token i is Tokens[Bounds[i]:Bounds[i+1]].
	Tokens string
	Bounds []int32
	IDs    []int32
}

func newVocabulary(ids map[string]int32) Vocabulary {
	tokens := slices.Sorted(maps.Keys(ids))
	v := Vocabulary{Tokens: strings.Join(tokens, ""), Bounds: []int32{0}}
	for i, token := range tokens {
		v.Bounds = append(v.Bounds, v.Bounds[i]+int32(len(token)))
		v.IDs = append(v.IDs, ids[token])
	}
	return v
}

func (v Vocabulary) find(token string) (id int64, ok bool) {
	i, ok := sort.Find(len(v.IDs), func(i int) int {
		return strings.Compare(token, v.Tokens[v.Bounds[i]:v.Bounds[i+1]])
	})
	if !ok {
		return 0, false
	}
	return int64(v.IDs[i]), true
}

// required returns the id of the first of a token's spellings that is known.
func (v Vocabulary) required(spellings ...string) (int64, error) {
	for _, token := range spellings {
		if id, ok := v.find(token); ok {
			return id, nil
		}
	}
	return 0, fmt.Errorf("the vocabulary lacks the token %q", spellings[0])
}
