package shell

import (
	"path/filepath"
	"slices"
	"strings"
)

// redirect notes the files that output is sent to. A program's output is an edit
// when it goes to a source file, as a generator's does, and not when it is kept to be read.
func (w *walker) redirect(files []string) {
	for _, file := range files {
		if w.composed || !hasExtension(file, "", ".txt", ".json", ".jsonl", ".xml", ".csv", ".diff", ".patch") {
			w.add(edit, file)
		}
	}
}

// composes reports whether a program prints only text that it was handed.
func composes(program string) bool {
	return slices.Contains([]string{"echo", "printf", "cat", "tee", "sed", "gsed", "awk", "jq"}, program)
}

func isLog(file string) bool { return hasExtension(file, ".log", ".out", ".err", ".tmp") }

func hasExtension(file string, extensions ...string) bool {
	return slices.Contains(extensions, strings.ToLower(filepath.Ext(file)))
}
