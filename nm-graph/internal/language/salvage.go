package language

import (
	"cmp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"neuralmind/nm-graph/internal/syntax"
	"neuralmind/schema/record"
)

// A syntax error can make the parser swallow the definitions after it, or close
// a class too early. People's indentation is rarely as wrong, so it decides
// where damaged definitions end and which lines to parse again on their own.

const (
	// salvageBudget is how many times a file's size may be parsed again.
	salvageBudget = 4
	longestHeader = 16 // lines
)

type salvager struct {
	*reader
	budget int
	// settled marks the lines that need no second look, and inType those directly in a damaged type.
	settled, inType []bool
}

func (r *reader) salvage() {
	s := salvager{
		reader: r, budget: salvageBudget*len(r.text.All) + 4096,
		settled: make([]bool, r.text.Count()+2), inType: make([]bool, r.text.Count()+2),
	}
	for n := range r.root.Children() {
		if n.HasError() || r.root.Is(syntax.KindError) {
			break
		}
		mark(s.settled, r.lines(n))
	}
	for _, d := range r.definitions {
		s.correctEnd(d)
		s.claim(d)
	}
	for line := 1; line <= r.text.Count() && s.budget > 0; line++ {
		if !s.settled[line] && !r.inert[line] && startsWithWord(r.text.Line(line)) {
			s.retry(line)
		}
	}
	s.renest()
}

func mark(lines []bool, span record.Span) {
	for line := span.First(); line <= span.Last(); line++ {
		lines[line] = true
	}
}

func startsWithWord(text string) bool {
	first, _ := utf8.DecodeRuneInString(text)
	return unicode.IsLetter(first) || first == '_' || first == '~'
}

func (s *salvager) correctEnd(d *definition) {
	if !d.damaged && (!d.Kind.IsType() || d.Lines.Len() == 1) {
		return
	}
	last, closed := s.blockEnd(s.headLine(d.Lines))
	if d.damaged && (closed || s.language.indented) || closed && last > d.Lines.Last() {
		d.damaged, d.Lines[1] = true, last
	}
}

// claim settles a definition's lines. The members of a damaged type stay open.
func (s *salvager) claim(d *definition) {
	if !d.damaged || d.Kind.IsCallable() {
		mark(s.settled, d.Lines)
		return
	}
	mark(s.settled, record.Span{d.Lines.First(), s.headLine(d.Lines)})
	if d.Kind != module && !isValue(d.Kind) {
		mark(s.inType, d.Lines)
	}
}

func (s *salvager) isPreamble(line int) bool {
	text := s.text.Line(line)
	return s.inert[line] || strings.HasPrefix(text, "@") || strings.HasPrefix(text, "#[") || strings.HasPrefix(text, "[") ||
		strings.HasPrefix(text, "template") && strings.HasSuffix(text, ">")
}

// headLine is the first line of a definition that is not an attribute.
func (s *salvager) headLine(lines record.Span) int {
	indent := s.asWritten().Indent(lines.First())
	for line := lines.First(); line <= lines.Last(); line++ {
		if !s.isPreamble(line) && s.asWritten().Indent(line) <= indent && startsWithWord(s.text.Line(line)) {
			return line
		}
	}
	return lines.First()
}

// blockEnd returns the last line of the block that starts at first, going by
// indentation, and whether that line closes it.
func (s *salvager) blockEnd(first int) (last int, closed bool) {
	indent := s.asWritten().Indent(first)
	last = first
	for line := first + 1; line <= s.text.Count(); line++ {
		text := s.text.Line(line)
		switch depth := s.asWritten().Indent(line); {
		case text == "" || depth <= indent && (s.inert[line] || text[0] == '#' || !s.language.indented && isLabel(text)):
		case depth > indent:
			last = line
		case depth < indent:
			return last, false
		case !s.language.indented && (text == "end" || text[0] == '}' && !strings.HasSuffix(text, "{")):
			return line, true
		case strings.ContainsAny(text[:1], "{})]>") || text == "where":
			last = line
		default:
			return last, false
		}
	}
	return last, false
}

// isLabel matches "public:" and the target of a goto, which are often not indented.
func isLabel(text string) bool {
	return strings.HasSuffix(text, ":") && !strings.ContainsAny(text, "(=")
}

