package schemafile

import (
	"cmp"
	"slices"
	"strings"

	"neuralmind/nm-graph/internal/outline"
	"neuralmind/schema/record"
)

var httpMethods = []string{"get", "put", "post", "delete", "options", "head", "patch", "trace", "query"}

func readAPI(b *builder) error {
	root, err := parseTree(b.text)
	if err != nil {
		return err
	}
	b.Prose = []string{root.get("info", "title").text, root.get("info", "description").text}
	for _, path := range slices.Concat(root.get("paths").entries, root.get("webhooks").entries) {
		b.addOperations(path)
	}
	for _, group := range []struct {
		tag  string
		kind record.SymbolKind
		in   entry
	}{
		{"schema", record.KindType, root.get("components", "schemas")},
		{"schema", record.KindType, root.get("definitions")},
		{"message", record.KindType, root.get("components", "messages")},
		{"channel", record.KindSection, root.get("channels")},
		{"operation", record.KindSection, root.get("operations")},
	} {
		for _, e := range group.in.entries {
			if e.key != "<<" {
				signature := group.tag + " " + e.key + aside(cmp.Or(e.get("address").text, e.get("action").text))
				b.add(group.tag, record.Symbol{Kind: group.kind, Name: e.key, Lines: e.lines, Signature: signature, Doc: e.description()}, nil)
			}
		}
	}
	slices.SortStableFunc(b.Symbols, func(a, b *outline.Symbol) int { return cmp.Compare(a.Lines.First(), b.Lines.First()) })
	return nil
}

func (b *builder) addOperations(path entry) {
	for _, operation := range path.entries {
		if !slices.Contains(httpMethods, operation.key) || strings.HasPrefix(path.key, "x-") {
			continue
		}
		name := strings.ToUpper(operation.key) + " " + path.key
		b.add("", record.Symbol{
			Kind: record.KindSection, Name: name, Lines: operation.lines,
			Signature: name + aside(operation.get("operationId").text),
			Doc:       cmp.Or(operation.description(), path.description()),
		}, nil)
	}
}

// description is the entry's summary, or else the first paragraph that it or, for a channel, its operation has.
func (e entry) description() string {
	text := cmp.Or(e.get("summary").text, e.get("description").text, e.get("title").text,
		e.get("publish", "summary").text, e.get("subscribe", "summary").text)
	return firstParagraph(text)
}

func aside(text string) string {
	if text == "" {
		return ""
	}
	return " (" + text + ")"
}
