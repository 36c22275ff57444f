package report

import (
	"bytes"
	"fmt"
	"strings"
	"testing"
	"time"

	"neuralmind/schema/record"
)

func blank(t *testing.T) *document {
	d, err := newDocument("test", time.Now())
	if err != nil {
		t.Fatal(err)
	}
	d.use(cellStyle)
	return d
}

func TestWrappingFitsAndLosesNothing(t *testing.T) {
	d, text := blank(t), strings.Repeat("папка/", 20)+strings.Repeat("W", 80)+".go"
	lines := d.wrap(text, 30)
	for _, line := range lines {
		if d.pdf.GetStringWidth(line) > 30 {
			t.Errorf("%q is too wide", line)
		}
	}
	if strings.Join(lines, "") != text {
		t.Errorf("got %q", lines)
	}
}

func TestWhatTheFontLacksIsSpelledOut(t *testing.T) {
	if got, want := blank(t).drawable("e\u0301 Ωж 中😀\x1b"), "é Ωж <U+4E2D><U+1F600><U+001B>"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestRowsRunOverPages(t *testing.T) {
	e := evidence{project: "shop"}
	for i := range 300 {
		e.annotations = append(e.annotations, record.Annotation{Framework: "NIST", ControlID: fmt.Sprint("AC-", 300-i), Path: "a.go"})
	}
	var out bytes.Buffer
	if pages, err := e.write(&out); err != nil || pages < 8 || pages > 12 || !bytes.HasPrefix(out.Bytes(), []byte("%PDF-")) {
		t.Errorf("got %d pages, %v", pages, err)
	}
	if got := e.annotations[1].ControlID; got != "AC-2" {
		t.Errorf("the second control is %s", got)
	}
}
