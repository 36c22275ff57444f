package cli

import (
	"cmp"
	"fmt"
	"io"
	"slices"
	"strings"
	"text/tabwriter"
)

// writeHelp answers args, which ask for help, as text or as JSON.
func (d Declaration) writeHelp(w io.Writer, args []string) error {
	if asksForJSON(args) {
		return d.writeJSON(w)
	}
	var help strings.Builder
	fmt.Fprintf(&help, "%s\n\nUsage: %s %s\n", d.Summary, d.Name, d.Usage)
	if d.Details != "" {
		fmt.Fprintf(&help, "\n%s\n", d.Details)
	}
	if d.Runs {
		d.listFlags(&help)
	}
	d.listVerbs(&help)
	if d.Example != "" {
		fmt.Fprintf(&help, "\nExample:\n  %s\n", strings.ReplaceAll(d.Example, "\n", "\n  "))
	}
	if len(d.Verbs) > 0 {
		fmt.Fprintf(&help, "\n\"%s COMMAND --help\" describes a command; --version prints the version.\n", d.Name)
	}
	_, err := io.WriteString(w, help.String())
	return err
}

func asksForJSON(args []string) bool {
	if end := slices.Index(args, "--"); end >= 0 {
		args = args[:end]
	}
	return slices.Contains(args, "--json") || slices.Contains(args, "-j")
}

func (d Declaration) listFlags(help *strings.Builder) {
	table := tabwriter.NewWriter(help, 0, 0, 2, ' ', 0)
	fmt.Fprint(table, "\nOptions:\n")
	for _, flag := range d.Flags {
		indent := "  "
		if flag.Short == "" {
			indent = "      "
		}
		fmt.Fprintf(table, "%s%s\t%s\n", indent, flag.Spelling(), flag.Meaning())
	}
	fmt.Fprint(table, "  -h, --help\tShow this help\n")
	table.Flush()
}

func (d Declaration) listVerbs(help *strings.Builder) {
	table := tabwriter.NewWriter(help, 0, 0, 2, ' ', 0)
	heading := ""
	for _, verb := range d.Verbs {
		if group := cmp.Or(verb.Group, "Commands"); group != heading {
			heading = group
			fmt.Fprintf(table, "\n%s:\n", heading)
		}
		fmt.Fprintf(table, "  %s\t%s\n", verb.Word(), verb.Summary)
	}
	table.Flush()
}
