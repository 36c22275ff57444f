package read

import (
	"encoding/csv"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/xuri/excelize/v2"

	"neuralmind/schema/record"
)

func FuzzSplitAgreesWithEncodingCSV(f *testing.F) {
	f.Add("a,b\n\"x, \"\"y\"\"\n\nz\",=1\n,\n")
	f.Add("\"Big\" Jim,\"open")
	f.Fuzz(func(t *testing.T, text string) {
		var got []string
		err := split(strings.NewReader(text), ",", func(row Row) error {
			for _, c := range row.Cells {
				got = append(got, c.Text)
			}
			return nil
		})
		rows, strictErr := csv.NewReader(strings.NewReader(text)).ReadAll()
		if _, declared := declaredDelimiter(text); strictErr != nil || declared || !utf8.ValidString(text) || strings.ContainsAny(text, "\r\x00\x1a\ufeff") {
			return
		}
		want := slices.Concat(rows...)
		for i := range want {
			want[i] = unwrap(strings.TrimSpace(want[i]))
		}
		empty := func(text string) bool { return text == "" } // encoding/csv skips blank lines
		if got, want = slices.DeleteFunc(got, empty), slices.DeleteFunc(want, empty); err != nil || !slices.Equal(got, want) {
			t.Errorf("got %q, %v; want %q", got, err, want)
		}
	})
}

func FuzzNoRowIsWiderThanItsHeader(f *testing.F) {
	f.Add("Report\n\nname;price\na;1,5\nb;2;3\nTotal;3,5\n")
	f.Add(`{"rows":[{"a":1,"b":{"c":[2]}},{"d":null}]}`)
	f.Add("{\"a\":1}\n{\"b\":\"x\"}\n")
	f.Add("Mar  4 10:00:01 host app[12]: started\n<34>1 2019-03-04T10:00:01Z host app 1 - - stopped\n")
	file := filepath.Join(f.TempDir(), "data")
	f.Fuzz(func(t *testing.T, text string) {
		if err := os.WriteFile(file, []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
		source := File{Name: "data", Path: file, Scratch: filepath.Dir(file), Progress: func(record.Progress) {}}
		_ = source.Tables(t.Context(), func(table *Table) error { // most input is rightly refused
			widest := 0
			err := table.Rows(func(row Row) error { widest = max(widest, len(row.Cells)); return nil })
			if err == nil && widest > len(table.Header) {
				t.Errorf("%d cells stand under %q", widest, table.Header)
			}
			return err
		})
	})
}

// The container is excelize's to read. What a format makes of a value, and merged cells, are ours.
func FuzzAWorkbookKeepsItsRowsWhateverTheirFormat(f *testing.F) {
	f.Add(`#,##0.00 [$€-407];[Red]"minus" 0`, 1234.5, uint8(0))
	f.Add("yyyy-mm-dd", 43528.5, uint8(1))
	f.Add("[h]:mm", -1.25, uint8(9))
	f.Add("00000", 7.0, uint8(0))
	file := filepath.Join(f.TempDir(), "data.xlsx")
	f.Fuzz(func(t *testing.T, format string, value float64, merged uint8) {
		const sheet = "Sheet1"
		book := excelize.NewFile()
		defer book.Close()
		style, err := book.NewStyle(&excelize.Style{CustomNumFmt: &format})
		if err != nil {
			t.Skip()
		}
		err = errors.Join(book.SetSheetRow(sheet, "A1", &[]any{"item", "amount"}), book.SetSheetRow(sheet, "A2", &[]any{"nut", value}),
			book.SetSheetRow(sheet, "A3", &[]any{"bolt", value}), book.SetCellStyle(sheet, "B2", "B3", style),
			book.MergeCell(sheet, "A2", fmt.Sprint("A", 2+int(merged))), book.SaveAs(file))
		if err != nil {
			t.Fatal(err)
		}
		var rows []string
		source := File{Name: "data", Path: file, Scratch: filepath.Dir(file), Progress: func(record.Progress) {}}
		err = source.Tables(t.Context(), func(table *Table) error {
			return table.Rows(func(row Row) error {
				if len(row.Cells) != 2 || row.Cells[1].Text == "" || strings.Contains(row.Cells[1].Text, tagPrefix) {
					t.Errorf("line %d is %+v", row.Line, row.Cells)
				}
				rows = append(rows, row.Cells[0].Text)
				return nil
			})
		})
		want := []string{"nut", "nut"}
		if merged == 0 {
			want[1] = "bolt"
		}
		if err != nil || !slices.Equal(rows, want) {
			t.Errorf("got %q, %v; want %q", rows, err, want)
		}
	})
}
