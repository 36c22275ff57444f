package pdfium

import (
	"reflect"
	"testing"

	"github.com/klippa-app/go-pdfium/responses"

	"neuralmind/schema/record"
)

func TestWordsAreSpelledAsTheyAreSearched(t *testing.T) {
	pages := []record.Page{{Text: "a ﬁle is com\x02pressed\r\nif read\x02only"}, {Text: "Read-only\x01"}}
	tidy(pages)
	if want := []record.Page{{Text: "a file is compressed\nif read-only"}, {Text: "Read-only"}}; !reflect.DeepEqual(pages, want) {
		t.Errorf("got %+v", pages)
	}
}

func TestBookmarksNamePagesAndChapters(t *testing.T) {
	at := func(page int, title string, children ...responses.GetBookmarksBookmark) responses.GetBookmarksBookmark {
		return responses.GetBookmarksBookmark{Title: title, DestInfo: &responses.DestInfo{PageIndex: page}, Children: children}
	}
	pages := make([]record.Page, 4)
	label(pages, []responses.GetBookmarksBookmark{at(0, "Guide", at(1, "One", at(1, "Knots")), at(3, "Two"), at(-1, "Nowhere"), at(9, "Beyond"))})
	want := []record.Page{
		{},
		{Chapter: "One", Headings: []string{"One", "Knots"}},
		{Chapter: "One", Headings: []string{"Knots"}},
		{Chapter: "Two", Headings: []string{"Two"}},
	}
	if !reflect.DeepEqual(pages, want) {
		t.Errorf("got %+v", pages)
	}
}
