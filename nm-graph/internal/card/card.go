// Package card describes a whole file in a few words, for embedding.
package card

import (
	"cmp"
	"slices"
	"strings"
	"unicode"

	"neuralmind/nm-graph/internal/outline"
	"neuralmind/schema/record"
	"neuralmind/schema/words"
)

const (
	proseWords = 40
	// totalWords, counted after identifiers are split, comes to about 128 tokens.
	totalWords = 100
	// longestWord keeps out hashes and encoded data, and bounds text without spaces.
	longestWord = 120
)

// boilerplate marks comments that say nothing about what a file does.
var boilerplate = []string{
	"copyright", "spdx-", "licensed under", "licensed to", "all rights reserved", "permission is hereby granted",
	"free software", "the license", "license file", "public license", "mit license", "without warranty",
	"-*-", "frozen_string_literal", "eslint-", "go:build", "@ts-", "pylint:", "shellcheck ",
}

// Text returns the file's opening prose and then its symbols' names, the most important first.
func Text(o *outline.Outline) string {
	prose := strings.Join(openingWords(o.Prose), " ")
	room := totalWords - len(words.Parts(prose))
	var names []string
	for _, s := range byImportance(o.Symbols) {
		if room <= 0 {
			break
		}
		if !slices.Contains(names, s.Name) {
			names = append(names, s.Name)
			room -= max(1, len(words.Parts(s.Name)))
		}
	}
	return strings.TrimSpace(prose + "\n" + strings.Join(names, ", "))
}

func openingWords(passages []string) []string {
	var opening []string
	for _, passage := range passages {
		lower := strings.ToLower(passage)
		if slices.ContainsFunc(boilerplate, func(mark string) bool { return strings.Contains(lower, mark) }) {
			continue
		}
		for word := range strings.FieldsSeq(passage) {
			if strings.Contains(word, "://") || !strings.ContainsFunc(word, unicode.IsLetter) {
				continue
			}
			if opening = append(opening, outline.OneLine(word, longestWord)); len(opening) == proseWords {
				return opening
			}
		}
	}
	return opening
}

func byImportance(symbols []*outline.Symbol) []*outline.Symbol {
	return slices.SortedStableFunc(slices.Values(symbols), func(a, b *outline.Symbol) int {
		return cmp.Compare(obscurity(a), obscurity(b))
	})
}

// obscurity puts types before functions before values, and the public before the hidden.
func obscurity(s *outline.Symbol) int {
	rank := 3
	switch {
	case s.Kind == record.KindSection:
		rank = 0
		for outer := s.Within; outer != nil; outer = outer.Within {
			rank++
		}
		return rank
	case s.Kind.IsType(), s.Kind == record.KindExtension:
		rank = 0
	case s.Kind.IsCallable():
		rank = 1
	}
	if strings.HasPrefix(s.Name, "_") || strings.HasPrefix(s.Signature, "private ") {
		rank++
	}
	if s.Test || s.Within != nil && s.Within.Kind.IsCallable() {
		rank += 4
	}
	return rank
}
