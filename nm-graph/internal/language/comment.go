package language

import (
	"cmp"
	"slices"
	"strings"

	"neuralmind/nm-graph/internal/lazy"
	"neuralmind/nm-graph/internal/outline"
	"neuralmind/nm-graph/internal/syntax"
	"neuralmind/schema/record"
)

const (
	longestDoc  = 400
	enoughProse = 2000 // bytes, after the first passage, which may be a licence
)

// comment is a block comment, a run of line comments or a docstring.
type comment struct {
	lines record.Span
	text  string
	start int
	// docstring is set for a string, whose text has no marks to remove.
	docstring bool
}

func (r *reader) comment(n syntax.Node) {
	lines, text := r.lines(n), n.Text()
	if strings.HasPrefix(text, "#!") {
		return
	}
	if strings.TrimSpace(r.text.All[r.text.Start(lines.First()):n.Start()]) != "" {
		r.trailingComment(lines.First(), text)
		return
	}
	r.inert[lines.First()] = true
	if last := len(r.comments) - 1; last >= 0 && r.comments[last].continuedBy(text, lines) {
		run := &r.comments[last]
		run.lines[1], run.text = lines.Last(), r.text.All[run.start:n.End()]
		return
	}
	r.comments = append(r.comments, comment{lines: lines, text: text, start: n.Start()})
}

func (c comment) continuedBy(text string, lines record.Span) bool {
	return !c.docstring && c.lines.Last()+1 == lines.First() && !strings.HasPrefix(text, "/*") &&
		!strings.HasPrefix(c.text, "/*") && strings.HasPrefix(c.text, "//!") == strings.HasPrefix(text, "//!")
}

// trailingComment documents a value that is defined on the same line.
func (r *reader) trailingComment(line int, text string) {
	if d := r.latest(); d != nil && isValue(d.Kind) && d.Doc == "" && d.Lines == (record.Span{line, line}) {
		d.Doc = summary(withoutMarks(text))
	}
}

func (r *reader) latest() *definition {
	if len(r.definitions) == 0 {
		return nil
	}
	return r.definitions[len(r.definitions)-1]
}

// docstring notes a string that documents something, and returns its summary.
func (r *reader) docstring(n syntax.Node, text string) string {
	r.comments = append(r.comments, comment{lines: r.lines(n), text: text, docstring: true})
	return summary(text)
}

// commentAbove returns the first line and the summary of the comment that ends just above a line.
func (r *reader) commentAbove(line int) (int, string) {
	for line > 1 && r.text.Line(line-1) == "" && r.asWritten().Line(line-1) != "" {
		line-- // past a line that was blanked before parsing
	}
	for _, c := range slices.Backward(r.comments) {
		if c.lines.Last() == line-1 && !c.docstring && !strings.HasPrefix(c.text, "//!") {
			return c.lines.First(), summary(withoutMarks(c.text))
		}
		if c.lines.Last() < line {
			break
		}
	}
	return 0, ""
}

func (r *reader) openingProse() []string {
	var prose []string
	for i, size := 0, 0; i < len(r.comments) && size < enoughProse; i++ {
		text := r.comments[i].text
		if !r.comments[i].docstring {
			text = withoutMarks(text)
		}
		prose = append(prose, text)
		size += min(i, 1) * len(text)
	}
	return prose
}

var markup = lazy.Regexp(`<(?:see|seealso|paramref|typeparamref) \w+="([^"]*)"\s*/>|\{@(?:code|link|linkplain|literal) +([^}]*)\}|` +
	`</?(?:summary|remarks|para|p|c|code|b|i|em|tt|see|inheritdoc)(?: [^>]*)?/?>`)

// withoutMarks returns a comment's prose: no comment marks, markup or lines of tags.
func withoutMarks(text string) string {
	var prose strings.Builder
	for line := range strings.Lines(strings.TrimPrefix(text, "--[[")) {
		line = strings.TrimSuffix(strings.TrimSpace(line), "*/")
		line = strings.TrimSpace(strings.TrimLeft(line, "/*#-!"))
		for _, tag := range []string{"@brief ", `\brief `, "@description "} {
			line = strings.TrimPrefix(line, tag)
		}
		if isTag(line) {
			line = ""
		}
		prose.WriteString(line)
		prose.WriteByte('\n')
	}
	if text = prose.String(); strings.Contains(text, "<") || strings.Contains(text, "{@") {
		return markup().ReplaceAllString(text, "$1$2")
	}
	return text
}

func isTag(line string) bool {
	return slices.ContainsFunc([]string{"@", "<param ", "<typeparam ", "<returns", "<exception ", "go:", "MARK:"},
		func(tag string) bool { return strings.HasPrefix(line, tag) })
}

// summary returns the first paragraph on one line.
func summary(prose string) string {
	prose = strings.TrimSpace(prose)
	end := 0
	for line := range strings.Lines(prose) {
		if strings.TrimSpace(line) == "" {
			break
		}
		end += len(line)
	}
	return outline.OneLine(prose[:end], longestDoc)
}

// document prefers a docstring to the comment above.
func (d *definition) document(doc string) { d.Doc = cmp.Or(doc, d.Doc) }
