package pdf

import (
	"context"
	"encoding/json"
	"os"
	"path/filepath"

	"neuralmind/nm-graph/internal/classify"
	"neuralmind/nm-graph/internal/source"
	"neuralmind/schema/project"
	"neuralmind/schema/safefile"
)

// Cache holds the text of a project's PDFs, one file for each.
type Cache struct {
	Project  project.Project
	ReadOnly bool
}

type cached struct {
	Stamp string `json:"stamp"`
	Content
}

func (c Cache) folder() string { return filepath.Join(c.Project.CacheDir(), "pdf-text") }

func entryName(path string) string { return source.Hash([]byte(path)) }

// Read returns the content of the PDF at path. The stamp changes whenever that may have.
func (c Cache) Read(ctx context.Context, path, stamp string, data []byte) (Content, *classify.Skip) {
	location := filepath.Join(c.folder(), entryName(path))
	var entry cached
	if kept, err := safefile.Read(location); err == nil && json.Unmarshal(kept, &entry) == nil && entry.Stamp == stamp {
		return entry.Content, nil
	}
	pages, skip := pagesOf(ctx, data)
	if skip != nil {
		return Content{}, skip
	}
	content, skip := assemble(pages)
	if skip == nil && !c.ReadOnly && c.Project.Prepare() == nil && safefile.Mkdir(c.folder()) == nil {
		if encoded, err := json.Marshal(cached{stamp, content}); err == nil {
			_ = safefile.Write(location, encoded) // at worst the PDF is read again
		}
	}
	return content, skip
}

// KeepOnly deletes the text of every other path.
func (c Cache) KeepOnly(paths []string) {
	if safefile.CheckDir(c.folder()) != nil {
		return
	}
	wanted := map[string]bool{}
	for _, path := range paths {
		wanted[entryName(path)] = true
	}
	entries, _ := os.ReadDir(c.folder())
	for _, entry := range entries {
		if !wanted[entry.Name()] {
			os.Remove(filepath.Join(c.folder(), entry.Name()))
		}
	}
}
