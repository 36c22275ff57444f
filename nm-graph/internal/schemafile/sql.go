package schemafile

import (
	"cmp"
	"slices"
	"strings"
	"sync"

	"neuralmind/nm-graph/internal/outline"
	"neuralmind/schema/record"
)

// sqlObjects lists what can be created, by the last word of its type.
var sqlObjects = map[record.SymbolKind]string{
	record.KindStruct:   "table view",
	record.KindFunction: "function procedure proc trigger event aggregate macro",
	record.KindType:     "type domain",
	record.KindModule:   "schema database keyspace package",
	record.KindConstant: `index sequence policy rule extension role user login synonym server wrapper collation
		conversion language method operator cast publication subscription statistics tablespace
		template dictionary configuration parser stream stage task`,
}

var sqlKinds = sync.OnceValue(func() map[string]record.SymbolKind {
	kinds := map[string]record.SymbolKind{}
	for kind, objects := range sqlObjects {
		for object := range strings.FieldsSeq(objects) {
			kinds[object] = kind
		}
	}
	return kinds
})

// sqlKind is empty for a token that is no type of object.
func (t token) sqlKind() record.SymbolKind { return sqlKinds()[strings.ToLower(t.text)] }

// mostModifiers is how many tokens may lie between CREATE and the kind of object.
const mostModifiers = 24

func readSQL(b *builder) error {
	ts := b.tokenize(newSQLScanner(b.text.All).scan)
	remarks := map[string]string{}
	for i := 0; i < len(ts); i++ {
		if ts[i].is("comment") && ts.at(i+1).is("on") {
			noteRemark(ts[i:], remarks)
		}
		if object := createdObject(ts, i); object > 0 {
			statement := ts[i : i+statementLength(ts[i:], object)]
			b.defineSQL(statement, object)
			i += len(statement) - 1
		}
	}
	for _, s := range b.Symbols {
		s.Doc = cmp.Or(s.Doc, outline.OneLine(remarks[strings.ToLower(s.Qualified)], longestDoc))
	}
	return nil
}

// createdObject returns how far after token i the kind of object is named, or 0 if nothing is created there.
func createdObject(ts tokens, i int) int {
	if !ts[i].is("create") || ts.at(i-1).is("grant", "revoke", "deny", "show", ",") {
		return 0
	}
	for n := 1; n < mostModifiers && !ts.at(i+n).is(";", "on", "as", "for", "create") && ts.at(i+n).kind != separator; n++ {
		isModifier := ts.at(i+n-1).is("=", "@") || ts.at(i+n).is("event", "user") && ts.at(i+n+1).is("trigger", "mapping") ||
			ts.at(i+n).is("table", "aggregate") && ts.at(i+n+1).is("function")
		if ts.at(i+n).sqlKind() != "" && !isModifier {
			return n
		}
	}
	return 0
}

// statementLength counts the tokens of the CREATE statement that opens ts.
func statementLength(ts tokens, object int) int {
	routine := isRoutine(ts, object)
	if routine {
		// In a batch of its own, a routine needs no BEGIN before its first semicolon.
		for i := object + 1; i < len(ts) && !isRoutine(ts[i:], createdObject(ts, i)); i++ {
			if ts[i].kind == separator {
				return i
			}
		}
	}
	depth := 0
	for i := object + 1; i < len(ts); i++ {
		t, startsLine := ts[i], ts[i].lines.First() > ts[i-1].lines.Last()
		switch {
		case t.kind == separator:
			return i
		case depth <= 0 && t.is(";"):
			return i + 1
		case depth <= 0 && startsLine && (createdObject(ts, i) > 0 || ts[object].is("table", "view", "index") && t.is("alter", "insert", "drop")):
			return i // The semicolon is optional in some dialects.
		case routine:
			depth += blockChange(ts, i)
		case ts[object].is("rule") && t.is("("):
			depth++
		case ts[object].is("rule") && t.is(")"):
			depth--
		}
	}
	return len(ts)
}

