package settingsfile

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/pelletier/go-toml/v2"
	"github.com/pelletier/go-toml/v2/unstable"
)

// TOML is edited by whole statements. Keys must be bare words, and inline tables are not entered.
var TOML Format = tomlFormat{}

type tomlFormat struct{}

func (tomlFormat) decode(text string) (map[string]any, error) {
	values := map[string]any{}
	err := toml.Unmarshal([]byte(text), &values)
	if err == nil {
		return values, nil
	}
	reason := strings.TrimPrefix(err.Error(), "toml: ")
	if located, ok := errors.AsType[*toml.DecodeError](err); ok {
		line, _ := located.Position()
		reason = fmt.Sprintf("line %d: %s", line, reason)
	}
	return nil, fmt.Errorf("it is not valid TOML (%s); correct it", reason)
}

// statement is the whole lines of a table's header, or of a key and its value.
type statement struct {
	path       Path
	header     bool
	start, end int
	// valueEnd is where any comment after a value starts.
	valueEnd int
}

func (s statement) under(at Path) bool {
	return len(s.path) >= len(at) && slices.Equal(s.path[:len(at)], at)
}

func statements(text string) (all []statement) {
	var parser unstable.Parser
	var table Path
	for parser.Reset([]byte(text)); parser.NextExpression(); {
		node := parser.Expression()
		s := statement{header: node.Kind != unstable.KeyValue}
		if !s.header {
			s.path = table
		}
		last := 0
		for key := node.Key(); key.Next(); {
			s.path, last = s.path.To(string(key.Node().Data)), int(key.Node().Raw.Offset)
		}
		s.start = lineStart(text, last)
		if s.header {
			table = s.path
		} else {
			s.valueEnd = int(node.Raw.Offset + node.Raw.Length)
			last = s.valueEnd - 1
		}
		s.end = nextLine(text, last)
		all = append(all, s)
	}
	return all
}

// insert puts a table at the end of the file, and any other value under its table's header.
func (tomlFormat) insert(text string, at Path, value any) string {
	if table, ok := value.(Object); ok {
		lines := tableLines(at, table)
		if text == "" {
			lines = lines[1:]
		}
		return spliceLines(text, len(text), len(text), lines...)
	}
	for _, s := range statements(text) {
		if s.header && slices.Equal(s.path, at.parent()) {
			return spliceLines(text, s.end, s.end, assignment(at.last(), value))
		}
	}
	for _, s := range slices.Backward(statements(text)) {
		if s.under(at.parent()) { // the table is made of dotted keys
			return spliceLines(text, s.end, s.end, assignment(at, value))
		}
	}
	return text
}

func assignment(key, value any) string { return fmt.Sprint(key, " = ", literal(value)) }

// tableLines writes each table after a blank line. One that holds only tables needs no header.
func tableLines(at Path, table Object) []string {
	var own, nested []string
	for _, field := range table {
		if inner, ok := field.Value.(Object); ok {
			nested = append(nested, tableLines(at.To(field.Key), inner)...)
		} else {
			own = append(own, assignment(field.Key, field.Value))
		}
	}
	if len(own) == 0 {
		return nested
	}
	return slices.Concat([]string{"", "[" + at.String() + "]"}, own, nested)
}

func (tomlFormat) replace(text string, at Path, value any) string {
	for _, s := range statements(text) {
		if !s.header && slices.Equal(s.path, at) {
			key, _, _ := strings.Cut(text[s.start:], "=")
			return text[:s.start] + key + "= " + literal(value) + text[s.valueEnd:]
		}
	}
	return text
}

func (tomlFormat) remove(text string, at Path) string {
	for _, s := range slices.Backward(statements(text)) {
		if !s.under(at) {
			continue
		}
		if above := lineStart(text, max(s.start-1, 0)); s.header && blank(text[above:s.start]) {
			s.start = above
		}
		text = spliceLines(text, s.start, min(s.end, len(text)))
	}
	return text
}
