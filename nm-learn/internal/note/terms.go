package note

import (
	"hash/fnv"
	"slices"
	"strings"

	"neuralmind/schema/words"
)

// term is the hash of a stemmed word, short enough to share a key with a block's number.
type term int64

func termOf(stem string) term      { return term(hash(stem) >> (blockBits + 2)) }
func (t term) key(block int) int64 { return int64(t)<<blockBits | int64(block) }

func hash(text string) uint64 {
	h := fnv.New64a()
	h.Write([]byte(text))
	return h.Sum64() * 0x9e3779b97f4a7c15 // a short text's last byte must reach the high bits
}

// vocabulary remembers the terms of identifiers, because stemming is slow.
type vocabulary map[string][]term

const maxVocabulary = 1 << 16

// terms returns those of a text in order, without stop words.
func (v vocabulary) terms(text string) (terms []term) {
	if len(v) > maxVocabulary {
		clear(v)
	}
	for identifier := range words.Identifiers(text) {
		known, ok := v[identifier]
		if !ok && !words.IsStop(strings.ToLower(identifier)) {
			for _, stem := range words.Terms(identifier) {
				known = append(known, termOf(stem))
			}
		}
		if !ok {
			v[strings.Clone(identifier)] = known
		}
		terms = append(terms, known...)
	}
	return terms
}

// count returns how often a note holds each term, and how many it holds in all.
func (v vocabulary) count(r row) (counts map[term]int, length int) {
	counts = map[term]int{}
	terms := v.terms(strings.Join(slices.Concat([]string{r.wording()}, r.Tags, fileNames(r.Files)), " "))
	for _, t := range terms {
		counts[t]++
	}
	return counts, len(terms)
}

// fileNames drops the folders, which depend on where the project's root is.
func fileNames(paths []string) (names []string) {
	for _, path := range paths {
		names = append(names, path[strings.LastIndexByte(path, '/')+1:])
	}
	return names
}
