package decode

import (
	"io"
	"strings"

	"neuralmind/nm-hook/internal/patch"
	"neuralmind/schema/record"
	"neuralmind/schema/safefile"
	"neuralmind/schema/settings"
)

const (
	// maxSearched is how much of a file is searched for the text of an edit, in bytes.
	maxSearched = 2 << 20
	maxHunks    = 50
)

// changedLines returns what changed in a hunk that begins at the given line.
func changedLines(hunk patch.Hunk, start int) record.Span {
	return record.Span{start + hunk.First, start + hunk.Last}
}

// findHunks places the hunks whose text is in the file exactly once.
func findHunks(path string, hunks []patch.Hunk) (lines []record.Span) {
	file, err := safefile.Open(path)
	if err != nil {
		return nil
	}
	defer file.Close()
	data, _ := io.ReadAll(io.LimitReader(file, maxSearched)) // what was read is still worth searching
	content := strings.ReplaceAll(settings.Text(data), "\r\n", "\n")
	for _, hunk := range hunks[:min(len(hunks), maxHunks)] {
		text := strings.Join(hunk.Lines, "\n")
		if before, after, found := strings.Cut(content, text); found && text != "" && !strings.Contains(after, text) {
			lines = append(lines, changedLines(hunk, 1+strings.Count(before, "\n")))
		}
	}
	return lines
}
