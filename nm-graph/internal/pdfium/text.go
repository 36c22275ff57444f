package pdfium

import (
	"cmp"
	"iter"
	"slices"
	"strings"
	"unicode"

	"github.com/klippa-app/go-pdfium/responses"

	"neuralmind/schema/cli"
	"neuralmind/schema/record"
)

var respelled = strings.NewReplacer("\r\n", "\n", "\r", "\n", "\u00a0", " ",
	"ﬀ", "ff", "ﬁ", "fi", "ﬂ", "fl", "ﬃ", "ffi", "ﬄ", "ffl", "ﬅ", "st", "ﬆ", "st")

// joined is the mark that PDFium leaves where a line ended in a hyphen.
const joined = "\x02"

// tidy cleans every page. A word broken over two lines keeps its hyphen if the document spells it so elsewhere.
func tidy(pages []record.Page) {
	wordsOf := func(page record.Page) iter.Seq[string] {
		return strings.FieldsFuncSeq(page.Text, func(r rune) bool { return !unicode.IsLetter(r) && r != '-' && string(r) != joined })
	}
	hyphenated := map[string]bool{}
	for _, page := range pages {
		for word := range wordsOf(page) {
			if strings.Contains(word, "-") {
				hyphenated[strings.ToLower(word)] = true
			}
		}
	}
	for i, page := range pages {
		for word := range wordsOf(page) {
			if whole := strings.ReplaceAll(word, joined, "-"); whole != word && hyphenated[strings.ToLower(whole)] {
				page.Text = strings.Replace(page.Text, word, whole, 1)
			}
		}
		pages[i].Text = clean(page.Text)
	}
}

// clean spells out ligatures, and drops soft hyphens and control characters.
func clean(text string) string {
	return strings.Map(func(r rune) rune {
		if r == '\ufffe' || r == '\u00ad' || unicode.IsControl(r) && r != '\n' && r != '\t' {
			return -1
		}
		return r
	}, respelled.Replace(text))
}

// mark is a bookmark, with the index of its page.
type mark struct {
	page           int
	chapter, title string
}

// label gives each page its chapter and headings.
func label(pages []record.Page, bookmarks []responses.GetBookmarksBookmark) {
	for len(bookmarks) == 1 && len(bookmarks[0].Children) > 0 { // the title of the whole
		bookmarks = bookmarks[0].Children
	}
	marks := flatten(bookmarks, "")
	slices.SortStableFunc(marks, func(a, b mark) int { return a.page - b.page })
	var last mark
	for i := range pages {
		page := &pages[i]
		for ; len(marks) > 0 && marks[0].page <= i; marks = marks[1:] {
			last = marks[0]
			page.Headings = append(page.Headings, last.title)
		}
		if page.Chapter = last.chapter; page.Headings == nil && last.title != "" {
			page.Headings = []string{last.title}
		}
	}
}

func flatten(bookmarks []responses.GetBookmarksBookmark, chapter string) (marks []mark) {
	for _, bookmark := range bookmarks {
		title, target := cli.OneLine(clean(bookmark.Title)), bookmark.DestInfo
		if target == nil && bookmark.ActionInfo != nil {
			target = bookmark.ActionInfo.DestInfo
		}
		if target != nil && target.PageIndex >= 0 && title != "" {
			marks = append(marks, mark{target.PageIndex, cmp.Or(chapter, title), title})
		}
		marks = append(marks, flatten(bookmark.Children, cmp.Or(chapter, title))...)
	}
	return marks
}
