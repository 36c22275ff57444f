// Package page holds the files of the page that `neuralmind serve` shows:
// plain ES modules and style sheets, served as they are written.
package page

import (
	"embed"
	"io/fs"
)

//go:embed static
var embedded embed.FS

// Files returns the page, with index.html at its root.
func Files() fs.FS {
	files, err := fs.Sub(embedded, "static")
	if err != nil {
		panic(err) // Sub fails only on a malformed name.
	}
	return files
}
