package search

import (
	"fmt"
	"path"
	"slices"
	"strings"
	"unicode"

	"neuralmind/nm-index/internal/segment"
	"neuralmind/schema/cli"
	"neuralmind/schema/record"
)

const (
	// proseRatio is how far documents outweigh code in a book, both in files and in bytes.
	proseRatio     = 3
	listedChapters = 40
)

func (s *scores) isProse(mode string) bool {
	if mode != "" {
		return mode == record.ModeProse
	}
	var files, bytes int64
	for _, file := range s.files {
		switch row := file.Row(); {
		case row.Flags&segment.FileDocument != 0:
			files, bytes = files+1, bytes+int64(row.TextBytes)
		case row.Flags&segment.FileData == 0:
			files, bytes = files-proseRatio, bytes-proseRatio*int64(row.TextBytes)
		}
	}
	return files >= 0 && bytes > 0
}

// chapter is some lines of a document, under a title.
type chapter struct {
	file  *fileScores
	title string
	lines record.Span
	// minor is set for a name that is understood, but not offered.
	minor bool
}

// chaptersOf gives a document's outermost headings, those under a lone title, and its own names.
func chaptersOf(file *fileScores) (found []chapter) {
	head, sections := file.Layer.Head(file.Number), file.Layer.Symbols(file.Number)
	loneTitle := len(sections) > 0 && sections[0].Lines.Last() == head.LineCount
	for _, section := range sections {
		switch title, _, marked := strings.Cut(section.Qualified, record.ChapterSeparator); {
		case head.Language == record.LanguagePDF:
			if marked {
				found = append(found, chapter{file, title, section.Lines, false})
			}
		case section.Parent == "" || loneTitle && section.Parent == sections[0].ID:
			found = append(found, chapter{file, section.Name, section.Lines, section.Parent != ""})
		}
	}
	whole := record.Span{1, head.LineCount}
	return append(found, chapter{file, path.Base(head.Path), whole, len(found) > 0}, chapter{file, head.Path, whole, true})
}

// keepToChapter picks the chapters whose titles are the asked words, else start with them, else hold them.
func (s *scores) keepToChapter(asked string) error {
	if asked == "" {
		return nil
	}
	var all []chapter
	for _, file := range s.files {
		if file.Row().Flags&segment.FileDocument != 0 {
			all = append(all, chaptersOf(file)...)
		}
	}
	slices.SortStableFunc(all, func(a, b chapter) int { return strings.Compare(a.file.Path(), b.file.Path()) })
	s.chapter = map[*fileScores][]record.Span{}
	wanted := titleWords(asked)
	for _, matches := range []func(title, wanted string) bool{strings.EqualFold, strings.HasPrefix, strings.Contains} {
		for _, c := range all {
			if matches(titleWords(c.title), wanted) {
				s.chapter[c.file] = append(s.chapter[c.file], c.lines)
			}
		}
		if len(s.chapter) > 0 {
			return nil
		}
	}
	return cli.Exitf(cli.ExitNotFound, "no chapter is called %q; %s", asked, offer(all))
}

// titleWords puts a space around each word, so that "Chapter 1" is in "chapter-01.md" and not in "Chapter 10".
func titleWords(title string) string {
	words := strings.FieldsFunc(strings.ToLower(title), func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsNumber(r) })
	for i, word := range words {
		words[i] = strings.TrimLeft(word[:len(word)-1], "0") + word[len(word)-1:]
	}
	return " " + strings.Join(words, " ") + " "
}

func offer(all []chapter) string {
	majors := 0
	for _, c := range all {
		if !c.minor {
			majors++
		}
	}
	var titles []string
	for _, c := range all {
		// A book in one file has its chapters under its title.
		if !c.minor || majors == 1 && !strings.HasSuffix(c.file.Path(), c.title) {
			titles = append(titles, fmt.Sprintf("%q", c.title))
		}
	}
	switch titles = slices.Compact(titles); {
	case len(titles) == 0:
		return `the project has no documents, and "neuralmind ingest" adds some`
	case len(titles) > listedChapters:
		titles = append(titles[:listedChapters], fmt.Sprintf("and %d more", len(titles)-listedChapters))
	}
	return "there are " + strings.Join(titles, ", ")
}

// inChapter drops the spans that are not within the chapter that was asked for.
func (s *scores) inChapter(c candidate, spans []*span) []*span {
	if s.chapter == nil {
		return spans
	}
	return slices.DeleteFunc(spans, func(sp *span) bool {
		lines := sp.Lines
		if sp.ID == "" {
			lines = record.Span{1, int(c.Row().Lines)}
		}
		return !slices.ContainsFunc(s.chapter[c.fileScores], func(part record.Span) bool { return part.Contains(lines) })
	})
}
