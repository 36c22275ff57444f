package lesson

import (
	"os"
	"strings"

	"neuralmind/schema/project"
	"neuralmind/schema/record"
	"neuralmind/schema/safefile"
	"neuralmind/schema/settings"
)

const (
	maxAnchors = 3
	// A longer span, or a larger file, is remembered only as the file.
	maxAnchoredLines = 80
	maxAnchoredBytes = 1 << 20
)

// Anchor is the hash of a line that occurs once in its file. Unlike a line's
// number, it still finds the place after other lines have come and gone.
type Anchor uint32

// Present reports whether the project has a file at path.
func Present(p project.Project, path string) bool { return size(p, path) >= 0 }

func size(p project.Project, path string) int64 {
	location, inside := p.Abs(path)
	if info, err := os.Lstat(location); inside && err == nil && info.Mode().IsRegular() {
		return info.Size()
	}
	return -1
}

// Place is where an anchor is.
type Place struct{ Line, length int }

// Places returns every anchor of a file as it is now.
func Places(p project.Project, path string) map[Anchor]Place {
	if bytes := size(p, path); bytes < 0 || bytes > maxAnchoredBytes {
		return nil
	}
	location, _ := p.Abs(path)
	data, _ := safefile.Read(location) // a file that cannot be read has no anchors
	places, seen, number := map[Anchor]Place{}, map[Anchor]bool{}, 0
	for line := range strings.Lines(settings.Text(data)) {
		number, line = number+1, strings.TrimSpace(line)
		anchor := Anchor(hash(line))
		if places[anchor] = (Place{number, len(line)}); seen[anchor] || line == "" {
			delete(places, anchor)
		}
		seen[anchor] = true
	}
	return places
}

// Anchors returns the anchor of the longest line in each of the first few spans.
func Anchors(p project.Project, path string, spans []record.Span) (anchors []Anchor) {
	if len(spans) == 0 {
		return nil
	}
	places := Places(p, path)
	for _, span := range spans[:min(len(spans), maxAnchors)] {
		var best Anchor
		for anchor, place := range places {
			longer := place.length > places[best].length || place.length == places[best].length && anchor < best
			if longer && span.Contains(record.Span{place.Line, place.Line}) {
				best = anchor
			}
		}
		if best != 0 && span.Len() <= maxAnchoredLines {
			anchors = append(anchors, best)
		}
	}
	return anchors
}
