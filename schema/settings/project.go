package settings

import (
	"errors"
	"fmt"
	"io/fs"
	"math"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"time"
	"unicode/utf8"

	"go.yaml.in/yaml/v3"

	"neuralmind/schema/cli"
	"neuralmind/schema/project"
	"neuralmind/schema/record"
	"neuralmind/schema/safefile"
)

// Project is the content of a project's .neuralmind.yaml. Keys that it does not
// know are ignored.
type Project struct {
	// Mode is "auto", "prose" or "code".
	Mode string
	// GraphSource is "auto", "builtin" or "graphify".
	GraphSource string
	// Include, when not empty, names the only files to index. Exclude applies second.
	Include, Exclude Globs
	RespectGitignore bool
	// IncludeIgnored names files to index although git ignores them.
	IncludeIgnored Globs
	// StaleAfter is how long the index may lag, or 0 for no allowance.
	StaleAfter time.Duration
	// Diagnostics lists the values that were replaced by their defaults.
	Diagnostics []record.Diagnostic
}

// LoadProject reads a project's settings. The file need not exist. One that
// cannot be read or parsed is an error, since it may have excluded private files.
func LoadProject(p project.Project) (Project, error) {
	settings := Project{Mode: "auto", GraphSource: "auto", RespectGitignore: true}
	for _, name := range []string{".neuralmind.yaml", ".neuralmind.yml"} {
		data, err := safefile.Read(filepath.Join(p.Root, name))
		if errors.Is(err, fs.ErrNotExist) {
			continue
		}
		if err != nil {
			return settings, fmt.Errorf("reading the project's settings: %w", err)
		}
		err = settings.parse(name, Text(data))
		return settings, err
	}
	return settings, nil
}

func (s *Project) parse(name, text string) error {
	if err := Conflict(text); err != nil {
		return fmt.Errorf("%s: %w", name, err)
	}
	var values map[string]yaml.Node
	if err := yaml.Unmarshal([]byte(text), &values); err != nil {
		return yamlError(name, text, err)
	}
	if err := soleDocument(text); err != nil {
		return fmt.Errorf("%s: %w, whose settings would be ignored; delete that line", name, err)
	}
	for _, key := range []string{"include", "exclude", "include_ignored"} {
		if err := checkSpelling(values[key]); err != nil {
			return fmt.Errorf("%s: %w", name, err)
		}
	}
	const globs = "a glob or a list of globs"
	for _, key := range []struct {
		name, expected string
		read           func(*yaml.Node) bool
	}{
		{"mode", "auto, prose or code", oneOf(&s.Mode, "auto", "prose", "code")},
		{"graph_source", "auto, builtin or graphify", oneOf(&s.GraphSource, "auto", "builtin", "built-in", "graphify")},
		{"include", globs, s.Include.read},
		{"exclude", globs, s.Exclude.read},
		{"include_ignored", globs, s.IncludeIgnored.read},
		{"respect_gitignore", "true or false", s.readRespectGitignore},
		{"stale_after", "a number with s, m, h or d, such as 30m", s.readStaleAfter},
	} {
		node, present := values[key.name]
		if value := dereference(&node); present && value.ShortTag() != "!!null" && !key.read(value) {
			s.Diagnostics = append(s.Diagnostics, record.Diagnostic{
				Code:   record.CodeSettings,
				Path:   name,
				Reason: fmt.Sprintf("line %d: the value of %s is not understood, so its default applies", node.Line, key.name),
				Remedy: fmt.Sprintf("set %s to %s", key.name, key.expected),
			})
		}
	}
	s.GraphSource = strings.ReplaceAll(s.GraphSource, "-", "")
	return nil
}

// checkSpelling refuses globs that an editor has spoilt, since they would match nothing.
func checkSpelling(globs yaml.Node) error {
	for _, glob := range append(globs.Content, &globs) {
		switch first, _ := utf8.DecodeRuneInString(glob.Value); {
		case strings.ContainsRune(glob.Value, utf8.RuneError):
			return fmt.Errorf("line %d: %w", glob.Line, ErrEncoding)
		case glob.Style == 0 && strings.ContainsRune("“”„‘’", first):
			return fmt.Errorf(`line %d: %s has curly quotes; type straight ones (")`, glob.Line, glob.Value)
		}
	}
	return nil
}

func yamlError(name, text string, err error) error {
	cause := cli.OneLine(strings.TrimPrefix(err.Error(), "yaml: "))
	if !strings.Contains(cause, "line ") { // the parser leaves out the first line's number
		cause = fmt.Sprintf("line %d: %s", firstBadLine(text), cause)
	}
	return fmt.Errorf(`%s: %s; write one "key: value" a line, indent with spaces, and put globs in quotes`, name, cause)
}

// firstBadLine finds the line of an error that carries none, such as an unquoted
// "*.py" taken for an unknown alias.
func firstBadLine(text string) int {
	number, end := 0, 0
	for line := range strings.Lines(text) {
		number, end = number+1, end+len(line)
		var values map[string]yaml.Node
		if err := yaml.Unmarshal([]byte(text[:end]), &values); err != nil && !strings.Contains(err.Error(), "line ") {
			break
		}
	}
	return number
}

func dereference(node *yaml.Node) *yaml.Node {
	if node.Kind == yaml.AliasNode {
		return node.Alias
	}
	return node
}

func oneOf(field *string, choices ...string) func(*yaml.Node) bool {
	return func(node *yaml.Node) bool {
		value := strings.ToLower(strings.TrimSpace(node.Value))
		known := slices.Contains(choices, value)
		if known {
			*field = value
		}
		return known
	}
}

func (s *Project) readRespectGitignore(node *yaml.Node) bool {
	switch strings.ToLower(node.Value) {
	case "false", "no", "off":
		s.RespectGitignore = false
	case "true", "yes", "on":
	default:
		return false
	}
	return true
}

func (s *Project) readStaleAfter(node *yaml.Node) bool {
	var ok bool
	s.StaleAfter, ok = ParseAge(node.Value)
	return ok
}

// ParseAge reads a number followed by s, m, h or d.
func ParseAge(text string) (time.Duration, bool) {
	text = strings.ToLower(strings.TrimSpace(text))
	for suffix, unit := range map[string]time.Duration{"s": time.Second, "m": time.Minute, "h": time.Hour, "d": 24 * time.Hour} {
		number, found := strings.CutSuffix(text, suffix)
		count, err := strconv.ParseFloat(strings.TrimSpace(number), 64)
		if age := count * float64(unit); found && err == nil && age >= 0 && age < math.MaxInt64 {
			return time.Duration(age), true
		}
	}
	return 0, false
}
