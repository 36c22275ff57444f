package markers

import (
	"fmt"
	"slices"
	"strings"

	"neuralmind/schema/record"
)

// guideName is the one section whose text is ours to write.
const guideName = "guide"

const guide = `NeuralMind searches this repository and remembers past work in it.
- ` + "`neuralmind query \"QUESTION\"`" + ` gives the source that answers a question; try it before grep.
- ` + "`neuralmind impact NAME`" + ` lists what depends on a symbol; use it before changing one.
- ` + "`neuralmind skeleton FILE`" + ` outlines a long file.
- ` + "`neuralmind remember \"TEXT\"` keeps a lesson, and `neuralmind recall \"TEXT\"`" + ` finds it again.`

func marker(side, name string) string { return fmt.Sprintf("<!-- %s %s:%s -->", side, ours, name) }

func (s *section) stale() bool { return s.whole && s.is(ours, guideName) && s.body != guide }

// older reports a section in a spelling that ours has replaced.
func (s *section) older() bool {
	return s.Family == "NEURON" || s.is("", core) || s.is("SIMBA", core)
}

// audit adds the findings that need no other section. instructs is set for a file that core rules are taken from.
func (s *section) audit(instructs bool) {
	switch {
	case s.Family != ours && !s.older():
		s.Findings = []record.Flaw{{Kind: record.FindingForeign, Detail: "it is another tool's, and is left alone"}}
	case !s.whole:
	case s.stale():
		s.find("outdated", `it is not today's text; run "neuralmind markers update"`)
	case s.body == "":
		s.find("empty", "there is nothing between its markers; fill it in, or delete them")
	case s.isCore() && !instructs:
		s.find("misplaced", "core rules are not taken from this file; move them to CLAUDE.md, AGENTS.md or "+rulesDir)
	case s.older() && !s.isCore():
		s.find("outdated", `its markers are of an older kind, and are not read; run "neuralmind markers migrate"`)
	}
}

// splice is new text for some of a file's bytes.
type splice struct {
	tag
	text string
}

// tending says how to change one of a file's sections, if at all.
type tending func(s *section, text string) []splice

// update leaves a section alone that has another's marker within it.
func update(s *section, text string) []splice {
	if !s.stale() || len(scan("", s.body)) > 0 {
		return nil
	}
	body := "\n" + guide + "\n"
	if strings.Contains(text, "\r\n") {
		body = strings.ReplaceAll(body, "\n", "\r\n")
	}
	before := text[strings.LastIndexByte(text[:s.close.start], '\n')+1 : s.close.start]
	if strings.TrimSpace(before) == "" {
		body += before
	}
	return []splice{{tag{s.open.end, s.close.start}, body}}
}

// remove takes the guide out, with its last line's end if it has the lines to itself.
func remove(s *section, text string) []splice {
	if !s.whole || !s.is(ours, guideName) || len(scan("", s.body)) > 0 {
		return nil
	}
	rest := text[s.close.end:]
	if s.open.start == 0 || text[s.open.start-1] == '\n' {
		rest = strings.TrimPrefix(strings.TrimPrefix(rest, "\r"), "\n")
	}
	return []splice{{tag{s.open.start, len(text) - len(rest)}, ""}}
}

// migrate never makes a section the guide, since an update would then replace the user's text.
func migrate(all bool) tending {
	return func(s *section, _ string) []splice {
		wanted := s.older() || all && (s.Family == "" || s.Family == "SIMBA")
		if !s.whole || !wanted || strings.EqualFold(s.Name, guideName) {
			return nil
		}
		name := s.Name
		if strings.EqualFold(name, core) {
			name = core
		}
		return []splice{{s.open, marker("BEGIN", name)}, {s.close, marker("END", name)}}
	}
}

// apply returns the text with its sections tended, and those that changed, as they were.
func (tend tending) apply(path, text string) (string, []*section) {
	var splices []splice
	var changed []*section
	for _, s := range scan(path, text) {
		if more := tend(s, text); more != nil {
			splices, changed = append(splices, more...), append(changed, s)
		}
	}
	slices.SortFunc(splices, func(a, b splice) int { return b.start - a.start })
	for _, s := range splices {
		text = text[:s.start] + s.text + text[s.end:]
	}
	return text, changed
}
