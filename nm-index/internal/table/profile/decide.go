package profile

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"

	"neuralmind/nm-index/internal/table/cell"
	"neuralmind/nm-index/internal/table/read"
	"neuralmind/schema/cli"
	"neuralmind/schema/record"
)

// defaultCentury begins the hundred years that two-digit years are taken to be in.
const defaultCentury = "1950"

// NewSurvey returns the survey of a table that is written in the given dialect.
func NewSurvey(dialect record.Dialect) (*Survey, error) {
	century, err := time.Parse("2006", cmp.Or(dialect.Century, defaultCentury))
	if err != nil {
		return nil, fmt.Errorf("--century takes a year such as 1930, not %q", dialect.Century)
	}
	return &Survey{dialect: dialect, century: century.Year()}, nil
}

// Decide returns the table's columns, or the ambiguity that a flag must settle.
// Those with neither a name nor a value are left out.
func (s *Survey) Decide(table *read.Table) ([]*Column, error) {
	s.Add(read.Row{Cells: make([]read.Cell, len(table.Header))})
	var columns []*Column
	names := Names{}
	for place, header := range table.Header {
		e := s.columns[place]
		if header == "" && e.present == 0 {
			continue
		}
		c := newColumn(names.Unique(header, fmt.Sprintf("column_%d", place+1)), place, len(table.Header))
		c.century, c.missing = s.century, slices.Clone(s.dialect.Missing)
		if err := s.decide(c, e, headingOf(header), table.PointLikely); err != nil {
			return nil, fmt.Errorf("column %q: %w", c.Name, err)
		}
		if name := tidyName(header); name != "" && name != c.Name {
			c.notef("is named so because an earlier column is %q too.", name)
		}
		c.settleBlanks(e)
		columns = append(columns, c)
	}
	markPeople(table.Name, columns)
	return columns, nil
}

func (s *Survey) decide(c *Column, e *evidence, h heading, pointLikely bool) error {
	n, d := &e.numbers, &e.dates
	c.Kind, c.long = record.ColumnText, e.length > longText*e.present
	c.Personal = h.isPersonal() || e.personals*4 > e.present
	c.numbered = n.count == e.present && (h.isKey() || n.padded || n.huge.Count > 0)
	switch {
	case e.present == 0:
	case e.yes+e.no == e.present && (e.spellsTruth || e.yes > 0):
		c.Kind, c.ValueAliases = record.ColumnBoolean, map[string]string{"yes": "true", "no": "false"}
	case n.days == e.present && h.isDate():
		c.Kind, c.compact = record.ColumnDate, true
	case d.count == e.present && !h.has("version"):
		return s.decideDates(c, d)
	case n.count == e.present && (c.Personal || n.padded || h.isKey() && !n.fractions && len(n.units) == 0):
		c.Kind = record.ColumnKey
	case n.count == e.present:
		return s.decideNumbers(c, n, h, pointLikely)
	case c.Personal || h.isKey() || n.padded:
	case n.count*2 >= e.present:
		c.notef("is text, and cannot be added up, because of %s; mend them, or give --missing for each word that means no value.", n.strays)
	case d.count*2 >= e.present:
		c.notef("is text, not dates, because of %s; mend them, or give --missing for each word that means no value.", d.strays)
	}
	return nil
}

func (s *Survey) decideNumbers(c *Column, n *numberEvidence, h heading, pointLikely bool) (err error) {
	switch {
	case n.huge.Count > 0 && !n.fractions:
		c.Kind = record.ColumnKey
		c.notef("is kept digit for digit and not added up, since it is beyond 2^53 on %s.", n.huge)
		return nil
	case len(n.units) > 1, n.bare && slices.Contains(n.units, "%"):
		c.notef("is text, and cannot be added up, because its cells are not all in one unit (%s).", strings.Join(n.units, ", "))
		return nil
	case n.serials == n.count && h.endsWith("date day datum") && !h.has("per to"), n.epochs == n.count && h.endsWith("date time timestamp ts at created updated"):
		c.Kind, c.numbered = record.ColumnKey, true
		c.notef("seems to hold dates as numbers, so it is not added up; save them as dates to ask about periods.")
		return nil
	case n.years == n.count && h.isYear():
		c.Kind, c.mark = record.ColumnYear, cell.Point
		return nil
	case h.endsWith("year yr") && len(h) <= 2 && h.has("model birth fiscal") && !n.fractions:
		return nil
	}
	if c.mark, err = s.decimalMark(n, pointLikely); err != nil {
		return err
	}
	if wrong := map[byte]read.Lines{cell.Point: n.comma, cell.Comma: n.point}[c.mark]; wrong.Count > 0 {
		c.notef("is text, and cannot be added up, because the decimal mark is not %q on %s; mend them, or give --decimal.", c.mark, wrong)
		return nil
	}
	c.Kind, c.Unit = record.ColumnNumber, unitOf(c.Name)
	if len(n.units) == 1 {
		c.Unit = n.units[0]
	}
	return nil
}

