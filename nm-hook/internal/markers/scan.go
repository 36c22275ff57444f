// Package markers finds, checks and tends the marked sections of Markdown files.
package markers

import (
	"regexp"
	"slices"
	"strings"
	"sync"

	"neuralmind/schema/record"
)

const (
	ours = "NEURALMIND"
	core = "core"
)

var (
	markerPattern = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`<!--[ \t]*(?:(BEGIN|END)[ \t]+(?:(\w+):[ \t]*)?([\w.-]+?)|(/?)CORE)[ \t]*-->`)
	})
	fencePattern = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile("^(?:[ \t>]|[-*+] |\\d+[.)] )*(```+|~~~+)(.*)")
	})
)

// tag is one marker comment, by its bytes in the file.
type tag struct{ start, end int }

// section is a pair of markers, or one that lacks its partner.
type section struct {
	record.Marker
	open, close tag
	whole       bool
	// body is what is between the markers, trimmed and with plain line endings.
	body string
}

func (s *section) find(kind, detail string) {
	s.Findings = append(s.Findings, record.Flaw{Kind: kind, Detail: detail})
}

func (s *section) is(family, name string) bool {
	return s.Family == family && strings.EqualFold(s.Name, name)
}

func (s *section) isCore() bool { return s.is(ours, core) || s.is("SIMBA", core) }

// scanner reads a file's sections.
type scanner struct {
	path, text string
	// fence opened the block of code that the scanner is in, if any.
	fence     string
	all, open []*section
}

func scan(path, text string) []*section {
	if !strings.Contains(text, "<!--") {
		return nil
	}
	text = strings.NewReplacer("\r\n", "\r\n", "\r", "\n").Replace(text) // a lone CR ends a line too, and offsets stay true
	s := scanner{path: path, text: text}
	number, offset := 0, 0
	for line := range strings.Lines(text) {
		if number++; !s.inCode(line) && strings.Contains(line, "<!--") {
			s.line(line, number, offset)
		}
		offset += len(line)
	}
	for _, left := range s.open {
		left.find("unclosed", "it has no END marker outside a block of code; add one")
	}
	return s.all
}

func (s *scanner) inCode(line string) bool {
	if !strings.Contains(line, "```") && !strings.Contains(line, "~~~") {
		return s.fence != ""
	}
	switch found := fencePattern().FindStringSubmatch(line); {
	case found == nil:
	case s.fence == "" && (found[1][0] == '~' || !strings.Contains(found[2], "`")):
		s.fence = found[1]
	case s.fence != "" && strings.HasPrefix(found[1], s.fence) && strings.TrimSpace(found[2]) == "":
		s.fence = ""
	}
	return s.fence != ""
}

// inCodeSpan reports whether a run of backticks is still open at the end of text.
func inCodeSpan(text string) bool {
	opened := ""
	for run := range strings.FieldsFuncSeq(text, func(r rune) bool { return r != '`' }) {
		if opened == "" {
			opened = run
		} else if run == opened {
			opened = ""
		}
	}
	return opened != ""
}

func (s *scanner) line(line string, number, offset int) {
	for _, at := range markerPattern().FindAllStringIndex(line, -1) {
		if inCodeSpan(line[:at[0]]) {
			continue
		}
		found, here := markerPattern().FindStringSubmatch(line[at[0]:at[1]]), tag{offset + at[0], offset + at[1]}
		met := &section{Marker: record.Marker{Path: s.path, Lines: record.Span{number, number}, Family: strings.ToUpper(found[2]), Name: found[3]}, open: here}
		if met.Name == "" {
			met.Name = core
		}
		if found[1] == "END" || found[4] == "/" {
			s.end(met)
			continue
		}
		if len(s.open) > 0 {
			met.find("nested", "it begins within "+s.open[len(s.open)-1].Name+"; end that one first")
		}
		s.all, s.open = append(s.all, met), append(s.open, met)
	}
}

func (s *scanner) end(met *section) {
	for i, begun := range slices.Backward(s.open) {
		if begun.is(met.Family, met.Name) {
			begun.close, begun.whole, begun.Lines[1] = met.open, true, met.Lines.First()
			begun.body = strings.TrimSpace(strings.ReplaceAll(s.text[begun.open.end:begun.close.start], "\r\n", "\n"))
			begun.Bytes, s.open = len(begun.body), slices.Delete(s.open, i, i+1)
			return
		}
	}
	met.find("unopened", "it has no BEGIN marker; add one, or delete this")
	s.all = append(s.all, met)
}