// retry parses the block at a line alone: first without its body, which is
// cheap and cannot hold the error, and then whole.
func (s *salvager) retry(line int) {
	last, closed := s.blockEnd(line)
	block := record.Span{line, last}
	for block[0] > 1 && s.isPreamble(block[0]-1) && !s.settled[block[0]-1] {
		block[0]--
	}
	head, headSound := s.parse(s.hollow(block, line, closed), block, line)
	if headSound && len(head) == 0 {
		return
	}
	whole, sound := s.parse(s.text.Lines(block.First(), last), block, line)
	switch {
	case sound && len(whole) > 0:
		s.replace(whole, record.Span{line, last})
	case headSound:
		head[0].damaged, head[0].Lines[1] = true, last
		s.adopt(head[:1])
	case !sound && last > line && (closed || s.language.indented) && !s.reported(line):
		s.Unread = append(s.Unread, record.Span{line, last})
	}
}

func (s *salvager) reported(line int) bool {
	return len(s.Unread) > 0 && s.Unread[len(s.Unread)-1].Last() >= line
}

// hollow returns a block's header and its closing line.
func (s *salvager) hollow(block record.Span, head int, closed bool) string {
	end, open := head, 0
	for ; end < min(block.Last(), head+longestHeader); end++ {
		text := s.text.Line(end)
		open += strings.Count(text, "(") - strings.Count(text, ")")
		if open <= 0 && (!closed || strings.HasSuffix(text, "{") || s.text.Line(block.Last()) == "end") {
			break
		}
	}
	text := s.text.Lines(block.First(), end)
	if closed && end < block.Last() {
		text += s.text.Lines(block.Last(), block.Last())
	}
	return text
}

// parse returns the definitions in text if the first starts by the head line, and whether the text is free of errors.
func (s *salvager) parse(text string, block record.Span, head int) ([]*definition, bool) {
	s.budget -= len(text)
	first, wrapped := block.First(), s.inType[head] && s.language.memberOf != ""
	if wrapped {
		text, first = s.language.memberOf+"\n"+text+"};\n", first-1
	} else if s.language.preamble != "" {
		text, first = s.language.preamble+"\n"+text, first-1
	}
	part, sound := s.readPart(text, first)
	if !sound {
		return nil, false
	}
	found := part.definitions
	if wrapped && len(found) > 0 {
		for _, d := range found {
			if d.parent == part.definitions[0] {
				d.parent = nil
			}
		}
		found = found[1:]
	}
	if len(found) == 0 || found[0].Lines.First() > head || isValue(found[0].Kind) && !s.inType[head] && s.asWritten().Indent(head) > 0 {
		return nil, true
	}
	return found, true
}

// replace drops whatever the damaged tree made of some lines.
func (s *salvager) replace(found []*definition, lines record.Span) {
	s.definitions = slices.DeleteFunc(s.definitions, func(d *definition) bool {
		d.dropped = lines.Contains(d.Lines)
		return d.dropped
	})
	s.adopt(found)
}

func (s *salvager) adopt(found []*definition) {
	for _, d := range found {
		s.claim(d)
	}
	s.definitions = append(s.definitions, found...)
}

// renest gives each definition that has no sound parent the innermost damaged one around it.
func (s *salvager) renest() {
	slices.SortStableFunc(s.definitions, func(a, b *definition) int { return cmp.Compare(a.Lines.First(), b.Lines.First()) })
	var open []*definition
	for _, d := range s.definitions {
		for len(open) > 0 && open[len(open)-1].Lines.Last() < d.Lines.First() {
			open = open[:len(open)-1]
		}
		if d.parent == nil || d.parent.Lines.Last() < d.Lines.First() || d.parent.damaged && !s.isMember(d) {
			d.parent = nil
			for _, outer := range open {
				if outer.Lines.First() < d.Lines.First() && outer.depth() < deepest {
					d.parent = outer
				}
			}
		}
		if d.parent != nil {
			d.Lines[1] = min(d.Lines.Last(), d.parent.Lines.Last())
		}
		if d.damaged {
			open = append(open, d)
		}
	}
}

// isMember reports whether a definition plainly belongs to the parent that the parser gave it.
func (s *salvager) isMember(d *definition) bool {
	return d.parent.Lines.Contains(d.Lines) && (d.Kind == field || d.parent.Lines.First() == d.Lines.First())
}