// isRoutine reports whether a CREATE statement's object holds statements of its own.
func isRoutine(ts tokens, object int) bool {
	kind := ts[object]
	return object > 0 && (kind.sqlKind() == record.KindFunction || kind.is("package") || kind.is("type") && ts.at(object+1).is("body"))
}

// blockChange is 1 where a block that END closes is opened, and -1 at that END.
func blockChange(ts tokens, i int) int {
	switch t, before, after := ts[i], ts.at(i-1), ts.at(i+1); {
	case before.is(".", "@"):
	case t.is("begin") && !after.is("tran", "transaction", ";", ",", ")"), t.is("case") && !before.is("end"):
		return 1
	case t.is("end") && !after.is("if", "loop", "while", "repeat"):
		return -1
	}
	return 0
}

func (b *builder) defineSQL(statement tokens, object int) {
	kind, rest := strings.ToLower(statement[object].text), statement[object+1:]
	for rest.at(0).is("if", "not", "exists", "concurrently", "authorization") || rest.at(0).is("body", "class", "family") && rest.at(1).kind != mark && !rest.at(1).is("on", "as") && !statement[object].is("table", "view") {
		rest = rest[1:]
	}
	parts := sqlName(rest)
	if rest.at(0).is("on") {
		parts = []string{kind + " on " + strings.Join(sqlName(rest[1:]), ".")}
	} else if kind == "cast" {
		parts = []string{statement[object : 1+max(object, slices.IndexFunc(statement, func(t token) bool { return t.is(")") }))].String()}
	}
	if parts[len(parts)-1] == "" {
		return
	}
	first := statement[0]
	b.add(strings.Join(append([]string{kind}, parts[:len(parts)-1]...), " "), record.Symbol{
		Kind: statement[object].sqlKind(), Name: parts[len(parts)-1], Qualified: strings.Join(parts, "."),
		Lines:     record.Span{first.lines.First(), statement[len(statement)-1].lines.Last()},
		Signature: sqlHead(statement, object).String(), Doc: first.above, DocLine: first.docLine,
	}, nil)
}

// sqlName returns the parts of the dotted name that opens ts, without their quotes.
func sqlName(ts tokens) []string {
	parts := []string{""}
	for i, t := range ts[:min(len(ts), mostModifiers)] {
		last := &parts[len(parts)-1]
		switch {
		case t.is("."):
			parts = append(parts, "")
		case t.is("(", ";", ",") || i > 0 && t.spaced && *last != "":
			return parts
		case t.kind == quotedName || t.kind == literal:
			*last += unquote(t.text)
		default:
			*last += t.text
		}
	}
	return parts
}

func unquote(text string) string {
	quote := text[len(text)-1:]
	return strings.ReplaceAll(strings.TrimSuffix(text[1:], quote), quote+quote, quote)
}

// sqlHead returns a statement up to its body or columns.
func sqlHead(statement tokens, object int) tokens {
	depth := 0
	for i := object + 1; i < len(statement); i++ {
		switch t := statement[i]; {
		case depth == 0 && (t.is(";", "begin") || t.is("as", "is") && !statement[object].is("index", "policy", "type", "domain", "trigger")),
			t.is("(") && statement[object].is("table"):
			return statement[:i]
		case t.is("("):
			depth++
		case t.is(")"):
			depth--
		}
	}
	return statement
}

// noteRemark reads "COMMENT ON TABLE name IS 'text'".
func noteRemark(ts tokens, remarks map[string]string) {
	ts = ts[:min(len(ts), 2*mostModifiers)]
	end := slices.IndexFunc(ts, func(t token) bool { return t.is("is", ";") })
	if end > 3 && ts[2].sqlKind() != "" && ts.at(end+1).kind == literal {
		remarks[strings.ToLower(strings.Join(sqlName(ts[3:]), "."))] = unquote(ts[end+1].text)
	}
}
