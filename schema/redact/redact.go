// Package redact masks secret-shaped values before text is stored or shown.
//
// It runs over every indexed byte, so one cheap scan looks for the first three
// bytes of any cue, and only there does a detector look closer.
package redact

import (
	"iter"
	"strings"
	"sync"
)

// secret is a range of the text. The zero value means that none was found.
type secret struct {
	start, end int
	kind       string
}

// detector looks at text[at:], which starts with its cue in either case.
type detector struct {
	cue    string
	detect func(text string, at int) secret
}

const (
	cueLength = 3
	slotBits  = 12
)

// cues finds the detectors for a window of three bytes.
type cues struct {
	// slots holds positions in groups. The first group is empty.
	slots  [1 << slotBits]uint8
	groups [][]detector
}

// slide adds a byte to a window, without its case.
func slide(window uint32, b byte) uint32 { return window<<8 | uint32(b|0x20)<<8 }

func slotOf(window uint32) uint32 { return window * 0x9e3779 >> (32 - slotBits) }

var allCues = sync.OnceValue(func() *cues {
	c := &cues{groups: make([][]detector, 1)}
	for _, d := range append(append(tokenDetectors(), contextDetectors()...), assignmentDetectors()...) {
		slot := &c.slots[slotOf(slide(slide(slide(0, d.cue[0]), d.cue[1]), d.cue[2]))]
		if *slot == 0 {
			*slot, c.groups = uint8(len(c.groups)), append(c.groups, nil)
		}
		c.groups[*slot] = append(c.groups[*slot], d)
	}
	return c
})

// next returns the first place, from start on, where a cue may begin.
func (c *cues) next(text string, start int) (at int, group uint8) {
	var window uint32
	for i := start; i < len(text); i++ {
		window = slide(window, text[i])
		if group := c.slots[slotOf(window)]; group != 0 && i-start >= cueLength-1 {
			return i - cueLength + 1, group
		}
	}
	return len(text), 0
}

func (c *cues) detect(text string, at int, group uint8) secret {
	for _, d := range c.groups[group] {
		if hasPrefixFold(text[at:], d.cue) {
			if found := d.detect(text, at); found.end > found.start {
				return found
			}
		}
	}
	return secret{}
}

// kindOf names an assigned value by its issuer, where its format shows that.
func (c *cues) kindOf(text string, found secret) string {
	at, group := c.next(text[:found.end], found.start)
	if inner := c.detect(text[:found.end], at, group); inner.start == found.start && inner.end == found.end {
		return inner.kind
	}
	return found.kind
}

const markerStart = "[REDACTED:"

// Match is a secret's place in a text.
type Match struct {
	Start, End int
	Kind       string
}

// Find yields the secrets in text, in order.
func Find(text string) iter.Seq[Match] {
	return func(yield func(Match) bool) {
		c := allCues()
		for from := 0; from < len(text); {
			at, group := c.next(text, from)
			from = at + 1
			if found := c.detect(text, at, group); found.kind != "" {
				if !yield(Match{found.start, found.end, c.kindOf(text, found)}) {
					return
				}
				from = found.end
			}
		}
	}
}

// Mask replaces each secret in text by "[REDACTED:kind]". The number of lines
// stays, and masking again changes nothing.
func Mask(text string) string {
	var masked strings.Builder
	copied := 0
	for found := range Find(text) {
		masked.WriteString(text[copied:found.Start])
		masked.WriteString(markerStart + found.Kind + "]")
		masked.WriteString(strings.Repeat("\n", strings.Count(text[found.Start:found.End], "\n")))
		copied = found.End
	}
	if copied == 0 {
		return text
	}
	masked.WriteString(text[copied:])
	return masked.String()
}
