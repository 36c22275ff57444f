//go:build unix

package main

import (
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"

	"neuralmind/neuralmind/internal/reference"
)

const leftOut = "left out"

// claim is what docs/compatibility.md says of one name.
type claim struct{ verdict, note string }

// claims are by name: "memory export", "memory export --output", a tool's or a variable's.
type claims map[string]claim

var inBackticks = regexp.MustCompile("`([^`]+)`")

func quoted(cell string) (names []string) {
	for _, match := range inBackticks.FindAllStringSubmatch(cell, -1) {
		names = append(names, match[1])
	}
	return names
}

// readClaims reads the tables of one section. A row is names, perhaps flags, a verdict and a note.
// One without names is about more flags of the command above it.
func readClaims(t *testing.T, heading, prefix string) claims {
	page, err := os.ReadFile("../docs/compatibility.md")
	if err != nil {
		t.Fatal(err)
	}
	_, section, _ := strings.Cut(string(page), "\n## "+heading+"\n")
	section, _, _ = strings.Cut(section, "\n## ")
	all, command := claims{}, ""
	for line := range strings.Lines(section) {
		if !strings.HasPrefix(line, "| `") && !strings.HasPrefix(line, "| | `") {
			continue
		}
		cells := strings.Split(line, "|")
		cells = cells[1 : len(cells)-1]
		c, names := claim{strings.TrimSpace(cells[len(cells)-2]), strings.TrimSpace(cells[len(cells)-1])}, quoted(cells[0])
		if c.verdict != "same" && (c.note == "" || c.verdict != "differs" && c.verdict != leftOut) {
			t.Errorf("a row must say same, or else differs or left out with the reason: %s", line)
		}
		if len(names) > 0 {
			command = names[0]
		}
		for _, flag := range quoted(strings.Join(cells[1:len(cells)-2], "")) {
			names = append(names, command+" "+flag)
		}
		for _, name := range names {
			if _, twice := all[prefix+name]; twice {
				t.Errorf("%s has two rows", name)
			}
			all[prefix+name] = c
		}
	}
	return all
}

// settle holds the page to whether a name is there, and strikes the name off.
func (all claims) settle(t *testing.T, name string, present bool) claim {
	t.Helper()
	c, listed := all[name]
	delete(all, name)
	switch {
	case !listed:
		t.Errorf("%s has no row", name)
	case present && c.verdict == leftOut:
		t.Errorf("%s is there, but the page calls it left out", name)
	case !present && c.verdict != leftOut:
		t.Errorf("%s is missing, but the page says %q", name, c.verdict)
	}
	return c
}

func (all claims) noneRemain(t *testing.T) {
	t.Helper()
	for name := range all {
		t.Errorf("%s has a row, but the Python NeuralMind has no such name", name)
	}
}

// isGivenBy reports whether a program's words hold the page's reason.
func (c claim) isGivenBy(words string) bool {
	plain := strings.NewReplacer("`", "", `"`, "")
	return c.note != "" && strings.Contains(strings.ToLower(plain.Replace(words)), strings.ToLower(plain.Replace(c.note)))
}

func referenceLines(t *testing.T, name string) []string {
	data, err := os.ReadFile("testdata/reference/" + name)
	if err != nil {
		t.Fatal(err)
	}
	return strings.Split(strings.TrimSpace(string(data)), "\n")[1:]
}

// helpLists reports whether help has a flag in all its spellings, the long one first.
func helpLists(help string, spellings []string) bool {
	pattern := `(?m)^  (-\w, |    )` + spellings[0] + `\s`
	if len(spellings) > 1 {
		pattern = `(?m)^  ` + spellings[1] + ", " + spellings[0] + `\s`
	}
	return regexp.MustCompile(pattern).MatchString(help)
}

func TestCompatibilityOfCommands(t *testing.T) {
	s, page := newServed(t), readClaims(t, "Commands and flags", "")
	settle := func(name string, present bool) {
		if c := page.settle(t, name, present); c.verdict == leftOut && !present {
			if words, err := s.command("neuralmind " + name).CombinedOutput(); err == nil || !c.isGivenBy(string(words)) {
				t.Errorf("%s should fail with the page's reason, and says: %s", name, words)
			}
		}
	}
	for _, line := range referenceLines(t, "commands.txt") {
		command, _, _ := strings.Cut(line, " -")
		help, err := s.command("neuralmind " + command + " --help").Output()
		if settle(command, err == nil); err != nil {
			continue // its flags go with it
		}
		for flag := range strings.FieldsSeq(line[len(command):]) {
			spellings := strings.Split(flag, "/")
			name, present := command+" "+spellings[0], helpLists(string(help), spellings)
			if _, listed := page[name]; listed || spellings[0] != "--json" || !present { // the page speaks of --json once
				settle(name, present)
			}
		}
	}
	page.noneRemain(t)
}

func TestCompatibilityOfTools(t *testing.T) {
	s, page := newServed(t, "NEURALMIND_MCP_TOOLS=all").overStdio(), readClaims(t, "MCP tools", "neuralmind_")
	served := map[string]bool{}
	for tool, err := range s.Tools(t.Context(), nil) {
		if err != nil {
			t.Fatal(err)
		}
		served[tool.Name] = true
	}
	for _, name := range referenceLines(t, "tools.txt") {
		page.settle(t, name, served[name])
	}
	page.noneRemain(t)
}

func TestCompatibilityOfVariables(t *testing.T) {
	page, read := readClaims(t, "Environment variables", reference.Prefix), reference.Variables()
	for _, name := range referenceLines(t, "variables.txt") {
		if c := page.settle(t, name, slices.Contains(read, name)); c.verdict == leftOut && !c.isGivenBy(reference.WhyIgnored(name)) {
			t.Errorf("doctor should give the page's reason for %s, and gives %q", name, reference.WhyIgnored(name))
		}
	}
	page.noneRemain(t)
}
