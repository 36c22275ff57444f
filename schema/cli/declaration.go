package cli

import (
	"cmp"
	"encoding/json"
	"io"
	"strings"

	"github.com/jessevdk/go-flags"
)

// Declaration is what "TOOL help --json" says of a tool or of one of its verbs.
// Help, manuals and the tests that hold for every command are made from it.
type Declaration struct {
	// Name is the words that run it, such as "neuralmind memory reset".
	Name    string `json:"name"`
	Group   string `json:"group,omitempty"`
	Usage   string `json:"usage"`
	Summary string `json:"summary"`
	Details string `json:"details,omitempty"`
	Example string `json:"example,omitempty"`
	// Runs is false for a mere family of verbs.
	Runs  bool          `json:"runs"`
	Flags []Flag        `json:"flags,omitempty"`
	Verbs []Declaration `json:"verbs,omitempty"`
}

// Flag is one option of a verb.
type Flag struct {
	Long  string `json:"long"`
	Short string `json:"short,omitempty"`
	// Aliases are other long names for it.
	Aliases []string `json:"aliases,omitempty"`
	// Value names what the flag takes, and is empty for a switch.
	Value       string `json:"value,omitempty"`
	Optional    bool   `json:"optional,omitempty"`
	Description string `json:"description"`
	Default     string `json:"default,omitempty"`
	Env         string `json:"env,omitempty"`
}

// Declare describes the tool and the verbs that are not hidden.
func (t Tool) Declare() Declaration {
	d := Declaration{Name: t.Name, Usage: "COMMAND [OPTIONS]", Summary: t.Summary, Details: strings.TrimSpace(t.details)}
	if verb, ok := t.Verb(""); ok {
		d = t.declare(verb)
		d.Details = strings.TrimSpace(strings.TrimSpace(t.details) + "\n\n" + d.Details)
	}
	if !strings.Contains(d.Example, strings.TrimSpace(t.Example)) {
		d.Example = strings.TrimSpace(d.Example + "\n" + strings.TrimSpace(t.Example))
	}
	for _, verb := range t.Verbs {
		if verb.Name != "" && !verb.Hidden {
			d.Verbs = append(d.Verbs, t.declare(verb))
		}
	}
	return d
}

func (t Tool) declare(verb Verb) Declaration {
	if len(verb.Verbs) > 0 {
		d := t.family(verb).Declare()
		d.Group = verb.Group
		return d
	}
	d := Declaration{
		Name: t.invocation(verb), Group: verb.Group, Usage: strings.TrimSpace("[OPTIONS] " + verb.Usage), Runs: true,
		Summary: verb.Summary, Details: strings.TrimSpace(verb.Details), Example: strings.TrimSpace(verb.Example),
	}
	for _, option := range verb.Options() {
		d.Flags = append(d.Flags, declareFlag(option))
	}
	return d
}

func declareFlag(option *flags.Option) Flag {
	flag := Flag{
		Long: option.LongName, Aliases: aliases(option), Value: cmp.Or(option.ValueName, strings.Join(option.Choices, "|")),
		Optional: option.OptionalArgument, Description: option.Description,
		Default: strings.Join(option.Default, ", "), Env: option.EnvDefaultKey,
	}
	if option.ShortName != 0 {
		flag.Short = string(option.ShortName)
	}
	return flag
}

// Word is the last word of the name.
func (d Declaration) Word() string { return d.Name[strings.LastIndexByte(d.Name, ' ')+1:] }

// All returns the declaration and those of all the verbs under it.
func (d Declaration) All() []Declaration {
	all := []Declaration{d}
	for _, verb := range d.Verbs {
		all = append(all, verb.All()...)
	}
	return all
}

func (d Declaration) writeJSON(w io.Writer) error {
	encoder := json.NewEncoder(w)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", "  ")
	return encoder.Encode(d)
}

// Spelling is the flag as it is typed, such as "-o, --output FILE".
func (f Flag) Spelling() string {
	spelling := "--" + f.Long
	if f.Short != "" {
		spelling = "-" + f.Short + ", " + spelling
	}
	if f.Optional {
		return spelling + "[=" + f.Value + "]"
	}
	return strings.TrimSpace(spelling + " " + f.Value)
}

// Meaning is the flag's description, with its default, its variable and its other names.
func (f Flag) Meaning() string {
	var notes []string
	if f.Default != "" {
		notes = append(notes, "default "+f.Default)
	}
	if f.Env != "" {
		notes = append(notes, "$"+f.Env)
	}
	if len(f.Aliases) > 0 {
		notes = append(notes, "also --"+strings.Join(f.Aliases, ", --"))
	}
	if len(notes) == 0 {
		return f.Description
	}
	return f.Description + " (" + strings.Join(notes, "; ") + ")"
}
