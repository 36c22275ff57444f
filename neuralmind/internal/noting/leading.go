package noting

import (
	"os"
	"path/filepath"
	"strings"
)

// text joins the words. Other commands take the project first, so a first word that names one is read as --project.
func (l *located) text(words []string) string {
	if l.Project == "" && len(words) > 1 && namesProject(words[0]) {
		l.Project, words = words[0], words[1:]
	}
	return strings.Join(words, " ")
}

// namesProject is strict, since a text may well begin with "docs" or "/tmp".
func namesProject(word string) bool {
	if clean := filepath.Clean(word); word != "" && (clean == "." || clean == "..") {
		return true
	}
	if !strings.Contains(filepath.ToSlash(word), "/") {
		return false
	}
	_, err := os.Lstat(filepath.Join(word, ".git"))
	return err == nil
}
