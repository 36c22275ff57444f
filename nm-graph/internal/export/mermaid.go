package export

import (
	"bufio"
	"cmp"
	"fmt"
	"strings"
	"unicode"
)

// Mermaid's defaults, which sites that render it do not let a diagram raise.
const (
	mermaidEdges      = 500
	mermaidCharacters = 50_000
)

// mermaid writes nothing until it knows that the diagram is within the limits.
type mermaid struct {
	out          *bufio.Writer
	text         strings.Builder
	nodes, edges int
}

func newMermaid(out *bufio.Writer) *mermaid {
	f := &mermaid{out: out}
	f.text.WriteString("flowchart LR\n")
	return f
}

func (f *mermaid) node(number int, n node) {
	if f.nodes++; f.text.Len() <= mermaidCharacters {
		fmt.Fprintf(&f.text, "  n%d[%s]\n", number, mermaidQuote(n.label))
	}
}

func (f *mermaid) edge(e edge) {
	if f.edges++; f.edges > mermaidEdges {
		return
	}
	arrow := "-->"
	if e.from != "" {
		arrow = "-.-"
	}
	if label := cmp.Or(e.from, string(e.relation)); label != "" {
		arrow += "|" + mermaidQuote(label) + "|"
	}
	fmt.Fprintf(&f.text, "  n%d %s n%d\n", e.tail, arrow, e.head)
}

func (f *mermaid) end() error {
	if f.edges > mermaidEdges || f.text.Len() > mermaidCharacters {
		return fmt.Errorf("%d nodes and %d edges are more than Mermaid renders (%d edges, %d characters); export less, or as dot or graphml",
			f.nodes, f.edges, mermaidEdges, mermaidCharacters)
	}
	_, err := f.out.WriteString(f.text.String())
	return err
}

// mermaidQuote writes a character by its number unless it is sure to be text,
// since Mermaid finds its own syntax, Markdown and HTML even between quotes.
func mermaidQuote(name string) string {
	name = cmp.Or(drawable(name), " ")
	quoted := []byte{'"'}
	for i, r := range name {
		if unicode.IsLetter(r) || unicode.IsDigit(r) || isPlainAfter(name[:i], r) {
			quoted = append(quoted, string(r)...)
		} else {
			quoted = fmt.Appendf(quoted, "#%d;", r)
		}
	}
	return string(append(quoted, '"'))
}

func isPlainAfter(before string, mark rune) bool {
	switch mark {
	case ' ':
		return before != "" && !strings.HasSuffix(before, "direction") // "direction TB" is a statement anywhere on a line
	case '.', ')', '-', '+':
		return strings.Trim(before, "0123456789") != "" && !strings.HasSuffix(before, "www") // not a list, nor a link
	}
	return strings.ContainsRune("(/,", mark)
}
