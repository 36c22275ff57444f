package search

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"neuralmind/nm-index/internal/pasted"
	"neuralmind/nm-index/internal/store"
	"neuralmind/schema/words"
)

// maxPlaces is how many of a trace's frames in the project count, from the innermost.
const maxPlaces = 8

// place is a line of the project that the question points at.
type place struct {
	file store.File
	line int
	// weight is 1 for the innermost frame, and falls outward.
	weight float32
}

// readTrace finds the project's frames in a question. It also returns the
// question with only their functions' names in place of all frames, since the
// paths of another machine and the frames of libraries would drown the message.
func readTrace(snapshot *store.Snapshot, text string) (places []place, rest string) {
	frames := pasted.Frames(text)
	if len(frames) == 0 {
		return nil, text
	}
	files, depth := newFileFinder(snapshot), 0
	names := map[int]string{}
	for _, frame := range frames {
		if depth == maxPlaces {
			break
		}
		found := files.locate(frame)
		if len(found) == 0 || slices.ContainsFunc(places, func(p place) bool { return p.file == found[0].file && p.line == found[0].line }) {
			continue
		}
		for _, p := range found {
			p.weight = shared(len(found)) * 2 / float32(2+depth)
			places = append(places, p)
		}
		names[frame.Start] = words.Plain(cmp.Or(frame.Function, stemOf(frame.Path)))
		depth++
	}
	return places, replaceFrames(text, frames, names)
}

// replaceFrames leaves a short path that was not found, which may be a sentence's only subject.
func replaceFrames(text string, frames []pasted.Frame, names map[int]string) string {
	slices.SortFunc(frames, func(a, b pasted.Frame) int { return a.Start - b.Start })
	var rest strings.Builder
	end := 0
	for _, frame := range frames {
		name, found := names[frame.Start]
		if found || !frame.Inline || frame.Installed {
			rest.WriteString(text[end:frame.Start] + name + ";")
			end = frame.End
		}
	}
	return rest.String() + text[end:]
}

func stemOf(file string) string { return strings.TrimSuffix(path.Base(file), path.Ext(file)) }

// markPlaces credits the files that the question points into.
func (s *scores) markPlaces(places []place) {
	for _, p := range places {
		file := s.scoresOf(p.file)
		file.places, file.defines = append(file.places, p), max(file.defines, p.weight)
	}
}
