package cli

import (
	"cmp"
	"fmt"
	"io"
	"strings"
	"text/tabwriter"

	"github.com/jessevdk/go-flags"
)

func (t Tool) writeHelp(w io.Writer) error {
	var help strings.Builder
	if verb, ok := t.Verb(""); ok {
		t.describe(&help, verb)
	} else {
		fmt.Fprintf(&help, "%s\n\nUsage: %s COMMAND [OPTIONS]\n", t.Summary, t.Name)
	}
	table := tabwriter.NewWriter(&help, 0, 0, 2, ' ', 0)
	heading := ""
	for _, verb := range t.Verbs {
		if verb.Name == "" || verb.Hidden {
			continue
		}
		if group := cmp.Or(verb.Group, "Commands"); group != heading {
			heading = group
			fmt.Fprintf(table, "\n%s:\n", heading)
		}
		fmt.Fprintf(table, "  %s\t%s\n", verb.Name, verb.Summary)
	}
	table.Flush()
	writeExample(&help, t.Example)
	fmt.Fprintf(&help, "\n\"%s COMMAND --help\" describes a command; --version prints the version.\n", t.Name)
	_, err := io.WriteString(w, help.String())
	return err
}

func (t Tool) writeVerbHelp(w io.Writer, verb Verb) error {
	var help strings.Builder
	t.describe(&help, verb)
	_, err := io.WriteString(w, help.String())
	return err
}

func (t Tool) describe(help *strings.Builder, verb Verb) {
	usage := strings.TrimSpace(t.invocation(verb) + " [OPTIONS] " + verb.Usage)
	fmt.Fprintf(help, "%s\n\nUsage: %s\n", verb.Summary, usage)
	if verb.Details != "" {
		fmt.Fprintf(help, "\n%s\n", strings.TrimSpace(verb.Details))
	}
	table := tabwriter.NewWriter(help, 0, 0, 2, ' ', 0)
	fmt.Fprint(table, "\nOptions:\n")
	for _, option := range verb.Options() {
		fmt.Fprintf(table, "  %s\t%s\n", spelling(option), meaning(option))
	}
	fmt.Fprint(table, "  -h, --help\tShow this help\n")
	table.Flush()
	writeExample(help, verb.Example)
}

// Options lists the verb's visible flags.
func (v Verb) Options() []*flags.Option {
	if v.New == nil {
		return nil
	}
	return visibleOptions(flags.NewParser(v.New(), flags.None))
}

func visibleOptions(parser *flags.Parser) []*flags.Option {
	var options []*flags.Option
	for _, group := range parser.Groups() {
		for _, option := range group.Options() {
			option.Choices = append(option.Choices, strings.Fields(option.Field().Tag.Get("choices"))...)
			if !option.Hidden {
				options = append(options, option)
			}
		}
	}
	return options
}

func spelling(option *flags.Option) string {
	short := "    "
	if option.ShortName != 0 {
		short = fmt.Sprintf("-%c, ", option.ShortName)
	}
	value := cmp.Or(option.ValueName, strings.Join(option.Choices, "|"))
	if option.OptionalArgument {
		return short + "--" + option.LongName + "[=" + value + "]"
	}
	return strings.TrimRight(short+"--"+option.LongName+" "+value, " ")
}

func meaning(option *flags.Option) string {
	var notes []string
	if len(option.Default) > 0 {
		notes = append(notes, "default "+strings.Join(option.Default, ", "))
	}
	if option.EnvDefaultKey != "" {
		notes = append(notes, "$"+option.EnvDefaultKey)
	}
	if len(notes) == 0 {
		return option.Description
	}
	return fmt.Sprintf("%s (%s)", option.Description, strings.Join(notes, "; "))
}

func writeExample(help *strings.Builder, example string) {
	if example != "" {
		fmt.Fprintf(help, "\nExample:\n  %s\n", strings.ReplaceAll(strings.TrimSpace(example), "\n", "\n  "))
	}
}
