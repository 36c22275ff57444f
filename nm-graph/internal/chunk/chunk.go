// Package chunk cuts a file into runs of lines at the seams of its syntax.
package chunk

import (
	"cmp"
	"math"
	"strings"

	"neuralmind/nm-graph/internal/outline"
	"neuralmind/nm-graph/internal/source"
	"neuralmind/schema/record"
)

// Sizes in bytes. Only a single long line makes a chunk exceed the largest.
const (
	smallest = 200
	target   = 750
	largest  = 1400
)

// What a cut costs. A construct that runs across the cut costs 1.
const (
	perByteOffTarget = 1.0 / 200
	insideSymbol     = 3
	insideParagraph  = 1.5
	afterComment     = 6 // between a doc comment and the end of the line that it describes
	beforeTail       = 4 // before a blank line or a closing bracket
)

// Split returns spans that cover the text exactly once, in order. Every size is scaled to the given target, unless that is 0.
func Split(text source.Text, o *outline.Outline, size int) []record.Span {
	costs := cutCosts(text, o)
	var spans []record.Span
	for first := 1; first <= text.Count(); {
		next := bestCut(text, costs, first, cmp.Or(size, target))
		spans = append(spans, record.Span{first, next - 1})
		first = next
	}
	return spans
}

// bestCut returns the line that starts the chunk after the one at first.
func bestCut(text source.Text, costs []float64, first, wanted int) int {
	best, lowest := first+1, math.Inf(1)
	for next := first + 1; next <= text.Count()+1; next++ {
		size, rest := text.Start(next)-text.Start(first), len(text.All)-text.Start(next)
		if size, rest = size*target/wanted, rest*target/wanted; size > largest {
			break
		}
		cost := costs[next] + perByteOffTarget*math.Abs(float64(size-target))
		if rest > 0 && min(size, rest) < smallest {
			cost += 2 * insideSymbol
		}
		if cost <= lowest {
			best, lowest = next, cost
		}
	}
	return best
}

// cutCosts holds, by line, the cost of starting a chunk there.
func cutCosts(text source.Text, o *outline.Outline) []float64 {
	costs := make([]float64, text.Count()+2)
	for line := 2; line <= text.Count(); line++ {
		if o.Depth != nil {
			costs[line] = float64(o.Depth[line])
		} else {
			costs[line] = float64(text.Indent(line)) / 2
		}
		if text.Line(line-1) != "" {
			costs[line] += insideParagraph
		}
		if content := text.Line(line); content == "end" || strings.Trim(content, ")]};,") == "" {
			costs[line] += beforeTail
		}
	}
	for _, s := range o.Symbols {
		for line := s.Lines.First() + 1; line <= s.Lines.Last(); line++ {
			costs[line] += insideSymbol
		}
		for line := s.DocLine + 1; s.DocLine > 0 && line <= s.Lines.First(); line++ {
			costs[line] += afterComment
		}
	}
	return costs
}
