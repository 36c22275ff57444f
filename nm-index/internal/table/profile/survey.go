// Package profile decides what each column of a table is, from its header and all of its cells.
package profile

import (
	"slices"
	"strings"

	"neuralmind/nm-index/internal/table/cell"
	"neuralmind/nm-index/internal/table/read"
	"neuralmind/schema/record"
)

// Survey gathers evidence about a table's columns, in memory that does not grow with its rows.
type Survey struct {
	dialect record.Dialect
	century int
	columns []*evidence
}

// evidence is what one column's cells have shown.
type evidence struct {
	// present counts the cells that are not blank, and length their bytes.
	present, length int
	// blanks counts each spelling of a missing value.
	blanks           map[string]int
	numbers          numberEvidence
	dates            dateEvidence
	yes, no          int
	spellsTruth      bool
	codes, personals int
	hasPlus          bool
}

type numberEvidence struct {
	count  int
	strays read.Lines
	// point and comma are the cells that need that decimal mark, and either those that mean something else with each.
	point, comma, either     read.Lines
	eitherPoint, eitherComma bool
	units                    []string
	bare                     bool
	// serials and epochs count those that could be recent days as spreadsheets count them, and Unix times.
	serials, epochs int
	// years and days count those that could be 2019 and 20190304.
	years, days       int
	fractions, padded bool
	huge              read.Lines
}

type dateEvidence struct {
	count  int
	strays read.Lines
	// against are the cells that rule out each order, and open those that are another day in another order.
	against                        [len(cell.OrderNames)]read.Lines
	open                           read.Lines
	times, shortYears, yearMayLead bool
	zones                          []string
}

// Add looks at a row.
func (s *Survey) Add(row read.Row) {
	for len(s.columns) < len(row.Cells) {
		s.columns = append(s.columns, &evidence{blanks: map[string]int{}})
	}
	for i, c := range row.Cells {
		switch e := s.columns[i]; {
		case c.Text == "" || slices.Contains(s.dialect.Missing, c.Text):
		case cell.IsBlank(c.Text):
			e.blanks[strings.Clone(c.Text)]++
		default:
			e.add(row.Line, c, s.century)
		}
	}
}

func (e *evidence) add(line int, c read.Cell, century int) {
	e.present++
	e.length += len(c.Text)
	if isPersonalValue(c.Text) {
		e.personals++
	}
	if e.numbers.add(line, c) {
		e.dates.strays.Add(line, c.Text)
		return
	}
	if e.dates.add(line, c.Text, century) {
		return
	}
	if value, ok := truth(c.Text); ok && value {
		e.yes++
	} else if ok {
		e.no++
	}
	e.spellsTruth = e.spellsTruth || strings.EqualFold(c.Text, "true") || strings.EqualFold(c.Text, "false")
	e.hasPlus = e.hasPlus || c.Text == "+"
	if len(c.Text) >= 2 && len(c.Text) <= 5 && !strings.ContainsFunc(c.Text, func(r rune) bool { return r < 'A' || r > 'Z' }) {
		e.codes++
	}
}

func truth(text string) (value, ok bool) {
	value = strings.EqualFold(text, "true") || strings.EqualFold(text, "yes")
	return value, value || strings.EqualFold(text, "false") || strings.EqualFold(text, "no")
}

// largestExact is 2^53, beyond which JSON's readers and floating point lose digits.
const largestExact = "9007199254740992"

func (n *numberEvidence) add(line int, c read.Cell) bool {
	number, ok := cell.ParseNumber(c.Text)
	whole := ok && cell.IsDigits(number.Digits)
	if ok && !whole {
		ok = n.addMarked(line, c, number)
	}
	if !ok {
		n.strays.Add(line, c.Text)
		return false
	}
	n.count++
	if number.Unit == "" {
		n.bare = true
	} else {
		n.units = remember(n.units, number.Unit)
	}
	if digits := number.Digits; whole {
		n.padded = n.padded || len(digits) > 1 && digits[0] == '0'
		if len(digits) > len(largestExact) || len(digits) == len(largestExact) && digits > largestExact {
			n.huge.Add(line, "")
		}
	}
	if year := strings.TrimSuffix(c.Text, ".0"); len(year) == 4 && cell.IsDigits(year) && year >= "1000" && year <= "2200" {
		n.years++
	}
	if days, _, _ := strings.Cut(c.Text, "."); len(days) == 5 && days >= "20000" && days < "60000" {
		n.serials++
	} else if (len(days) == 10 || len(days) == 13) && days[0] == '1' {
		n.epochs++
	}
	if whole && len(c.Text) == 8 && cell.IsDate(dashed(c.Text)) {
		n.days++
	}
	return true
}

func dashed(day string) string { return day[:4] + "-" + day[4:6] + "-" + day[6:] }

// addMarked notes which decimal marks a cell allows, and reports whether any does.
func (n *numberEvidence) addMarked(line int, c read.Cell, number cell.Number) bool {
	withPoint, point := number.Plain(cell.Point)
	withComma, comma := number.Plain(cell.Comma)
	n.fractions = n.fractions || (point || comma) && !cell.IsDigits(strings.TrimSuffix(number.Digits, ".0"))
	switch {
	case c.Number:
		return point
	case point && !comma:
		n.point.Add(line, c.Text)
	case comma && !point:
		n.comma.Add(line, c.Text)
	case point && withPoint != withComma:
		n.either.Add(line, c.Text)
		n.eitherPoint, n.eitherComma = n.eitherPoint || strings.Contains(c.Text, "."), n.eitherComma || strings.Contains(c.Text, ",")
	}
	return point || comma
}

// remember keeps the first few different words.
func remember(words []string, word string) []string {
	if len(words) > 3 || slices.Contains(words, word) {
		return words
	}
	return append(words, strings.Clone(word))
}

func (d *dateEvidence) add(line int, text string, century int) bool {
	date, ok := cell.ParseDate(text)
	var days [len(cell.OrderNames)]cell.Day
	var valid [len(cell.OrderNames)]bool
	for order := 0; ok && order < len(days); order++ {
		days[order], valid[order] = date.In(cell.Order(order), century)
	}
	if !slices.Contains(valid[:], true) {
		d.strays.Add(line, text)
		return false
	}
	d.count++
	for order := range valid {
		if !valid[order] {
			d.against[order].Add(line, text)
		}
	}
	yearMayLead := !date.Fixed && date.ShortYear && date.Dashed
	if days[cell.DMY] != days[cell.MDY] || yearMayLead {
		d.open.Add(line, text)
	}
	d.times, d.shortYears, d.yearMayLead = d.times || date.Seconds > 0, d.shortYears || date.ShortYear, d.yearMayLead || yearMayLead
	if date.Zone != "" {
		d.zones = remember(d.zones, date.Zone)
	}
	return true
}
