package compute

import (
	"fmt"
	"slices"

	"neuralmind/nm-index/internal/table/catalog"
	"neuralmind/schema/record"
)

// An answer is cut at so many rows, or bytes of text.
const (
	MaxRows  = 1000
	maxBytes = 8 << 20
)

// NoRows is the note of an answer that nothing went into.
const NoRows = "No row matches."

// Result is an answer before it is masked.
type Result struct {
	record.Answer
	// Personal tells, for each column, which cells must be masked whatever they look like.
	Personal []Secrecy
	// Volatile is set if the same call on the same data may come to something else.
	Volatile bool
	bytes    int
}

// Secrecy says which cells of a column are personal.
type Secrecy int

// Each secrecy masks more than the one before.
const (
	Public Secrecy = iota
	PersonalText
	Personal
)

func secrecyOf(personal bool) Secrecy {
	if personal {
		return Personal
	}
	return Public
}

// AddColumn numbers a name that is taken, since readers may key cells by name.
func (r *Result) AddColumn(name string, secrecy Secrecy) {
	unique := name
	for n := 2; slices.Contains(r.Columns, unique); n++ {
		unique = fmt.Sprintf("%s %d", name, n)
	}
	r.Columns, r.Personal = append(r.Columns, unique), append(r.Personal, secrecy)
}

// AddRow counts a row, and keeps a copy unless the answer is full.
func (r *Result) AddRow(row []any) {
	if r.Total++; len(r.Rows) == MaxRows || r.bytes > maxBytes {
		return
	}
	r.Rows = append(r.Rows, slices.Clone(row))
	for _, cell := range row {
		text, _ := cell.(string)
		r.bytes += len(text)
	}
}

// Note tells the reader something, once.
func (r *Result) Note(format string, args ...any) {
	if note := fmt.Sprintf(format, args...); !slices.Contains(r.Notes, note) {
		r.Notes = append(r.Notes, note)
	}
}

// Shown is a column's stored value as an answer has it.
func Shown(c *catalog.Column, value any) any {
	if c.Kind == record.ColumnBoolean && value != nil {
		return value == "true"
	}
	return value
}

// The codes of refusals.
const (
	NoProbe         = "no_probe"
	Unconsumed      = "unconsumed"
	Ambiguous       = "ambiguous"
	OutOfRange      = "out_of_range"
	MissingArgument = "missing_argument"
	NotFound        = "not_found"
	CodeBroken      = "broken"
)

// Refused is the error of a call that has no right answer.
type Refused struct{ record.Refusal }

func (r *Refused) Error() string { return r.Reason }

// Refuse returns a [*Refused].
func Refuse(code, format string, args ...any) error {
	return &Refused{record.Refusal{Code: code, Reason: fmt.Sprintf(format, args...)}}
}

// Broken refuses a probe that the data no longer fits.
func Broken(cause error) error {
	return Refuse(CodeBroken, "the probe is broken: %v; %s", cause, catalog.Remedy)
}
