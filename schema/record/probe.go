package record

// The types of the records about exact answers.
const (
	TypeTable   = "table"
	TypeProbe   = "probe"
	TypeCall    = "call"
	TypeRefusal = "refusal"
	TypeAnswer  = "answer"

	TypeConfirmation = "confirmation"
)

// Table is one table of a data source, as the router must know it.
type Table struct {
	Source string `json:"source"`
	Name   string `json:"name"`
	// Nouns are what people call one of its rows, such as "order".
	Nouns   []string `json:"nouns,omitempty"`
	Rows    int64    `json:"rows"`
	Columns []Column `json:"columns"`
	// Version changes when the data or its menu does.
	Version string `json:"version"`
}

// ColumnKind says what may be done with a column.
type ColumnKind string

// The kinds of column. Only numbers are added up.
const (
	ColumnNumber   ColumnKind = "number"
	ColumnYear     ColumnKind = "year"
	ColumnDate     ColumnKind = "date" // YYYY-MM-DD, with " HH:MM:SS" if it has times
	ColumnBoolean  ColumnKind = "boolean"
	ColumnCategory ColumnKind = "category"
	ColumnKey      ColumnKind = "key" // names a row or a thing: an id, a code, a title
	ColumnText     ColumnKind = "text"
)

// Column is one column of a table.
type Column struct {
	Name    string     `json:"name"`
	Kind    ColumnKind `json:"kind"`
	Aliases []string   `json:"aliases,omitempty"`
	// Unit is what its numbers count, such as "miles" or "$", if that is known.
	Unit string `json:"unit,omitempty"`
	// Values are all of a category's, and those of a key or text that the question holds.
	Values []string `json:"values,omitempty"`
	// ValueAliases gives the value that each other spelling stands for.
	ValueAliases map[string]string `json:"value_aliases,omitempty"`
	Distinct     int64             `json:"distinct"`
	Missing      int64             `json:"missing"`
	Min          string            `json:"min,omitempty"`
	Max          string            `json:"max,omitempty"`
	// Main marks the date that a bare period means.
	Main bool `json:"main,omitempty"`
	// Personal values are masked.
	Personal bool `json:"personal,omitempty"`
}

// Operation is what a generated probe does with a table.
type Operation string

// The operations. Each takes filters, and all but OperationRows take groups.
const (
	OperationCount    Operation = "count"
	OperationDistinct Operation = "distinct" // how many different values the measure has
	OperationTotal    Operation = "total"
	OperationAverage  Operation = "average"
	OperationMedian   Operation = "median"
	OperationMinimum  Operation = "minimum"
	OperationMaximum  Operation = "maximum"
	OperationRatio    Operation = "ratio"  // the measure's total over another's, in the rows that have both
	OperationShare    Operation = "share"  // the percentage of the rows, or of the measure's total, that is in a part
	OperationValues   Operation = "values" // the measure's different values
	OperationRows     Operation = "rows"   // a look-up, or the top rows by the measure
)

// Probe is a kind of question that has one right answer.
type Probe struct {
	Name        string `json:"name"`
	Description string `json:"description"`
	// Source is empty for a probe about the code.
	Source string `json:"source,omitempty"`
	// Table and Operation are set for a generated probe, whose arguments are the table's columns and values.
	Table     string    `json:"table,omitempty"`
	Operation Operation `json:"operation,omitempty"`
	// Triggers are a declared probe's phrasings, in which {NAME} stands for an
	// argument. A generated probe's are further words for its operation.
	Triggers  []string   `json:"triggers,omitempty"`
	Arguments []Argument `json:"arguments,omitempty"`
	// Examples are questions that it answers.
	Examples []string `json:"examples,omitempty"`
	// Confirm holds a call back until its token is presented.
	Confirm bool `json:"confirm,omitempty"`
}

// ArgumentKind is the cage that an argument must fit.
type ArgumentKind string

// The kinds of argument.
const (
	ArgumentEnum    ArgumentKind = "enum"
	ArgumentPattern ArgumentKind = "pattern"
	ArgumentInteger ArgumentKind = "integer"
)

// Argument is one argument of a declared probe. It is required unless it is optional or has a default.
type Argument struct {
	Name   string       `json:"name"`
	Kind   ArgumentKind `json:"kind"`
	Values []string     `json:"values,omitempty"`
	// Pattern is a regular expression. Its one group, if it has one, is the value.
	Pattern  string `json:"pattern,omitempty"`
	Min      *int64 `json:"min,omitempty"`
	Max      *int64 `json:"max,omitempty"`
	Default  string `json:"default,omitempty"`
	Optional bool   `json:"optional,omitempty"`
}

