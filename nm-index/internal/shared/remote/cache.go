package remote

import (
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"

	"neuralmind/nm-index/internal/pack"
	"neuralmind/schema/project"
	"neuralmind/schema/safefile"
	"neuralmind/schema/settings"
)

// cache keeps a file for each page that was fetched lately. A page is checked whenever
// it is read, so whatever goes wrong here only costs a fetch. The zero cache keeps nothing.
type cache struct {
	dir   string
	limit int64
	added int64
}

func newCache() *cache {
	return &cache{dir: filepath.Join(project.UserCacheDir(), "shared-index"), limit: int64(settings.Own(settings.SharedCache).Number()) << 20}
}

func (c *cache) path(name string, page pack.Page) string {
	return filepath.Join(c.dir, fmt.Sprintf("%s-%d", name, page.Number))
}

// fill returns the pages that it could not fill.
func (c *cache) fill(name string, pages []pack.Page) []pack.Page {
	if c.limit == 0 {
		return pages
	}
	return slices.DeleteFunc(pages, func(page pack.Page) bool {
		file, err := safefile.Open(c.path(name, page))
		if err != nil {
			return false
		}
		defer file.Close()
		_, err = file.ReadAt(page.Content, 0)
		return err == nil && page.Sound()
	})
}

func (c *cache) keep(name string, pages []pack.Page) {
	if c.limit == 0 || len(pages) == 0 || os.MkdirAll(c.dir, 0o700) != nil {
		return
	}
	for _, page := range pages {
		if c.added < c.limit && page.Sound() && os.WriteFile(c.path(name, page), page.Content, 0o600) == nil {
			c.added += int64(len(page.Content))
		}
	}
}

// trim deletes the oldest pages beyond the limit.
func (c *cache) trim() {
	if c.added == 0 {
		return
	}
	entries, _ := os.ReadDir(c.dir)
	var files []fs.FileInfo
	for _, entry := range entries {
		if info, err := entry.Info(); err == nil {
			files = append(files, info)
		}
	}
	slices.SortFunc(files, func(a, b fs.FileInfo) int { return b.ModTime().Compare(a.ModTime()) })
	var size int64
	for _, file := range files {
		if size += file.Size(); size > c.limit {
			os.Remove(filepath.Join(c.dir, file.Name()))
		}
	}
}
