package pdf

import (
	"cmp"
	"fmt"
	"strings"
	"unicode"

	"neuralmind/nm-graph/internal/classify"
	"neuralmind/nm-graph/internal/outline"
	"neuralmind/nm-graph/internal/source"
	"neuralmind/schema/record"
	"neuralmind/schema/redact"
)

const (
	maxText        = 16 << 20
	longestHeading = 160
	openingLines   = 40
	// betweenPages is the cost of a chunk that runs from one page into the next, saved by a cut there.
	betweenPages = 4
)

// Content is a PDF's text, with secrets masked.
type Content struct {
	Text  string          `json:"text"`
	Pages []record.Symbol `json:"pages"`
}

// assemble joins the pages. Each ends in a blank line, so that an empty one has a line too.
func assemble(pages []record.Page) (Content, *classify.Skip) {
	var content Content
	var text strings.Builder
	first := 1
	for _, page := range pages {
		body := strings.TrimSpace(page.Text) + "\n\n"
		text.WriteString(body)
		next := first + strings.Count(body, "\n")
		content.Pages = append(content.Pages, section(page, record.Span{first, next - 1}))
		first = next
	}
	switch {
	case text.Len() > maxText:
		return Content{}, TooLarge
	case !strings.ContainsFunc(text.String(), unicode.IsLetter):
		return Content{}, scanned
	}
	content.Text = redact.Mask(text.String())
	return content, nil
}

func section(page record.Page, lines record.Span) record.Symbol {
	title := func(text string) string { return outline.OneLine(redact.Mask(text), longestHeading) }
	name := cmp.Or(title(strings.Join(page.Headings, "; ")), record.PageName(page.Number))
	s := record.Symbol{Kind: record.KindSection, Name: name, Qualified: name, Lines: lines}
	if page.Chapter != "" {
		s.Qualified = title(page.Chapter) + record.ChapterSeparator + name
	}
	return s
}

// Outline has a section for each page.
func (c Content) Outline(text source.Text) *outline.Outline {
	found := &outline.Outline{Depth: make([]int, text.Count()+1), Prose: []string{text.Lines(1, min(openingLines, text.Count()))}}
	for _, page := range c.Pages {
		found.Symbols = append(found.Symbols, &outline.Symbol{Symbol: page})
		for line := page.Lines.First() + 1; line <= page.Lines.Last(); line++ {
			found.Depth[line] = betweenPages
		}
	}
	return found
}

// Blank says how many pages have no text, if that is more than the odd empty page of a book.
func (c Content) Blank(text source.Text) string {
	blank := 0
	for _, page := range c.Pages {
		if text.Line(page.Lines.First()) == "" {
			blank++
		}
	}
	if blank*3 < len(c.Pages) {
		return ""
	}
	return fmt.Sprintf("%d of its %d pages have no text", blank, len(c.Pages))
}
