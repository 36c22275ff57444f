package segment

import (
	"slices"

	"github.com/zeebo/xxh3"

	"neuralmind/schema/words"
)

// vocabulary finds the posting lists of identifiers and names. They repeat so
// much that splitting each once, and stemming each part once, is most of the speed.
// The tables are keyed by hashes, which spares following a pointer at every word.
type vocabulary struct {
	keys *keyWriter
	// parts holds the lists in [FieldText] of each word that identifiers are made of.
	parts       map[uint64][]*postingList
	identifiers map[uint64]identifier
	names       map[nameKey]name
}

type nameKey struct {
	hash  uint64
	field byte
}

// identifier is the lists in [FieldText] of [words.Terms].
type identifier struct {
	lists []*postingList
	// joined is set when the last list is that of all the parts together.
	joined bool
}

// name is the terms of a symbol's, file's or folder's name.
type name struct {
	parts []*postingList
	whole *postingList
}

func newVocabulary(keys *keyWriter) vocabulary {
	return vocabulary{keys, map[uint64][]*postingList{}, map[uint64]identifier{}, map[nameKey]name{}}
}

func (v *vocabulary) identifier(text string) identifier {
	hash := xxh3.HashString(text)
	found, seen := v.identifiers[hash]
	if seen {
		return found
	}
	parts := words.Parts(text)
	found.lists = make([]*postingList, 0, len(parts)+1)
	for _, part := range parts {
		found.lists = append(found.lists, v.part(part)...)
	}
	if whole, ok := words.Joined(parts); ok {
		found.lists, found.joined = append(found.lists, v.keys.list(FieldText, whole)), true
	}
	v.identifiers[hash] = found
	return found
}

func (v *vocabulary) part(part string) []*postingList {
	hash := xxh3.HashString(part)
	lists, seen := v.parts[hash]
	if !seen {
		for _, term := range words.PartTerms(part) {
			lists = append(lists, v.keys.list(FieldText, term))
		}
		v.parts[hash] = lists
	}
	return lists
}

func (v *vocabulary) name(field Field, text string) name {
	key := nameKey{xxh3.HashString(text), field[0]}
	found, seen := v.names[key]
	if seen {
		return found
	}
	terms := v.identifier(text)
	for i, inText := range terms.lists {
		switch list := v.keys.list(field, inText.key[len(FieldText):]); {
		case terms.joined && i == len(terms.lists)-1:
			found.whole = list
		case !slices.Contains(found.parts, list):
			found.parts = append(found.parts, list)
		}
	}
	v.names[key] = found
	return found
}
