package scan

import (
	"errors"
	"fmt"
	"io/fs"
	"path/filepath"
	"strconv"
	"strings"

	"neuralmind/schema/project"
	"neuralmind/schema/record"
	"neuralmind/schema/safefile"
	"neuralmind/schema/settings"
)

const (
	acceptedFile = ".neuralmind-accepted-secrets"
	allowComment = "neuralmind:allow"
)

// hasAllowComment also knows the comments of gitleaks and detect-secrets.
func hasAllowComment(lines string) bool {
	lines = strings.ReplaceAll(lines, allowComment+"-", "") // such as "allow-drift", which is another check's
	return strings.Contains(lines, allowComment) || strings.Contains(lines, "gitleaks:allow") || strings.Contains(lines, "pragma: allowlist secret")
}

// accepted is the list of findings that a project lives with: on each line a fingerprint, and then any words.
type accepted struct {
	location, text string
	fingerprints   map[string]bool
}

func loadAccepted(p project.Project) (accepted, error) {
	a := accepted{location: filepath.Join(p.Root, acceptedFile), fingerprints: map[string]bool{}}
	data, err := safefile.Read(a.location)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return a, fmt.Errorf("reading the accepted findings: %w", err)
	}
	a.text = settings.Text(data)
	for line := range strings.Lines(a.text) {
		if words := strings.Fields(line); len(words) > 0 {
			a.fingerprints[words[0]] = true
		}
	}
	return a, nil
}

func (a accepted) holds(f record.Finding) bool { return a.fingerprints[f.Fingerprint] }

func (a accepted) add(findings []record.Finding) error {
	if len(findings) == 0 {
		return nil
	}
	lines := []string{strings.TrimRight(a.text, "\r\n")}
	if lines[0] == "" {
		lines[0] = "# Findings that scan-for-secrets leaves out. Only the first word of a line counts."
	}
	for _, f := range findings {
		if !a.holds(f) {
			a.fingerprints[f.Fingerprint] = true
			lines = append(lines, f.Fingerprint+" "+strconv.Quote(f.Path)+" "+f.Rule)
		}
	}
	return safefile.Write(a.location, []byte(strings.Join(lines, "\n")+"\n"))
}
