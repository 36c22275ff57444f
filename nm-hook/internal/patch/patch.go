// Package patch reads the "*** Begin Patch" format that Codex and Hermes edit files with.
package patch

import "strings"

// File is one file that a patch adds, changes, deletes or moves something to.
type File struct {
	Path  string
	Hunks []Hunk
}

// Hunk is a stretch of a file as a change leaves it. The format has no line
// numbers, so its place is found by its text.
type Hunk struct {
	Lines []string
	// First and Last index the lines that changed, without the context around them.
	First, Last int
}

var headers = []string{"*** Add File: ", "*** Update File: ", "*** Delete File: ", "*** Move to: "}

// Parse returns the files that text names, in order.
func Parse(text string) []File {
	var files []File
	var body []string
	endHunk := func() {
		if hunk, changed := FromDiff(body); changed && len(files) > 0 {
			last := &files[len(files)-1]
			last.Hunks = append(last.Hunks, hunk)
		}
		body = nil
	}
	for line := range strings.Lines(text) {
		line = strings.TrimRight(line, "\r\n")
		if !strings.HasPrefix(line, "***") && !strings.HasPrefix(line, "@@") {
			body = append(body, line)
			continue
		}
		endHunk()
		for _, header := range headers {
			if path, ok := strings.CutPrefix(line, header); ok {
				files = append(files, File{Path: strings.TrimSpace(path)})
			}
		}
	}
	endHunk()
	return files
}

// FromDiff reads lines that each start with "+", "-" or a space. A deletion
// counts as a change to the line after it.
func FromDiff(diff []string) (hunk Hunk, changed bool) {
	for _, line := range diff {
		added, deleted := strings.HasPrefix(line, "+"), strings.HasPrefix(line, "-")
		if added || deleted {
			if hunk.Last = len(hunk.Lines); !changed {
				hunk.First, changed = hunk.Last, true
			}
		}
		if !deleted && !strings.HasPrefix(line, `\`) { // "\ No newline at end of file"
			hunk.Lines = append(hunk.Lines, line[min(1, len(line)):])
		}
	}
	end := max(0, len(hunk.Lines)-1)
	hunk.First, hunk.Last = min(hunk.First, end), min(hunk.Last, end)
	return hunk, changed
}

// FromText returns the hunk for text that replaced other text.
func FromText(text string) Hunk {
	lines := strings.Split(strings.TrimSuffix(strings.ReplaceAll(text, "\r\n", "\n"), "\n"), "\n")
	return Hunk{Lines: lines, Last: len(lines) - 1}
}
