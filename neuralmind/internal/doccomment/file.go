// Package doccomment adds a doc comment to a source file, and changes no other byte of it.
package doccomment

import (
	"bytes"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/unicode"

	"neuralmind/schema/project"
	"neuralmind/schema/record"
	"neuralmind/schema/safefile"
)

// Refusal is why a comment was not added. Work on other symbols can go on.
type Refusal string

func (r Refusal) Error() string { return string(r) }

// File is a source file as it was when opened.
type File struct {
	Bytes    []byte
	path     string
	mode     fs.FileMode
	language string
	// mark is the byte-order mark, and lines the text after it, each with its own ending.
	mark     string
	lines    []string
	encoding encoding.Encoding
}

// Open reads an indexed file.
func Open(p project.Project, indexed record.File) (*File, error) {
	path := filepath.Join(p.Root, indexed.Path)
	if real, err := filepath.EvalSymlinks(path); err != nil || real != path {
		return nil, Refusal("the file is gone, or behind a symbolic link")
	}
	info, statErr := os.Stat(path)
	data, err := safefile.Read(path)
	if err := errors.Join(statErr, err); err != nil {
		return nil, Refusal(err.Error())
	}
	if info.Mode()&0o200 == 0 {
		return nil, Refusal("the file is read-only")
	}
	f := &File{Bytes: data, path: path, mode: info.Mode().Perm(), language: indexed.Language}
	return f, f.decode()
}

// decode leaves the bytes of any encoding that extends ASCII as they are, since only ASCII is added.
func (f *File) decode() error {
	f.encoding = encoding.Nop
	for mark, marked := range map[string]encoding.Encoding{
		"\xef\xbb\xbf": encoding.Nop,
		"\xff\xfe":     unicode.UTF16(unicode.LittleEndian, unicode.IgnoreBOM),
		"\xfe\xff":     unicode.UTF16(unicode.BigEndian, unicode.IgnoreBOM),
	} {
		if bytes.HasPrefix(f.Bytes, []byte(mark)) {
			f.mark, f.encoding = mark, marked
		}
	}
	text, err := f.encoding.NewDecoder().String(string(f.Bytes[len(f.mark):]))
	if again, _ := f.encode(text); err != nil || strings.Contains(text, "\x00") || !bytes.Equal(again, f.Bytes) {
		return Refusal("the file's encoding could not be kept")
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

func (f *File) encode(text string) ([]byte, error) {
	encoded, err := f.encoding.NewEncoder().String(text)
	return []byte(f.mark + encoded), err
}

// Replace writes the file atomically, unless it has changed since it was opened.
func (f *File) Replace(content []byte) error {
	if now, err := safefile.Read(f.path); err != nil || !bytes.Equal(now, f.Bytes) {
		return Refusal("the file changed meanwhile")
	}
	if err := safefile.Write(f.path, content); err != nil {
		return err
	}
	return os.Chmod(f.path, f.mode)
}
