package settingsfile

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/goccy/go-yaml"
	"github.com/goccy/go-yaml/ast"
	"github.com/goccy/go-yaml/parser"
	"github.com/goccy/go-yaml/token"
)

// YAML is edited by whole lines, and within lists in brackets.
// Keys must be bare words, and mappings in braces are not entered.
var YAML Format = yamlFormat{}

type yamlFormat struct{}

// forParser has the same lines as text. The parser miscounts them after a comment that ends in CRLF.
func forParser(text string) []byte { return []byte(strings.ReplaceAll(text, "\r\n", "\n")) }

func (yamlFormat) decode(text string) (map[string]any, error) {
	var root any
	if err := yaml.Unmarshal(forParser(text), &root); err != nil {
		return nil, fmt.Errorf("it is not valid YAML (%s); correct it", yaml.FormatError(err, false, false))
	}
	if root == nil {
		return map[string]any{}, nil
	}
	if values, ok := root.(map[string]any); ok {
		return values, nil
	}
	return nil, errors.New("it should hold named settings; correct it")
}

// block is the whole lines of a key and its value, or of an item in a list.
type block struct {
	step       any
	value      ast.Node
	start, end int
}

// children returns the blocks inside b. There are none if its value is a scalar or in brackets.
func (b block) children(text string) (all []block) {
	add := func(step any, value ast.Node, line int) {
		start := 0
		for range line - 1 {
			start = nextLine(text, start)
		}
		if len(all) > 0 {
			all[len(all)-1].end = start
		}
		all = append(all, block{step, value, start, b.end})
	}
	switch node := b.value.(type) {
	case *ast.TagNode:
		b.value = node.Value
		return b.children(text)
	case *ast.AnchorNode:
		b.value = node.Value
		return b.children(text)
	case *ast.MappingNode:
		for i := 0; i < len(node.Values) && !node.IsFlowStyle; i++ {
			key := node.Values[i].Key.GetToken()
			add(key.Value, node.Values[i].Value, key.Position.Line)
		}
	case *ast.SequenceNode:
		for i := 0; i < len(node.Values) && !node.IsFlowStyle; i++ {
			add(i, node.Values[i], node.Values[i].GetToken().Position.Line)
		}
	}
	for i := range all {
		all[i].end = all[i].start + len(withoutLastComments(text[all[i].start:max(all[i].start, all[i].end)]))
	}
	return all
}

// withoutLastComments drops the blank lines and comments that belong to whatever comes next.
func withoutLastComments(text string) string {
	for text != "" {
		start := lineStart(text, len(text)-1)
		if line := strings.TrimSpace(text[start:]); line != "" && line[0] != '#' {
			break
		}
		text = text[:start]
	}
	return text
}

func findBlock(text string, at Path) (block, bool) {
	if slices.Contains(forParser(text), '\r') { // it ends a line for the parser, and not for us
		return block{}, false
	}
	found := block{end: len(text)}
	if file, err := parser.ParseBytes(forParser(text), 0); err == nil && len(file.Docs) > 0 {
		found.value = file.Docs[0].Body
	}
	for _, step := range at {
		all := found.children(text)
		i := slices.IndexFunc(all, func(b block) bool { return b.step == step })
		if i < 0 {
			return block{}, false
		}
		found = all[i]
	}
	return found, true
}

func yamlLines(indent string, step, value any) []string {
	key, keyed := step.(string)
	if !keyed {
		return []string{indent + "- " + yamlScalar(value)}
	}
	lines := []string{indent + key + ":"}
	switch value := value.(type) {
	case Object:
		for _, field := range value {
			lines = append(lines, yamlLines(indent+"  ", field.Key, field.Value)...)
		}
	case []any:
		for i, item := range value {
			lines = append(lines, yamlLines(indent+"  ", i, item)...)
		}
	default:
		lines[0] += " " + yamlScalar(value)
	}
	return lines
}

func yamlScalar(value any) string {
	if word, ok := value.(string); ok && !token.IsNeedQuoted(word) {
		return word
	}
	return literal(value)
}

func (f yamlFormat) insert(text string, at Path, value any) string {
	parent, found := findBlock(text, at.parent())
	all := parent.children(text)
	switch {
	case !found:
		return text
	case len(at) == 1:
		return spliceLines(text, len(text), len(text), yamlLines("", at.last(), value)...)
	case len(all) > 0:
		last := all[len(all)-1]
		return spliceLines(text, last.end, last.end, yamlLines(indentAt(text, last.start), at.last(), value)...)
	}
	if key, keyed := at.last().(string); keyed {
		return f.replace(text, at.parent(), Object{{key, value}}) // right for "{}", and refused for anything else
	}
	return editBrackets(text, parent, func(items []string) []string {
		if len(items) == 0 {
			return []string{yamlScalar(value)}
		}
		return append(items, " "+yamlScalar(value))
	})
}

// editBrackets changes the items of a list in brackets, each of which keeps its spelling.
func editBrackets(text string, list block, edit func(items []string) []string) string {
	before, rest, _ := strings.Cut(text[list.start:list.end], "[")
	inside, after, found := strings.Cut(rest, "]")
	if !found {
		return text
	}
	content := strings.TrimRight(inside, ", \t\r\n")
	items := edit(strings.FieldsFunc(content, func(r rune) bool { return r == ',' }))
	return text[:list.start] + before + "[" + strings.Join(items, ",") + inside[len(content):] + "]" + after + text[list.end:]
}

func (yamlFormat) replace(text string, at Path, value any) string {
	old, found := findBlock(text, at)
	if !found {
		return text
	}
	lines := yamlLines(indentAt(text, old.start), at.last(), value)
	if _, comment, found := strings.Cut(text[old.start:nextLine(text, old.start)], " #"); found {
		lines[0] += " #" + strings.TrimRight(comment, "\r\n")
	}
	return spliceLines(text, old.start, old.end, lines...)
}

func (f yamlFormat) remove(text string, at Path) string {
	if gone, found := findBlock(text, at); found {
		spliced, cut := spliceLines(text, gone.start, gone.end), text[:gone.start]+text[gone.end:]
		got, _ := f.decode(spliced)
		if want, _ := f.decode(cut); !slices.Equal(leaves(nil, got), leaves(nil, want)) {
			return cut // the last newline is part of a block of text
		}
		return spliced
	}
	list, found := findBlock(text, at.parent())
	i, inList := at.last().(int)
	if !found || !inList {
		return text
	}
	return editBrackets(text, list, func(items []string) []string {
		return slices.Delete(items, min(i, len(items)), min(i+1, len(items)))
	})
}
