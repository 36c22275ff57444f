package language

import (
	"strings"

	"neuralmind/nm-graph/internal/syntax"
)

// headerEnd returns where a damaged definition's header ends, at the latest at
// limit. The parser counts all that it skipped after an unclosed bracket as header.
func (r *reader) headerEnd(n syntax.Node, limit int) int {
	for inner := range n.Walk() {
		if inner.Start() >= limit {
			break
		}
		if inner.Is(":") && r.language.indented && inner.Parent().Field("body").Exists() && !r.rule(inner.Parent()).closure {
			limit = inner.Start()
		}
		if inner.Is(syntax.KindError) {
			return min(limit, r.damagedHeaderEnd(n, inner))
		}
	}
	return limit
}

// damagedHeaderEnd goes by layout: a header ends with the line that opens a
// block, or before the next line after the damage that starts a definition.
func (r *reader) damagedHeaderEnd(n, damage syntax.Node) int {
	opener := "{"
	if r.language.indented {
		opener = ":"
	}
	lines, damagedLine := r.lines(n), r.text.LineAt(damage.Start())
	indent := r.asWritten().Indent(lines.First())
	for line := lines.First(); line < lines.Last(); line++ {
		next := r.text.Line(line + 1)
		startsAnother := line >= damagedLine && r.asWritten().Indent(line+1) <= indent && (startsWithWord(next) || strings.HasPrefix(next, "@"))
		if startsAnother || strings.HasSuffix(r.text.Line(line), opener) {
			return r.text.Start(line + 1)
		}
	}
	return n.End()
}
