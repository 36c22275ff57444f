package record

// The codes of the diagnostics about a source that offers nothing.
const (
	CodeUntrustedMenu  = "untrusted_menu"
	CodeUnusableSource = "unusable_source"
)

// TypeDataset is the type of the record about a data source.
const TypeDataset = "dataset"

// Dataset is a file of data that questions can be asked about.
type Dataset struct {
	Name string `json:"name"`
	// Path is from the project's root, or absolute for a file outside it.
	Path    string  `json:"path"`
	Dialect Dialect `json:"dialect,omitzero"`
	Tables  []Table `json:"tables,omitempty"`
	// Notes say what was left out or assumed in reading it.
	Notes []string `json:"notes,omitempty"`
	// Menu is the file that declares its probes.
	Menu string `json:"menu,omitempty"`
	// Problem says why it cannot be read now.
	Problem string `json:"problem,omitempty"`
}

// Dialect settles how a file is read. What is empty is found from the file.
type Dialect struct {
	Format    string   `json:"format,omitempty" long:"format" value-name:"NAME" choices:"csv tsv xlsx json jsonl sqlite syslog" description:"The kind of file"`
	Delimiter string   `json:"delimiter,omitempty" long:"delimiter" value-name:"CHAR" description:"What separates cells: a character, or tab"`
	Decimal   string   `json:"decimal,omitempty" long:"decimal" value-name:"MARK" choices:"point comma . ," description:"The decimal mark"`
	Dates     string   `json:"dates,omitempty" long:"dates" value-name:"ORDER" choices:"dmy mdy ymd" description:"The order in dates such as 03/04/2019"`
	Century   string   `json:"century,omitempty" long:"century" value-name:"YEAR" description:"The first of the hundred years that two-digit years are in"`
	Year      string   `json:"year,omitempty" long:"year" value-name:"YEAR" description:"The year of a log's last line, if its lines have none"`
	Header    string   `json:"header,omitempty" long:"header" value-name:"LINE" description:"The line that names the columns, or none"`
	Totals    string   `json:"totals,omitempty" long:"totals" value-name:"WHAT" choices:"drop keep" description:"What to do with rows labelled as totals"`
	Encoding  string   `json:"encoding,omitempty" long:"encoding" value-name:"NAME" description:"The text's encoding, such as windows-1251 or shift_jis"`
	Sheet     string   `json:"sheet,omitempty" long:"sheet" value-name:"NAME" description:"Only this sheet, database table or JSON list"`
	Missing   []string `json:"missing,omitempty" long:"missing" value-name:"WORD" description:"A further word for a missing value; may be repeated"`
}

func (Dataset) Type() string { return TypeDataset }

// Flags spells the dialect as it is given on a command line.
func (d Dialect) Flags() (flags []string) {
	pairs := []string{"format", d.Format, "delimiter", d.Delimiter, "decimal", d.Decimal, "dates", d.Dates, "century", d.Century,
		"year", d.Year, "header", d.Header, "totals", d.Totals, "encoding", d.Encoding, "sheet", d.Sheet}
	for _, word := range d.Missing {
		pairs = append(pairs, "missing", word)
	}
	for i := 0; i < len(pairs); i += 2 {
		if pairs[i+1] != "" {
			flags = append(flags, "--"+pairs[i]+"="+pairs[i+1])
		}
	}
	return flags
}