// decimalMark goes by the flag, else the column, else the table's other columns, else the format.
func (s *Survey) decimalMark(n *numberEvidence, pointLikely bool) (byte, error) {
	switch {
	case s.dialect.Decimal == "comma" || s.dialect.Decimal == ",":
		return cell.Comma, nil
	case s.dialect.Decimal != "":
		return cell.Point, nil
	case n.comma.Count > n.point.Count:
		return cell.Comma, nil
	case n.point.Count > 0 || n.either.Count == 0:
		return cell.Point, nil
	}
	var point, comma bool
	for _, other := range s.columns {
		if other.numbers.count == other.present {
			point, comma = point || other.numbers.point.Count > 0, comma || other.numbers.comma.Count > 0
		}
	}
	switch {
	case comma && !point && (!pointLikely || !n.eitherPoint):
		return cell.Comma, nil
	case !comma && (point || pointLikely && (!n.eitherComma || slices.Contains(n.units, "$") || slices.Contains(n.units, "£"))):
		return cell.Point, nil
	}
	return 0, fmt.Errorf("the mark on %s may set apart decimals or thousands; give --decimal point or --decimal comma", n.either)
}

func (s *Survey) decideDates(c *Column, d *dateEvidence) error {
	var possible []string
	for order, name := range cell.OrderNames {
		unlikely := cell.Order(order) == cell.YMD && !d.yearMayLead && s.dialect.Dates == ""
		if d.against[order].Count == 0 && !unlikely {
			possible = append(possible, name)
		}
	}
	switch given := s.dialect.Dates; {
	case slices.Contains(possible, given):
		possible = []string{given}
	case given != "":
		return fmt.Errorf("--dates %s does not fit %s", given, d.against[slices.Index(cell.OrderNames[:], given)])
	case len(possible) == 0:
		c.notef("is text, not dates, because the day is not first on %s and the month is not first on %s; mend them.", d.against[cell.DMY], d.against[cell.MDY])
		return nil
	case len(possible) > 1 && d.open.Count > 0:
		return fmt.Errorf("the order of day and month on %s is not known; give --dates %s", d.open, strings.Join(possible, " or --dates "))
	}
	c.Kind, c.order, c.times = record.ColumnDate, cell.Order(slices.Index(cell.OrderNames[:], possible[0])), d.times
	if d.shortYears && s.dialect.Century == "" {
		c.notef("has two-digit years, taken to be from %d to %d; --century names another first year.", s.century, s.century+99)
	}
	if len(d.zones) > 1 {
		c.notef("has times in several zones (%s), each kept as its own clock showed it.", strings.Join(d.zones, ", "))
	}
	return nil
}

// settleBlanks decides which words mean no value. Among words, "None" is an answer, and "NA" among codes is a place.
func (c *Column) settleBlanks(e *evidence) {
	var words []string
	for _, word := range slices.Sorted(maps.Keys(e.blanks)) {
		isName := strings.EqualFold(word, "none") || strings.EqualFold(word, "nil") || word == "Nan" || word == "Nat" || word == "Na" || word == "Null"
		isCode := (word == "NA" || word == "NAN" || word == "NAT") && e.codes*2 > e.present || word == "-" && e.hasPlus
		if c.Kind != record.ColumnText || !isName && !isCode {
			c.missing, words = append(c.missing, word), append(words, fmt.Sprintf("%q (%d)", word, e.blanks[word]))
		}
	}
	if len(words) > 0 {
		c.notef("has no value where it says %s.", strings.Join(words, ", "))
	}
}

func tidyName(name string) string { return cli.OneLine(strings.ReplaceAll(name, "\x00", "")) }

// Names hands out names that differ even when case is ignored, as SQLite needs.
type Names map[string]bool

// Unique returns a name on one line, or the fallback for an empty one, numbered if it is taken.
func (n Names) Unique(name, fallback string) string {
	name = cmp.Or(tidyName(name), fallback)
	unique := name
	for i := 2; n[strings.ToLower(unique)]; i++ {
		unique = fmt.Sprintf("%s_%d", name, i)
	}
	n[strings.ToLower(unique)] = true
	return unique
}