// Call is a probe with its arguments: what a question was taken to mean.
type Call struct {
	Probe  string `json:"probe"`
	Source string `json:"source,omitempty"`
	// Arguments are a declared probe's, and Selection is a generated one's.
	Arguments map[string]string `json:"arguments,omitempty"`
	Selection *Selection        `json:"selection,omitempty"`
	// Reading says it again in plain words, for the asker to check.
	Reading string `json:"reading"`
}

// Selection is a question about one table, in names from its menu.
type Selection struct {
	Table     string    `json:"table"`
	Operation Operation `json:"operation"`
	Measure   string    `json:"measure,omitempty"`
	// Over is a ratio's denominator, and Part what a share counts.
	Over    string   `json:"over,omitempty"`
	Part    []Filter `json:"part,omitempty"`
	Filters []Filter `json:"filters,omitempty"`
	Groups  []Facet  `json:"groups,omitempty"`
	// Show is the columns of OperationRows; none means all.
	Show []string `json:"show,omitempty"`
	// Order is "highest" or "lowest" first: groups by their result, rows by the measure.
	Order string `json:"order,omitempty"`
	// Limit keeps so many, and those that tie with the last.
	Limit int `json:"limit,omitempty"`
	// Nth keeps only the last place of the limit: the second highest, for a limit of 2.
	Nth bool `json:"nth,omitempty"`
	// Percent gives a ratio in hundredths.
	Percent bool `json:"percent,omitempty"`
	// Also is further figures for the same rows and groups.
	Also []Figure `json:"also,omitempty"`
	// Having keeps the groups whose results pass, and CountGroups gives only their number.
	Having      []Bound `json:"having,omitempty"`
	CountGroups bool    `json:"count_groups,omitempty"`
}

// Figure is an operation with its measure.
type Figure struct {
	Operation Operation `json:"operation"`
	Measure   string    `json:"measure,omitempty"`
}

// Bound compares a result with a number. Test is "<", "<=", ">" or ">=".
type Bound struct {
	Test  string `json:"test"`
	Value string `json:"value"`
}

// Facet is a column, or one part of its dates.
type Facet struct {
	Column string `json:"column"`
	// Period is "year" (2019), "quarter" (2019-Q1), "month" (2019-03), "day" (2019-03-04),
	// "month_of_year" (1-12), "weekday" (1-7, from Monday) or "hour" (0-23).
	Period string `json:"period,omitempty"`
}

// Filter keeps some rows. A row that lacks the value passes only "missing".
type Filter struct {
	Facet
	// Test is "in", "not_in", "<", "<=", ">", ">=", "contains", "missing" or "present".
	Test   string   `json:"test"`
	Values []string `json:"values,omitempty"`
	// Other is a column to compare with instead of values, by "=", "!=", "<", "<=", ">" or ">=".
	Other string `json:"other,omitempty"`
}

// Refusal says why a question gets no answer.
type Refusal struct {
	// Code is "no_probe", "unconsumed", "ambiguous", "out_of_range", "missing_argument", "not_found" or "broken".
	Code   string `json:"code"`
	Reason string `json:"reason"`
	// Words are those of the question that nothing consumed.
	Words []string `json:"words,omitempty"`
	// Nearest are questions that can be answered.
	Nearest []string `json:"nearest,omitempty"`
}

// Answer is what a call came to. A cell is a string, a number, a boolean or null.
type Answer struct {
	Probe   string   `json:"probe"`
	Columns []string `json:"columns"`
	Rows    [][]any  `json:"rows"`
	// Total counts the rows before any were cut.
	Total int `json:"total"`
	// Notes say what a reader should know, such as how many rows had no value.
	Notes  []string `json:"notes,omitempty"`
	Cached bool     `json:"cached,omitempty"`
}

// Confirmation stands in for the answer of a call that is held back. The same
// call, given to "nm-table run --confirm TOKEN", is answered once.
type Confirmation struct {
	Probe  string `json:"probe"`
	Token  string `json:"confirm_token"`
	Reason string `json:"reason"`
	// TTL is the seconds for which the token is good.
	TTL int `json:"ttl"`
}

func (Confirmation) Type() string { return TypeConfirmation }

func (Table) Type() string   { return TypeTable }
func (Probe) Type() string   { return TypeProbe }
func (Call) Type() string    { return TypeCall }
func (Refusal) Type() string { return TypeRefusal }
func (Answer) Type() string  { return TypeAnswer }
