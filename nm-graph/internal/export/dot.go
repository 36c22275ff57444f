package export

import (
	"bufio"
	"fmt"
	"strings"
)

const dotHead = `digraph code {
  graph [rankdir=LR];
  node [shape=box, style=rounded, fontname="Helvetica"];
  edge [color="#64748b", fontname="Helvetica", fontsize=10];
`

type dot struct {
	out *bufio.Writer
	// escapes covers what Graphviz reads in a label: its own escapes, such as \N, and HTML's entities.
	escapes *strings.Replacer
}

func newDot(out *bufio.Writer) dot {
	out.WriteString(dotHead)
	return dot{out, strings.NewReplacer(`\`, `\\`, `"`, `\"`, "&", "&amp;")}
}

func (f dot) quote(text string) string { return `"` + f.escapes.Replace(drawable(text)) + `"` }

func (f dot) node(number int, n node) {
	fmt.Fprintf(f.out, "  n%d [label=%s, kind=%s", number, f.quote(n.label), f.quote(n.kind))
	if n.path != "" {
		fmt.Fprintf(f.out, ", path=%s", f.quote(n.path))
	}
	if n.line != 0 {
		fmt.Fprintf(f.out, ", line=%d", n.line)
	}
	if n.role != "" {
		fmt.Fprintf(f.out, `, role=%s, color="#94a3b8", fontcolor="#64748b"`, f.quote(n.role))
	}
	f.out.WriteString("];\n")
}

func (f dot) edge(e edge) {
	fmt.Fprintf(f.out, "  n%d -> n%d [count=%d", e.tail, e.head, e.count)
	if e.relation != "" {
		fmt.Fprintf(f.out, ", label=%s", f.quote(string(e.relation)))
	}
	if e.from != "" {
		fmt.Fprintf(f.out, `, learned_from=%s, style=dashed, dir=none, color="#d97706"`, f.quote(e.from))
	}
	f.out.WriteString("];\n")
}

func (f dot) end() error {
	_, err := f.out.WriteString("}\n")
	return err
}
