package project

import (
	"bufio"
	"path/filepath"
	"strings"

	"neuralmind/schema/safefile"
)

// HistoryPath is the file of what was learned from the checkout's commits. Its first
// line is a [Project.HistoryStamp] and the newest commit; the rest is nm-learn's own.
func (p Project) HistoryPath() string { return filepath.Join(p.StateDir(), "history") }

// HistoryStamp tells a history of this format, written here, from one that came with a clone.
func (p Project) HistoryStamp() string { return "2 " + p.ID() + " " }

// HistoryHead returns the newest commit that was learned from, or nothing.
func (p Project) HistoryHead() string {
	file, err := safefile.Open(p.HistoryPath())
	if err != nil {
		return ""
	}
	defer file.Close()
	line, _ := bufio.NewReader(file).ReadSlice('\n')
	if head, ours := strings.CutPrefix(string(line), p.HistoryStamp()); ours && p.ID() != "" {
		return strings.TrimSpace(head)
	}
	return ""
}
