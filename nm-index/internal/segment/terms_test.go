package segment

import "testing"

// A seeded hash of a short name can equal that of another name under another seed.
func TestShortNamesKeepToTheirOwnField(t *testing.T) {
	const letters = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ"
	v := newVocabulary(&keyWriter{lists: map[string]*postingList{}})
	for _, field := range []Field{FieldName, FieldStem, FieldFolder} {
		for _, first := range letters {
			for _, last := range letters {
				for _, text := range []string{string(last), string(first) + string(last), string(first) + "o" + string(last)} {
					if key := v.name(field, text).parts[0].key; Field(key[:1]) != field {
						t.Fatalf("%q in field %q got the list %q", text, field, key)
					}
				}
			}
		}
	}
}
