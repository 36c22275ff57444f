package settings

import (
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"github.com/BurntSushi/toml"
	"go.yaml.in/yaml/v3"

	"neuralmind/schema/project"
	"neuralmind/schema/safefile"
)

// File is the user's settings or a project's, as they are now. It need not exist.
type File struct {
	Path   string
	Source Source
	// Err is why the file could not be read. It then has no values.
	Err error

	data   string
	values map[string]string
}

// unreadable stands for a value of a shape that no setting has.
const unreadable = "\x00"

// parsed holds the last File of each path, so that a server parses a file once, and yet sees every edit.
var parsed sync.Map

// UserFile reads the user's settings, which may be a link into their dotfiles.
func UserFile() *File {
	data, err := os.ReadFile(UserPath())
	return newFile(UserPath(), FromUser, data, err)
}

// ProjectFile reads a project's settings.
func ProjectFile(p project.Project) *File {
	names := []string{".neuralmind.yaml", ".neuralmind.yml"}
	for _, name := range names {
		path := filepath.Join(p.Root, name)
		if data, err := safefile.Read(path); !errors.Is(err, fs.ErrNotExist) {
			return newFile(path, FromProject, data, err)
		}
	}
	return &File{Path: filepath.Join(p.Root, names[0]), Source: FromProject}
}

func newFile(path string, source Source, data []byte, err error) *File {
	f := &File{Path: path, Source: source, data: string(data)}
	if err != nil {
		if !errors.Is(err, fs.ErrNotExist) {
			f.Err = fmt.Errorf("reading the %s's settings: %w", source, err)
		}
		return f
	}
	if last, ok := parsed.Load(path); ok && last.(*File).data == f.data {
		return last.(*File)
	}
	f.values, f.Err = f.parse(Text(data))
	parsed.Store(path, f)
	return f
}

// Keys lists the file's keys, known or not.
func (f *File) Keys() []string { return slices.Sorted(maps.Keys(f.values)) }

// parse returns a text's values by their dotted keys.
func (f *File) parse(text string) (map[string]string, error) {
	if err := Conflict(text); err != nil {
		return nil, fmt.Errorf("%s: %w", f.Path, err)
	}
	var tree map[string]any
	if f.Source == FromProject {
		if err := yaml.Unmarshal([]byte(text), &tree); err != nil {
			return nil, yamlError(filepath.Base(f.Path), text, err)
		}
	} else if _, err := toml.Decode(text, &tree); err != nil {
		return nil, tomlError(f.Path, err)
	}
	if f.Source == FromUser {
		delete(tree, securityKey) // a policy, which SecuritySections reads whole
	}
	values := map[string]string{}
	for key, value := range tree {
		if _, isTable := value.(map[string]any); !isTable {
			values[key] = spell(value)
		}
	}
	for name, value := range tree { // second, so that a table wins over a dotted key
		table, _ := value.(map[string]any)
		for key, value := range table {
			values[name+"."+key] = spell(value)
		}
	}
	return values, nil
}

// tomlError leaves out the parser's words about a line that holds a key, since they quote it.
func tomlError(path string, err error) error {
	if bad, ok := errors.AsType[toml.ParseError](err); ok && (strings.HasSuffix(bad.LastKey, "key") || strings.HasSuffix(bad.LastKey, "token")) {
		err = fmt.Errorf("line %d: %s must be given once, in quotes", bad.Position.Line, bad.LastKey)
	}
	return fmt.Errorf("%s: %w; correct the file", path, err)
}

func spell(value any) string {
	switch value := value.(type) {
	case nil:
		return ""
	case string, bool, int, int64, uint64, float64:
		return fmt.Sprint(value)
	case []any:
		items := make([]string, len(value))
		for i, item := range value {
			if items[i] = spell(item); items[i] == unreadable {
				return unreadable
			}
		}
		return strings.Join(items, "\n")
	}
	return unreadable
}
