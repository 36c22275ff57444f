package doccomment

import (
	"bytes"
	"cmp"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/unicode"

	"neuralmind/nm-graph/internal/classify"
	"neuralmind/nm-graph/internal/nodeid"
	"neuralmind/nm-graph/internal/source"
	"neuralmind/schema/project"
	"neuralmind/schema/record"
	"neuralmind/schema/safefile"
)

const errChanged = refusal("the file changed meanwhile")

// file is a source file as it was when opened.
type file struct {
	record.File
	bytes []byte
	mode  fs.FileMode
	// mark is the byte-order mark, and lines the text after it, each with its own ending.
	mark     string
	lines    []string
	encoding encoding.Encoding
}

func open(p project.Project, path, id string) (*file, error) {
	data, err := source.ReadUpTo(p, path, source.MaxCode)
	if errors.Is(err, fs.ErrNotExist) || errors.Is(err, source.ErrSymlink) {
		return nil, refusal("the file is gone, or behind a symbolic link")
	}
	info, statErr := os.Lstat(filepath.Join(p.Root, path))
	if err := cmp.Or(err, statErr); err != nil {
		return nil, refusal(err.Error())
	}
	if info.Mode()&0o200 == 0 {
		return nil, refusal("the file is read-only")
	}
	text, _ := source.Decode(data) // decode refuses a binary file
	f := &file{File: record.File{Path: path, ID: cmp.Or(id, nodeid.File(path)), Language: classify.FormatOf(path, text).Language}, bytes: data, mode: info.Mode().Perm()}
	return f, f.decode()
}

// decode leaves the bytes of any encoding that extends ASCII as they are, since only ASCII is added.
func (f *file) decode() error {
	f.encoding = encoding.Nop
	for mark, marked := range map[string]encoding.Encoding{
		"\xef\xbb\xbf": encoding.Nop,
		"\xff\xfe":     unicode.UTF16(unicode.LittleEndian, unicode.IgnoreBOM),
		"\xfe\xff":     unicode.UTF16(unicode.BigEndian, unicode.IgnoreBOM),
	} {
		if bytes.HasPrefix(f.bytes, []byte(mark)) {
			f.mark, f.encoding = mark, marked
		}
	}
	text, err := f.encoding.NewDecoder().String(string(f.bytes[len(f.mark):]))
	if again, _ := f.encode(text); err != nil || strings.Contains(text, "\x00") || !bytes.Equal(again, f.bytes) {
		return refusal("the file's encoding could not be kept")
	}
	for text != "" {
		end := strings.IndexAny(text, "\r\n") + 1
		if end == 0 {
			end = len(text)
		} else if strings.HasPrefix(text[end-1:], "\r\n") {
			end++
		}
		f.lines, text = append(f.lines, text[:end]), text[end:]
	}
	return nil
}

func (f *file) encode(text string) ([]byte, error) {
	encoded, err := f.encoding.NewEncoder().String(text)
	return []byte(f.mark + encoded), err
}

// replace writes the file atomically, unless it has changed since it was opened.
func (f *file) replace(p project.Project, content []byte) error {
	if now, err := source.ReadUpTo(p, f.Path, source.MaxCode); err != nil || !bytes.Equal(now, f.bytes) {
		return errChanged
	}
	location := filepath.Join(p.Root, f.Path)
	if err := safefile.Write(location, content); err != nil {
		return err
	}
	return os.Chmod(location, f.mode)
}

// copyTo writes the file into another project, which no link can lead it out of.
func (f *file) copyTo(p project.Project, content []byte) error {
	root, err := os.OpenRoot(p.Root)
	if err != nil {
		return err
	}
	defer root.Close()
	return cmp.Or(root.MkdirAll(filepath.Dir(f.Path), 0o700), root.WriteFile(f.Path, content, 0o600))
}
