package settingsfile

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"strings"

	"github.com/tailscale/hujson"
)

// The two kinds of JSON. Both may hold comments.
var (
	JSON Format = jsonFormat{}
	// RelaxedJSON also allows trailing commas, as VS Code does.
	RelaxedJSON Format = jsonFormat{trailingCommas: true}
)

type jsonFormat struct{ trailingCommas bool }

const jsonSpace = " \t\r\n"

// parseJSON adds a newline, without which hujson rejects a comment on the last line.
func parseJSON(text string) (hujson.Value, error) { return hujson.Parse([]byte(text + "\n")) }

// hasValue is false of text that is only space and comments.
func hasValue(text string) bool {
	root, err := parseJSON(text + "\n{}")
	return err != nil || root.StartOffset < len(text)
}

func (f jsonFormat) decode(text string) (map[string]any, error) {
	values := map[string]any{}
	if !hasValue(text) {
		return values, nil
	}
	root, err := parseJSON(text)
	if err != nil {
		return nil, fmt.Errorf("it is not valid JSON (%s); correct it", strings.TrimPrefix(err.Error(), "hujson: "))
	}
	if root.Value.Kind() != '{' {
		return nil, errors.New("it should hold one JSON object; correct it")
	}
	for value := range root.All() {
		if all := items(value); !f.trailingCommas && len(all) > 0 && all[len(all)-1].value.AfterExtra != nil {
			line := 1 + strings.Count(text[:all[len(all)-1].value.EndOffset], "\n")
			return nil, fmt.Errorf("it is not valid JSON (line %d: a trailing comma); correct it", line)
		}
	}
	root.Standardize()
	if err := json.Unmarshal(root.Pack(), &values); err != nil {
		return nil, fmt.Errorf("it is not valid JSON (%w); correct it", err)
	}
	return values, nil
}

// HasComments reports whether a document is JSON with comments, which not every program reads.
func (d *Document) HasComments() bool {
	return d.format == JSON && d.err == nil && !blank(d.text) && !json.Valid([]byte(d.text))
}

// item is a member of an object or an element of an array.
type item struct {
	step  any
	start int
	value *hujson.Value
}

// comma returns where the item's comma is, or would be.
func (i item) comma() int { return i.value.EndOffset + len(i.value.AfterExtra) }

func items(container *hujson.Value) (all []item) {
	switch container := container.Value.(type) {
	case *hujson.Object:
		for i, member := range container.Members {
			all = append(all, item{member.Name.Value.(hujson.Literal).String(), member.Name.StartOffset, &container.Members[i].Value})
		}
	case *hujson.Array:
		for i, element := range container.Elements {
			all = append(all, item{i, element.StartOffset, &container.Elements[i]})
		}
	}
	return all
}

// position finds a step among items. Of repeated keys the last counts, as in every agent.
func position(all []item, step any) int {
	i := len(all) - 1
	for all[i].step != step {
		i--
	}
	return i
}

// jsonText is valid JSON and the way it is laid out.
type jsonText struct {
	text string
	root *hujson.Value
	// unit is one level of indentation, or empty if the file is on one line.
	unit string
}

func layOut(text string) jsonText {
	root, _ := parseJSON(text) // it was decoded before
	unit := "  "
	if all := items(&root); len(all) > 0 {
		unit = cmp.Or(indentAt(text, all[0].start), unit)
		if !strings.Contains(text[root.StartOffset:root.EndOffset], "\n") {
			unit = ""
		}
	}
	return jsonText{text, &root, unit}
}

func (j jsonText) find(at Path) *hujson.Value {
	value := j.root
	for _, step := range at {
		all := items(value)
		value = all[position(all, step)].value
	}
	return value
}

func (j jsonText) render(value any, indent string) string {
	if j.unit == "" {
		return literal(value)
	}
	var text bytes.Buffer
	_ = json.Indent(&text, []byte(literal(value)), indent, j.unit) // it was just encoded
	return strings.ReplaceAll(text.String(), "\n", newline(j.text))
}

func (jsonFormat) replace(text string, at Path, value any) string {
	j := layOut(text)
	old := j.find(at)
	return text[:old.StartOffset] + j.render(value, indentAt(text, old.StartOffset)) + text[old.EndOffset:]
}

// insert writes after the container's last item and any comments that follow that.
func (jsonFormat) insert(text string, at Path, value any) string {
	if !hasValue(text) {
		text = spliceLines(text, len(text), len(text), "{}")
	}
	j := layOut(text)
	container := j.find(at.parent())
	all, closing := items(container), container.EndOffset-1
	end := len(strings.TrimRight(text[:closing], jsonSpace))
	if i := strings.IndexAny(text[end:closing], "\r\n"); i >= 0 {
		end += i // space at the end of a line stays on that line
	}
	head, tail, outer := text[:end], text[end:], indentAt(text, container.StartOffset)
	indent, eol := outer+j.unit, newline(text)
	if len(all) > 0 && blank(text[lineStart(text, all[0].start):all[0].start]) {
		indent = indentAt(text, all[0].start)
	}
	entry := j.render(value, indent)
	if key, keyed := at.last().(string); keyed {
		entry = literal(key) + ": " + entry
	}
	if j.unit != "" {
		entry = eol + indent + entry
	}
	switch last := len(all) - 1; {
	case last < 0 && j.unit != "" && !strings.Contains(text[end:closing], "\n"):
		tail = eol + outer + text[closing:]
	case last < 0:
	case all[last].value.AfterExtra != nil:
		entry += "," // the file likes trailing commas
	default:
		head = text[:all[last].value.EndOffset] + "," + text[all[last].value.EndOffset:end]
	}
	return head + entry + tail
}

// remove cuts an item, the line break before it and one comma. Comments around it stay.
func (jsonFormat) remove(text string, at Path) string {
	container := layOut(text).find(at.parent())
	all := items(container)
	i := position(all, at.last())
	gone := all[i]
	head, tail := text[:gone.start], text[gone.value.EndOffset:]
	hasComma := i < len(all)-1 || gone.value.AfterExtra != nil
	if hasComma {
		tail = string(gone.value.AfterExtra) + text[gone.comma()+1:]
	}
	previousEnd := container.StartOffset // from here to the item, only a comment can hold a slash
	if i > 0 {
		previousEnd = all[i-1].value.EndOffset
	}
	ownLine := blank(head[lineStart(head, len(head)):])
	switch trimmed := strings.TrimRight(head, " \t"); {
	case ownLine && blank(tail[:nextLine(tail, 0)]):
		head = strings.TrimSuffix(strings.TrimSuffix(trimmed, "\n"), "\r")
	case ownLine && !hasComma && !strings.Contains(head[previousEnd:], "/"):
		head = strings.TrimRight(head, jsonSpace) // no comment is there to swallow the closing bracket
	case hasComma:
		tail = strings.TrimLeft(tail, " \t")
	}
	if !hasComma && i > 0 {
		comma := all[i-1].comma()
		head = head[:comma] + head[comma+1:]
	}
	if len(all) == 1 && blank(head[container.StartOffset+1:]) && strings.TrimLeft(tail, jsonSpace)[0] != '/' {
		return head[:container.StartOffset+1] + strings.TrimLeft(tail, jsonSpace)
	}
	return head + tail
}
