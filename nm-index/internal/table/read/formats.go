package read

import (
	"math"
	"regexp"
	"strconv"
	"strings"
	"time"
	"unicode"

	"github.com/xuri/excelize/v2"

	"neuralmind/nm-index/internal/table/cell"
)

// A tag is what a number format says about a value. Any other tag is a unit.
const (
	tagPrefix = "~~"
	tagDate   = "date"
	tagClock  = "clock"
	tagPlain  = "plain"
)

// tagFormats replaces, in memory, each number format by one that shows only its tag.
// A streamed row has no styles, and as shown its numbers are rounded and its dates ambiguous.
func (b workbook) tagFormats() error {
	if _, err := b.GetStyle(0); err != nil || b.Styles == nil || b.Styles.CellXfs == nil {
		return nil // a workbook may have no styles
	}
	remarks := regexp.MustCompile(`"[^"]*"|\[[^\]]*\]|[\\_*].|general`)
	for i := range len(b.Styles.CellXfs.Xf) {
		style, err := b.GetStyle(i)
		if err != nil {
			return err
		}
		tag := builtInTag(style.NumFmt)
		if style.CustomNumFmt != nil {
			tag = customTag(*style.CustomNumFmt, remarks)
		}
		if tag == "" {
			continue
		}
		tagged, err := b.NewStyle(&excelize.Style{CustomNumFmt: new(`"` + tagPrefix + tag + `"`)})
		if err != nil {
			return err
		}
		b.Styles.CellXfs.Xf[i].NumFmtID = b.Styles.CellXfs.Xf[tagged].NumFmtID
	}
	return nil
}

func builtInTag(id int) string {
	switch {
	case id == 0 || id == 49: // general, and text
		return ""
	case id == 9 || id == 10:
		return "%"
	case id >= 14 && id <= 17, id == 22, id >= 27 && id <= 31, id == 36, id >= 50 && id <= 58:
		return tagDate
	case id >= 18 && id <= 21, id >= 32 && id <= 35, id >= 45 && id <= 47:
		return tagClock
	}
	return tagPlain
}

func customTag(code string, remarks *regexp.Regexp) string {
	bare := remarks.ReplaceAllString(strings.ToLower(code), "")
	switch {
	case bare == "" || bare == "@", strings.HasPrefix(bare, "00") && cell.IsDigits(bare):
		return ""
	case strings.ContainsAny(bare, "yd"):
		return tagDate
	case strings.ContainsAny(bare, "hs:"):
		return tagClock
	case strings.Contains(bare, "%"):
		return "%"
	}
	for _, r := range strings.ReplaceAll(code, "[$", "") {
		if unicode.Is(unicode.Sc, r) {
			return string(r)
		}
	}
	return tagPlain
}

// cell spells a stored value as its format means it.
func (b workbook) cell(stored, shown string) Cell {
	value, err := strconv.ParseFloat(stored, 64)
	_, tag, tagged := strings.Cut(shown, tagPrefix)
	switch {
	case err != nil || strings.Trim(stored, "0123456789.eE+-") != "":
		return Cell{Text: stored}
	case shown == "TRUE" || shown == "FALSE", cell.IsDigits(shown) && shown[0] == '0':
		return Cell{Text: shown}
	case tag == tagDate:
		if day, err := excelize.ExcelDateToTime(value, b.date1904); err == nil {
			return Cell{Text: day.Round(time.Second).Format(time.DateTime)}
		}
	case tag == tagClock:
		seconds := int(math.Round(value * 24 * 60 * 60))
		return Cell{Text: strconv.Itoa(seconds/3600) + time.Unix(int64(seconds), 0).UTC().Format(":04:05")}
	case tag == "%":
		return Cell{significant(value*100) + tag, true}
	case tagged && tag != tagPlain:
		return Cell{significant(value) + tag, true}
	case len(stored) > 16 && strings.Contains(stored, "."):
		return Cell{significant(value), true}
	}
	// Without a format, 1.234 may be text in which the point sets thousands apart.
	return Cell{stored, tagged || len(stored)-strings.IndexByte(stored, '.') != len(".234")}
}

// significant keeps the 15 digits that a spreadsheet works with.
func significant(value float64) string {
	value, _ = strconv.ParseFloat(strconv.FormatFloat(value, 'g', 15, 64), 64)
	return strconv.FormatFloat(value, 'f', -1, 64)
}
