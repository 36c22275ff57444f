package schemafile

import (
	"strings"

	"neuralmind/nm-graph/internal/outline"
	"neuralmind/nm-graph/internal/source"
	"neuralmind/schema/record"
)

// deepestMessage bounds the length of qualified names.
const deepestMessage = 32

type protobufKeyword struct {
	tag  string
	kind record.SymbolKind
	// opener follows the name.
	opener string
}

var protobufKeywords = map[string]protobufKeyword{
	"message": {"msg", record.KindStruct, "{"},
	"enum":    {"enum", record.KindEnum, "{"},
	"service": {"svc", record.KindInterface, "{"},
	"rpc":     {"rpc", record.KindMethod, "("},
}

func scanProtobuf(rest string, _ bool) (tokenKind, int) {
	switch {
	case strings.HasPrefix(rest, "//"):
		return comment, source.Through(rest, 0, "\n")
	case strings.HasPrefix(rest, "/*"):
		return comment, source.Through(rest, 2, "*/")
	case rest[0] == '"' || rest[0] == '\'':
		return literal, quoted(rest[:source.Through(rest, 0, "\n")], true)
	}
	return wordOrMark(rest)
}

func readProtobuf(b *builder) error {
	ts := b.tokenize(scanProtobuf)
	// blocks holds, for each open brace, the definition that it is the body of, or nil.
	var blocks []*outline.Symbol
	start := 0
	for i, t := range ts {
		if !t.is(";", "{", "}") {
			continue
		}
		var defined *outline.Symbol
		if len(blocks) == 0 {
			defined = b.defineProtobuf(ts[start:i+1], nil)
		} else if within := blocks[len(blocks)-1]; within != nil && len(blocks) < deepestMessage {
			defined = b.defineProtobuf(ts[start:i+1], within)
		}
		if start = i + 1; t.is("{") {
			blocks = append(blocks, defined)
		} else if t.is("}") && len(blocks) > 0 {
			closeAt(t.lines.Last(), blocks[len(blocks)-1])
			blocks = blocks[:len(blocks)-1]
		}
	}
	closeAt(b.text.Count(), blocks...)
	return nil
}

func closeAt(line int, symbols ...*outline.Symbol) {
	for _, s := range symbols {
		if s != nil {
			s.Lines[1] = line
		}
	}
}

// defineProtobuf reads a statement through its semicolon or brace.
func (b *builder) defineProtobuf(statement tokens, within *outline.Symbol) *outline.Symbol {
	first, head := statement[0], statement[:len(statement)-1]
	if first.is("package") && within == nil {
		b.Package = outline.OneLine(head[1:].String(), longestName)
	}
	name := 1
	if first.is("export", "local") {
		name++
	}
	keyword, ok := protobufKeywords[statement.at(name-1).text]
	if !ok || statement.at(name).kind != word || !statement.at(name+1).is(keyword.opener) {
		return nil
	}
	return b.add(keyword.tag, record.Symbol{
		Kind: keyword.kind, Name: statement[name].text, Signature: head.String(), Doc: first.above, DocLine: first.docLine,
		Lines: record.Span{first.lines.First(), statement[len(head)].lines.Last()},
	}, within)
}
