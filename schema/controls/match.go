package controls

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"neuralmind/schema/record"
)

// The markers with which a line or a file shows annotations without making them.
const (
	exampleLine = "neuralmind:example"
	ExampleFile = exampleLine + "-file"
)

// Find returns the annotations of a text in order of line, without their file and symbol.
func Find(text string, wanted []Framework) (found []record.Annotation) {
	if strings.Contains(text, ExampleFile) {
		return nil
	}
	number, offset := 0, 0
	for line := range strings.Lines(text) {
		number++
		lower := strings.ToLower(line)
		for _, f := range wanted {
			if !f.cuedBy(lower) || strings.Contains(line, exampleLine) {
				continue
			}
			for _, a := range f.match(strings.TrimRight(strings.Map(plainSpace, line), " ")) {
				a.Line, a.Offsets = number, [2]int{offset + a.Offsets[0], offset + a.Offsets[1]}
				found = append(found, a)
			}
		}
		offset += utf8.RuneCountInString(line)
	}
	return found
}

// plainSpace undoes the no-break spaces of word processors.
func plainSpace(r rune) rune {
	if unicode.IsSpace(r) {
		return ' '
	}
	return r
}

// match returns one annotation for each control that a line cites.
func (f Framework) match(line string) (found []record.Annotation) {
	for _, at := range f.citation.FindAllStringSubmatchIndex(line, -1) {
		start, idsStart, idsEnd := at[0], at[2], at[3]
		cited := record.Annotation{
			Framework: f.name, Label: label(line[idsEnd:]), Text: line[start:],
			Offsets: [2]int{utf8.RuneCountInString(line[:start]), utf8.RuneCountInString(line)},
		}
		for _, id := range append(f.id.FindAllString(line[idsStart:idsEnd], -1), f.furtherIDs(line)...) {
			cited.ControlID = strings.ToUpper(id)
			if !slices.ContainsFunc(found, func(a record.Annotation) bool { return a.ControlID == cited.ControlID }) {
				found = append(found, cited)
			}
		}
	}
	return found
}

// furtherIDs leaves out what is part of a longer word or version number.
func (f Framework) furtherIDs(line string) (ids []string) {
	if f.further == nil {
		return nil
	}
	for word := range strings.FieldsFuncSeq(line, separates) {
		if word = strings.TrimSuffix(word, "."); word != "" && f.further.FindString(word) == word {
			ids = append(ids, word)
		}
	}
	return ids
}

func separates(r rune) bool { return r != '.' && !unicode.IsLetter(r) && !unicode.IsDigit(r) }

// label takes the punctuation before a description, and the end of its comment, away.
func label(rest string) string {
	for _, closer := range []string{"*/", "-->", `"""`} {
		rest, _, _ = strings.Cut(rest, closer)
	}
	return strings.TrimRight(strings.TrimLeft(rest, " :-–—"), " .")
}
