package render

import (
	"strings"

	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/text"

	"neuralmind/schema/cli"
)

// minAboutWords tells a description from a row of badges or links.
const minAboutWords = 5

// openingParagraph returns a README's first real paragraph as plain text.
func openingParagraph(readme string) string {
	source := []byte(readme)
	document := goldmark.DefaultParser().Parse(text.NewReader(source))
	for block := document.FirstChild(); block != nil; block = block.NextSibling() {
		if block.Kind() != ast.KindParagraph && block.Kind() != ast.KindBlockquote {
			continue
		}
		var all, unlinked strings.Builder
		collect(block, source, &all, &unlinked)
		prose := cli.OneLine(all.String())
		isDirective := strings.HasPrefix(prose, "..") || strings.HasPrefix(prose, "|") || strings.HasPrefix(prose, "[!")
		if !isDirective && (len(strings.Fields(unlinked.String())) >= minAboutWords || len(unlinked.String()) > 40) {
			return prose
		}
	}
	return ""
}

// collect writes a node's text to all, and the part outside links to unlinked.
func collect(node ast.Node, source []byte, all, unlinked *strings.Builder) {
	switch n := node.(type) {
	case *ast.Image:
		return
	case *ast.Link:
		unlinked = new(strings.Builder)
	case *ast.Text:
		words := string(n.Value(source))
		if n.SoftLineBreak() || n.HardLineBreak() {
			words += " "
		}
		all.WriteString(words)
		if strings.Trim(words, " |•·-") != "" {
			unlinked.WriteString(words)
		}
	}
	for child := node.FirstChild(); child != nil; child = child.NextSibling() {
		collect(child, source, all, unlinked)
	}
}
