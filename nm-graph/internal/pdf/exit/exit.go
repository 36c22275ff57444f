// Package exit holds the codes by which nm-pdf tells nm-graph what is wrong with a file.
package exit

// The exit codes of nm-pdf.
const (
	Encrypted = 3
	Damaged   = 4
)
