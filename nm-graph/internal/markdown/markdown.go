// Package markdown outlines a Markdown document by its headings.
package markdown

import (
	"bytes"
	"strings"
	"sync"

	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/parser"
	gmtext "github.com/yuin/goldmark/text"

	"neuralmind/nm-graph/internal/outline"
	"neuralmind/nm-graph/internal/source"
	"neuralmind/schema/record"
)

const (
	longestHeading = 200
	longestDoc     = 300
	enoughProse    = 12 // paragraphs
)

// Inline markup is most of the cost of parsing, so it is read only in the lines that are quoted.
var (
	blockParser = sync.OnceValue(func() parser.Parser {
		return parser.NewParser(parser.WithBlockParsers(parser.DefaultBlockParsers()...))
	})
	inlineParser = sync.OnceValue(func() parser.Parser {
		paragraphs := parser.DefaultBlockParsers()
		return parser.NewParser(parser.WithBlockParsers(paragraphs[len(paragraphs)-1]),
			parser.WithInlineParsers(parser.DefaultInlineParsers()...))
	})
)

type section struct {
	*outline.Symbol
	level int
}

type reader struct {
	outline.Outline
	text source.Text
	open []section
}

// Outline returns the document's sections. Each runs to the next heading of the same or a higher level.
func Outline(text source.Text) *outline.Outline {
	r := reader{text: text}
	r.Depth = make([]int, text.Count()+1)
	body := withoutFrontMatter(text)
	for block := blockParser().Parse(gmtext.NewReader(body)).FirstChild(); block != nil; block = block.NextSibling() {
		lines := block.Lines()
		if lines.Len() == 0 {
			continue
		}
		first, last := text.LineAt(lines.At(0).Start), text.LineAt(lines.At(lines.Len()-1).Start)
		switch block := block.(type) {
		case *ast.Heading:
			r.heading(plain(lines.Value(body), longestHeading), block.Level, first)
		case *ast.Paragraph:
			r.paragraph(lines.Value(body))
		case *ast.FencedCodeBlock:
			first, last = first-1, min(last+1, text.Count())
		}
		for line := first + 1; line <= last; line++ {
			r.Depth[line] += 2
		}
	}
	return &r.Outline
}

func (r *reader) heading(name string, level, line int) {
	if name == "" {
		return
	}
	for len(r.open) > 0 && r.open[len(r.open)-1].level >= level {
		r.open[len(r.open)-1].Lines[1] = line - 1
		r.open = r.open[:len(r.open)-1]
	}
	s := &outline.Symbol{Symbol: record.Symbol{
		Kind: record.KindSection, Name: name, Qualified: name, Lines: record.Span{line, r.text.Count()},
		Signature: strings.Repeat("#", level) + " " + name,
	}}
	if len(r.open) > 0 {
		s.Within = r.open[len(r.open)-1].Symbol
		s.Qualified = s.Within.Qualified + "." + name
	}
	r.open = append(r.open, section{s, level})
	r.Symbols = append(r.Symbols, s)
}

func (r *reader) paragraph(markup []byte) {
	needsDoc := len(r.open) > 0 && r.open[len(r.open)-1].Doc == ""
	if !needsDoc && len(r.Prose) >= enoughProse {
		return
	}
	text := plain(markup, longestDoc)
	if needsDoc {
		r.open[len(r.open)-1].Doc = text
	}
	if text != "" {
		r.Prose = append(r.Prose, text)
	}
}

// plain returns the words of inline markup, without emphasis, addresses, images or tags.
func plain(markup []byte, limit int) string {
	markup = markup[:min(len(markup), 8*limit)]
	var words strings.Builder
	var collect func(ast.Node)
	collect = func(node ast.Node) {
		if text, ok := node.(*ast.Text); ok {
			words.Write(text.Value(markup))
			if text.SoftLineBreak() || text.HardLineBreak() {
				words.WriteByte(' ')
			}
		}
		for child := node.FirstChild(); child != nil && node.Kind() != ast.KindImage; child = child.NextSibling() {
			collect(child)
		}
	}
	collect(inlineParser().Parse(gmtext.NewReader(markup)))
	return outline.OneLine(strings.ToValidUTF8(words.String(), ""), limit)
}

// withoutFrontMatter overwrites an opening block of YAML or TOML, keeping every offset.
func withoutFrontMatter(text source.Text) []byte {
	body := []byte(text.All)
	if text.Count() < 2 || text.Line(1) != "---" && text.Line(1) != "+++" || text.Line(2) == "" {
		return body
	}
	for line := 2; line <= text.Count(); line++ {
		if text.Line(line) == text.Line(1) || text.Line(line) == "..." {
			copy(body, bytes.Repeat([]byte{'\n'}, text.Start(line+1)))
			break
		}
	}
	return body
}
