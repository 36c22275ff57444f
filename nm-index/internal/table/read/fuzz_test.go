package read

import (
	"encoding/csv"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"unicode/utf8"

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
