package sourcing

import (
	"fmt"
	"strings"
	"text/tabwriter"

	"neuralmind/neuralmind/internal/command"
	"neuralmind/schema/cli"
	"neuralmind/schema/record"
)

// valuesShown is the most values of a category that are spelled out.
const valuesShown = 5

type added struct{ record.Dataset }

func (v added) Text(w *strings.Builder) {
	fmt.Fprintf(w, "Added %s from %s.\n", v.Name, v.Path)
	for _, table := range v.Tables {
		fmt.Fprintf(w, "\n%s\n", size(table))
		aligned := tabwriter.NewWriter(w, 0, 0, 2, ' ', 0)
		for _, c := range table.Columns {
			fmt.Fprintf(aligned, "  %s\t%s\t%s\n", c.Name, c.Kind, content(c))
		}
		aligned.Flush()
	}
	w.WriteString("\n")
	for _, note := range v.Notes {
		fmt.Fprintf(w, "Note: %s\n", note)
	}
	fmt.Fprintf(w, "What can be asked is in %s. \"neuralmind probes list\" shows examples.\n", v.Menu)
}

func size(table record.Table) string {
	return fmt.Sprintf("%s: %s, %s", table.Name, command.Plural(int(table.Rows), "row"), command.Plural(len(table.Columns), "column"))
}

func content(c record.Column) string {
	text := command.Plural(int(c.Distinct), "value")
	switch {
	case c.Personal:
		text += ", personal"
	case c.Min != "":
		text = strings.TrimSpace(c.Min + " to " + c.Max + " " + c.Unit)
	case len(c.Values) > 0 && len(c.Values) <= valuesShown:
		text = cli.OneLine(strings.Join(c.Values, ", "))
	}
	if c.Missing > 0 {
		text += "; " + command.Count(int(c.Missing)) + " missing"
	}
	return text
}

type listing struct {
	Sources []record.Dataset `json:"sources"`
}

func (v listing) Text(w *strings.Builder) {
	if len(v.Sources) == 0 {
		w.WriteString("There are no sources. \"neuralmind source add FILE\" adds one.\n")
	}
	for _, source := range v.Sources {
		fmt.Fprintln(w, strings.Join(append([]string{source.Name, source.Path}, source.Dialect.Flags()...), "  "))
		for _, table := range source.Tables {
			fmt.Fprintf(w, "  %s\n", size(table))
		}
		for _, note := range source.Notes {
			fmt.Fprintf(w, "  Note: %s\n", note)
		}
		if source.Problem != "" {
			fmt.Fprintf(w, "  Cannot be read: %s\n", source.Problem)
		}
	}
}

type removed struct{ record.Dataset }

func (v removed) Text(w *strings.Builder) {
	fmt.Fprintf(w, "Removed %s. Its file, %s, is untouched.\n", v.Name, v.Path)
}
