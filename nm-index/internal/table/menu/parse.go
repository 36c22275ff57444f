package menu

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"reflect"
	"regexp"
	"strings"

	"go.yaml.in/yaml/v3"

	"neuralmind/schema/record"
	"neuralmind/schema/settings"
)

// Parse reads a menu's text. Its errors give the file, the line, the cause and the fix.
func Parse(source, text string) (*Menu, error) {
	if err := settings.Conflict(text); err != nil {
		return nil, fmt.Errorf("%s: %w", Path(source), err)
	}
	m := &Menu{Source: source}
	var document yaml.Node
	if err := yaml.Unmarshal([]byte(text), &document); err != nil {
		return nil, explain(source, err)
	}
	// The version comes first, since a newer menu may have keys that are unknown here.
	var head struct{ Version int }
	if err := document.Decode(&head); err != nil || head.Version != Version {
		cause := fmt.Sprintf(`the version is missing; start the file with "version: %d"`, Version)
		if head.Version > Version {
			cause = fmt.Sprintf("version %d is newer than this program reads; upgrade neuralmind", head.Version)
		}
		return nil, place{"version"}.errorf("%s", cause).in(source, &document)
	}
	decoder := yaml.NewDecoder(strings.NewReader(text))
	decoder.KnownFields(true)
	if err := decoder.Decode(m); err != nil {
		return nil, explain(source, err)
	}
	if rest := new(yaml.Node); decoder.Decode(rest) != io.EOF {
		return nil, fmt.Errorf(`%s: line %d: a second document starts; delete the "---"`, Path(source), max(1, rest.Line))
	}
	if bad := m.check(); bad != nil {
		return nil, bad.in(source, &document)
	}
	return m, nil
}

// explain rewords the parser's first complaint, which speaks of Go's types.
func explain(source string, err error) error {
	cause := strings.TrimPrefix(err.Error(), "yaml: ")
	if wrong, ok := errors.AsType[*yaml.TypeError](err); ok {
		cause = wrong.Errors[0]
	}
	if !strings.HasPrefix(cause, "line ") { // the parser leaves out the first line's number
		cause = "line 1: " + cause
	}
	if part := regexp.MustCompile(`^(line \d+): field (.*) not found in type \w+\.(\w+)$`).FindStringSubmatch(cause); part != nil {
		return fmt.Errorf("%s: %s: %q is not a key here; use one of %s", Path(source), part[1], part[2], keysOf(part[3]))
	}
	if part := regexp.MustCompile(`(?s)^(line \d+): cannot unmarshal .* into (\S+)$`).FindStringSubmatch(cause); part != nil {
		return fmt.Errorf("%s: %s: a value has the wrong shape; write %s", Path(source), part[1], shapeOf(part[2]))
	}
	return fmt.Errorf(`%s: %s; give each key once, indent with spaces, and quote text that holds ":", "," or "{"`, Path(source), cause)
}

func keysOf(typeName string) string {
	var keys []string
	for _, value := range []any{Menu{}, Table{}, Column{}, Generated{}, Probe{}, Argument{}, Step{}, record.Dialect{}} {
		if t := reflect.TypeOf(value); t.Name() == typeName {
			for field := range t.Fields() {
				if key, _, _ := strings.Cut(field.Tag.Get("yaml"), ","); key != "-" {
					keys = append(keys, cmp.Or(key, strings.ToLower(field.Name)))
				}
			}
		}
	}
	return strings.Join(keys, ", ")
}

func shapeOf(goType string) string {
	switch {
	case strings.HasPrefix(goType, "[]"):
		return "a list, as [a, b]"
	case strings.HasPrefix(goType, "map["), strings.HasPrefix(goType, "menu."), goType == "record.Dialect":
		return "pairs, as {key: value}"
	case strings.HasPrefix(goType, "int"):
		return "a whole number"
	case goType == "bool":
		return "true or false"
	}
	return "text, in quotes"
}

// place leads to a value in the file by keys and list positions.
type place []any

// fault is something wrong at a place.
type fault struct {
	place place
	text  string
}

func (p place) at(steps ...any) place { return append(p[:len(p):len(p)], steps...) }

func (p place) errorf(format string, args ...any) *fault {
	return &fault{p, fmt.Sprintf(format, args...)}
}

// in gives the fault the line of its place, or of the nearest thing that holds it.
func (f *fault) in(source string, document *yaml.Node) error {
	node := document
	if len(document.Content) > 0 {
		node = document.Content[0]
	}
	for _, step := range f.place {
		next := child(node, step)
		if next == nil {
			break
		}
		node = next
	}
	return fmt.Errorf("%s: line %d: %s", Path(source), max(1, node.Line), f.text)
}

// child returns the value of a key or at a position, or nil.
func child(node *yaml.Node, step any) *yaml.Node {
	for i, item := range node.Content {
		switch {
		case node.Kind == yaml.SequenceNode && step == i:
			return item
		case node.Kind == yaml.MappingNode && i%2 == 0 && step == item.Value:
			return node.Content[i+1]
		}
	}
	return nil
}
