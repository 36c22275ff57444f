package shelf

import (
	"cmp"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"unicode/utf8"

	"neuralmind/schema/project"
	"neuralmind/schema/record"
)

var (
	formats = map[string]string{
		".pdf": record.LanguagePDF, ".md": "markdown", ".markdown": "markdown", ".mdx": "markdown", ".txt": "text", ".text": "text", ".rst": "text",
	}
	toolFolders = []string{"node_modules", "venv", "site-packages", "__pycache__", "build", "dist"}
)

// Document is a file to index, with the options of its source.
type Document struct {
	record.Source
	// Root is the project, or the file system's root for a document outside it. No link is followed from there to Local.
	Root  project.Project
	Local string
}

// At returns the document that a source names, if that is a file.
func At(p project.Project, source record.Source) Document {
	if local, outside := strings.CutPrefix(source.Path, record.OutsidePrefix); outside {
		return Document{source, project.Project{Root: "/"}, local}
	}
	return Document{source, p, source.Path}
}

// Location is the document's absolute path.
func (d Document) Location() string { return filepath.Join(d.Root.Root, d.Local) }

// Outside reports whether the document is outside the project.
func (d Document) Outside() bool { return strings.HasPrefix(d.Path, record.OutsidePrefix) }

// Language is the format that the document is read as, or empty if there is none.
func (d Document) Language() string {
	return cmp.Or(d.Format, formats[strings.ToLower(path.Ext(d.Path))])
}

// Options sums up how the document is read, and is empty if that is as any file of the project would be.
func (d Document) Options() string {
	if d.Format == "" && d.ChunkSize == 0 && d.Revision == 0 && d.Language() != record.LanguagePDF {
		return ""
	}
	return fmt.Sprintf("+%s.%d.%d", d.Language(), d.ChunkSize, d.Revision)
}

// Find lists a source's documents. It fails if the source itself cannot be seen.
// In a folder, a format picks the files of that format.
func Find(p project.Project, source record.Source) (found []Document, err error) {
	top := At(p, source)
	info, err := os.Lstat(top.Location())
	if err != nil {
		return nil, err
	}
	if !info.IsDir() {
		return []Document{top}, nil
	}
	err = fs.WalkDir(os.DirFS(top.Location()), ".", func(name string, entry fs.DirEntry, err error) error {
		if name == "." {
			return err
		}
		hidden := strings.HasPrefix(entry.Name(), ".") || !utf8.ValidString(name)
		if entry.IsDir() && (hidden || source.Shallow || slices.Contains(toolFolders, entry.Name())) {
			return fs.SkipDir
		}
		d := top
		d.Path, d.Local, d.Format = path.Join(top.Path, name), path.Join(top.Local, name), ""
		if entry.Type().IsRegular() && !hidden && d.Language() != "" && (source.Format == "" || source.Format == d.Language()) {
			found = append(found, d)
		}
		return nil
	})
	return found, err
}

// Shelf is every ingested document, by path.
type Shelf struct {
	Documents map[string]Document
	// Missing holds the paths of the sources that are not there now.
	Missing []string
}

// Open finds the documents of the project's sources.
func Open(p project.Project) (Shelf, error) {
	sources, err := Load(p)
	return Of(p, sources), err
}

// Of finds the documents of sorted sources. Where two hold a file, the inner one's options apply.
func Of(p project.Project, sources []record.Source) Shelf {
	s := Shelf{Documents: map[string]Document{}}
	for _, source := range sources {
		found, err := Find(p, source)
		if err != nil {
			s.Missing = append(s.Missing, source.Path)
		}
		for _, d := range found {
			s.Documents[d.Path] = d
		}
	}
	return s
}

// Lookup returns how a path is read. One that was not ingested is a file of the project, whatever it looks like.
func (s Shelf) Lookup(p project.Project, path string) Document {
	if d, ingested := s.Documents[path]; ingested {
		return d
	}
	return Document{Root: p, Local: path}
}
