package record

import (
	"crypto/sha256"
	"encoding/hex"
	"strings"
)

// The types of the records in this file.
const (
	TypeFinding = "finding"
	TypeScanned = "scanned"
	TypeSARIF   = "sarif"
)

// Level says how much a finding matters, in SARIF's words.
type Level string

// The levels of a finding, from the gravest.
const (
	LevelError   Level = "error"
	LevelWarning Level = "warning"
	LevelNote    Level = "note"
)

// Finding is something that a check wants a person to look at.
type Finding struct {
	// Check names the check, such as "secrets".
	Check string `json:"check"`
	// Rule names the kind of finding within the check.
	Rule string `json:"rule"`
	// Title describes the rule, and is the same for all of its findings.
	Title string `json:"title,omitempty"`
	Level Level  `json:"level" jsonschema:"enum=error,enum=warning,enum=note"`
	// Path is empty for a finding about the whole project.
	Path  string `json:"path,omitempty"`
	Lines Span   `json:"lines,omitzero"`
	// Message says what was found here.
	Message string `json:"message"`
	// Help says what to do about findings of this rule.
	Help string `json:"help,omitempty"`
	// Fingerprint stays the same when the finding moves to another line.
	Fingerprint string    `json:"fingerprint"`
	Related     []Related `json:"related,omitempty"`
	// Properties are what only this check knows.
	Properties map[string]string `json:"properties,omitempty"`
}

// Related is another part of the project that bears on a finding.
type Related struct {
	Path    string `json:"path"`
	Lines   Span   `json:"lines,omitzero"`
	Message string `json:"message,omitempty"`
}

// Scanned sums up a scan for secrets.
type Scanned struct {
	// Files is how many were read.
	Files int `json:"files"`
	// Ignored counts the files that were not read because git ignores them.
	Ignored int `json:"ignored"`
	// Worktrees are the other checkouts inside the project, which were not entered.
	Worktrees []string `json:"worktrees,omitempty"`
	// Accepted counts the findings that a comment or the list of accepted ones left out.
	Accepted int `json:"accepted"`
	// Examples counts the values that were left out as placeholders or test data.
	Examples int `json:"examples"`
}

// SARIF is a stream's findings for code scanning services.
type SARIF struct {
	// Text is a whole SARIF 2.1.0 log.
	Text string `json:"text"`
}

// Fingerprint digests what identifies a finding, which should not include its line.
func Fingerprint(parts ...string) string {
	sum := sha256.Sum256([]byte(strings.Join(parts, "\x00")))
	return hex.EncodeToString(sum[:8])
}

func (Finding) Type() string { return TypeFinding }
func (Scanned) Type() string { return TypeScanned }
func (SARIF) Type() string   { return TypeSARIF }
