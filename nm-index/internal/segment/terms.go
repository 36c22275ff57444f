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
	// spare has room for the lists of identifiers to come, and nameParts for those of the latest name.
	spare, nameParts []*postingList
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
	return vocabulary{keys: keys, parts: map[uint64][]*postingList{}, identifiers: map[uint64]identifier{}}
}

func (v *vocabulary) identifier(text string) identifier {
	hash := xxh3.HashString(text)
	found, seen := v.identifiers[hash]
	if seen {
		return found
	}
	parts := words.Parts(text)
	if cap(v.spare) <= 2*len(parts) {
		v.spare = make([]*postingList, 0, slabSize+2*len(parts))
	}
	found.lists = v.spare
	for _, part := range parts {
		found.lists = append(found.lists, v.part(part)...)
	}
	if whole, ok := words.Joined(parts); ok {
		found.lists, found.joined = append(found.lists, v.keys.list(FieldText, whole)), true
	}
	found.lists, v.spare = slices.Clip(found.lists), found.lists[len(found.lists):]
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

// name returns lists that hold until its next call.
func (v *vocabulary) name(field Field, text string) name {
	found := name{parts: v.nameParts[:0]}
	terms := v.identifier(text)
	for i, inText := range terms.lists {
		switch list := v.sameTerm(field, inText); {
		case terms.joined && i == len(terms.lists)-1:
			found.whole = list
		case !slices.Contains(found.parts, list):
			found.parts = append(found.parts, list)
		}
	}
	v.nameParts = found.parts
	return found
}

// sameTerm returns the list in a field of a term in [FieldText].
func (v *vocabulary) sameTerm(field Field, inText *postingList) *postingList {
	if field != FieldName {
		return v.keys.list(field, inText.key[len(FieldText):])
	}
	if inText.inNames == nil {
		inText.inNames = v.keys.list(field, inText.key[len(FieldText):])
	}
	return inText.inNames
}
