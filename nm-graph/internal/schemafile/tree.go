package schemafile

import (
	"slices"
	"strings"

	"github.com/tailscale/hujson"
	"github.com/tidwall/gjson"
	"go.yaml.in/yaml/v3"

	"neuralmind/nm-graph/internal/lazy"
	"neuralmind/nm-graph/internal/source"
	"neuralmind/schema/record"
)

// deepest is how far into a document definitions and their descriptions lie.
const deepest = 4

// entry is a key of a YAML or JSON document, with its value.
type entry struct {
	key, text string
	lines     record.Span
	entries   []entry
}

// get follows keys, and returns an empty entry where one is missing.
func (e entry) get(keys ...string) entry {
	for _, key := range keys {
		i := slices.IndexFunc(e.entries, func(child entry) bool { return child.key == key })
		if i < 0 {
			return entry{}
		}
		e = e.entries[i]
	}
	return e
}

func parseTree(text source.Text) (entry, error) {
	if strings.HasPrefix(strings.TrimSpace(text.All), "{") {
		return parseJSON(text)
	}
	var document yaml.Node
	if err := yaml.Unmarshal([]byte(plainYAML(text.All)), &document); err != nil || len(document.Content) == 0 {
		return entry{}, err
	}
	root := document.Content[0]
	last := root.Line
	for last < text.Count() && !isDocumentMark(text.Lines(last+1, last+1)) {
		last++
	}
	return yamlEntry(text, root, last, 0), nil
}

func parseJSON(text source.Text) (entry, error) {
	if gjson.Valid(text.All) {
		return jsonEntry(text, gjson.Parse(text.All), 0), nil
	}
	standard, err := hujson.Standardize([]byte(text.All)) // It blanks comments and trailing commas in place.
	if err != nil {
		return entry{}, err
	}
	return jsonEntry(text, gjson.ParseBytes(standard), 0), nil
}

func isDocumentMark(line string) bool {
	return strings.HasPrefix(line, "--- ") || line == "---\n" || line == "...\n"
}

var disturbing = lazy.Regexp(`\[(REDACTED:[\w-]+)\]|[\x{85}\x{2028}\x{2029}]`)

// plainYAML drops what the parser would misread: the brackets of masked
// secrets, and characters that it alone counts as line breaks.
func plainYAML(text string) string {
	if !strings.Contains(text, "[REDACTED:") && !strings.ContainsAny(text, "\u0085\u2028\u2029") {
		return text
	}
	return disturbing().ReplaceAllString(text, "$1")
}

func jsonEntry(text source.Text, value gjson.Result, depth int) entry {
	e := entry{text: value.Str}
	if !value.IsObject() || depth == deepest {
		return e
	}
	for key, child := range value.ForEach {
		found := jsonEntry(text, child, depth+1)
		found.key, found.lines = key.Str, record.Span{text.LineAt(key.Index), text.LineAt(child.Index + len(child.Raw) - 1)}
		e.entries = append(e.entries, found)
	}
	return e
}

// yamlEntry takes the last line that the value can reach, since the parser gives only starts.
func yamlEntry(text source.Text, value *yaml.Node, last, depth int) (e entry) {
	if value.Kind == yaml.AliasNode {
		return entry{text: value.Alias.Value}
	}
	if value.Kind != yaml.MappingNode || depth == deepest {
		return entry{text: value.Value}
	}
	for i := 0; i < len(value.Content); i += 2 {
		key, end := value.Content[i], last
		if i+2 < len(value.Content) {
			end = max(value.Content[i+2].Line-1, key.Line)
		}
		for end > key.Line && (text.Line(end) == "" || text.Line(end)[0] == '#' && text.Indent(end) < key.Column) {
			end--
		}
		found := yamlEntry(text, value.Content[i+1], end, depth+1)
		found.key, found.lines = key.Value, record.Span{key.Line, max(end, key.Line)}
		e.entries = append(e.entries, found)
	}
	return e
}
