package render

import (
	"fmt"
	"strings"

	"neuralmind/nm-select/internal/tokens"
	"neuralmind/schema/cli"
	"neuralmind/schema/record"
)

// page is text that never outgrows its room.
type page struct {
	strings.Builder
	room int
}

// add writes text if it fits with keep to spare.
func (p *page) add(text string, keep int) bool {
	weight := tokens.Weight(text)
	if weight+keep > p.room {
		return false
	}
	p.WriteString(text)
	p.room -= weight
	return true
}

func lineRange(span record.Span) string {
	if span.Len() == 1 {
		return fmt.Sprint(span.First())
	}
	return fmt.Sprintf("%d-%d", span.First(), span.Last())
}

// clip shortens text to at most limit characters and an ellipsis.
func clip(text string, limit int) string {
	for i := range text {
		if limit--; limit < 0 {
			return strings.TrimRight(text[:i], " ") + "…"
		}
	}
	return text
}

func firstSentence(text string, limit int) string {
	text = cli.OneLine(text)
	if end := strings.Index(text, ". "); end > 0 {
		text = text[:end+1]
	}
	return clip(text, limit)
}

func plural(n int, noun string) string {
	if n == 1 {
		return "1 " + noun
	}
	return fmt.Sprintf("%d %ss", n, noun)
}
