package main

import (
	"fmt"
	"strings"
)

// table is a section's result.
type table struct {
	title   string
	columns []string
	rows    [][]string
	// notes say how the figures were made.
	notes []string
	// next is a further table of the same section.
	next *table
}

func (t *table) add(cells ...string) { t.rows = append(t.rows, cells) }

// addScores adds a row of figures between 0 and 1.
func (t *table) addScores(label string, scores []float64) {
	cells := []string{label}
	for _, score := range scores {
		cells = append(cells, fmt.Sprintf("%.3f", score))
	}
	t.add(cells...)
}

func (t *table) note(format string, args ...any) {
	t.notes = append(t.notes, fmt.Sprintf(format, args...))
}

// String returns the table in Markdown.
func (t *table) String() string {
	var out strings.Builder
	fmt.Fprintf(&out, "### %s\n\n| %s |\n|---|%s\n", t.title, strings.Join(t.columns, " | "), strings.Repeat("--:|", len(t.columns)-1))
	for _, row := range t.rows {
		fmt.Fprintf(&out, "| %s |\n", strings.Join(row, " | "))
	}
	if len(t.notes) > 0 {
		fmt.Fprintf(&out, "\n%s\n", strings.Join(t.notes, " "))
	}
	if t.next != nil {
		fmt.Fprint(&out, "\n", t.next)
	}
	return out.String()
}
