package calls

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"unicode/utf16"

	"github.com/scip-code/scip/bindings/go/scip"
	"google.golang.org/protobuf/proto"

	"neuralmind/schema/record"
	"neuralmind/schema/settings"
)

const constructorSuffix = "`<constructor>`()."

// arguments matches the start of an argument list, after any type arguments.
var arguments = regexp.MustCompile(`^!?(\?\.)?(<.*>)?\(`)

// FromSCIP reads an index of the files under root. SCIP has references and no
// calls, so the source decides which references are calls.
func FromSCIP(file, root string) (Truth, error) {
	data, err := os.ReadFile(file)
	if err != nil {
		return Truth{}, err
	}
	var index scip.Index
	if err := proto.Unmarshal(data, &index); err != nil {
		return Truth{}, fmt.Errorf("%s: %w; delete it to index again", file, err)
	}
	truth, definitions := Truth{Functions: map[string][]record.Span{}}, map[string][]Definition{}
	var documents []document
	for _, indexed := range index.Documents {
		if !filepath.IsLocal(indexed.RelativePath) {
			continue
		}
		text, err := os.ReadFile(filepath.Join(root, indexed.RelativePath))
		if err != nil {
			return Truth{}, err
		}
		d := document{indexed, strings.Split(settings.Text(text), "\n")}
		truth.Functions[d.RelativePath] = d.define(definitions)
		documents = append(documents, d)
	}
	for _, d := range documents {
		truth.Calls = append(truth.Calls, d.calls(definitions)...)
	}
	return truth, nil
}

type document struct {
	*scip.Document
	lines []string
}

// key makes a local symbol unique in the index, and takes a constructor for its class.
func (d document) key(symbol string) string {
	if scip.IsLocalSymbol(symbol) {
		return symbol + " " + d.RelativePath
	}
	return strings.TrimSuffix(symbol, constructorSuffix)
}

// define adds the document's definitions, and returns the lines of its functions.
func (d document) define(definitions map[string][]Definition) (functions []record.Span) {
	for _, occurrence := range d.Occurrences {
		if !scip.SymbolRole_Definition.Matches(occurrence) {
			continue
		}
		at, _ := occurrence.SourceRange()
		if body, ok := occurrence.EnclosingSourceRange(); ok && strings.HasSuffix(occurrence.Symbol, ".") {
			functions = append(functions, record.Span{int(min(at.Start.Line, body.Start.Line)) + 1, int(body.End.Line) + 1})
		}
		if !strings.HasSuffix(occurrence.Symbol, constructorSuffix) {
			_, name, _ := d.split(at)
			key := d.key(occurrence.Symbol)
			definitions[key] = append(definitions[key], Definition{d.RelativePath, int(at.Start.Line) + 1, name})
		}
	}
	return functions
}

func (d document) calls(definitions map[string][]Definition) (calls []Call) {
	places := map[scip.Range]int{}
	for _, occurrence := range d.Occurrences {
		at, ok := occurrence.SourceRange()
		targets := definitions[d.key(occurrence.Symbol)]
		if !ok || len(targets) == 0 || scip.SymbolRole_Definition.Matches(occurrence) || !d.isCalled(at) {
			continue
		}
		if _, seen := places[at]; !seen {
			places[at] = len(calls)
			calls = append(calls, Call{Path: d.RelativePath, Line: int(at.Start.Line) + 1, Indirect: true})
		}
		call := &calls[places[at]]
		call.Targets = append(call.Targets, targets...)
		call.Indirect = call.Indirect && isLocal(occurrence.Symbol)
	}
	return calls
}

// isLocal reports whether a symbol is declared in a function or its parameters.
func isLocal(symbol string) bool {
	return scip.IsLocalSymbol(symbol) || strings.Contains(strings.TrimSuffix(symbol, ")."), ").")
}

// opensElement matches what stands before a JSX element's name, and not before a type argument.
var opensElement = regexp.MustCompile(`(^|[\s(){}>])<(\w+\.)*$`)

// isCalled reports whether arguments follow a name, or it is a decorator or a JSX element.
func (d document) isCalled(at scip.Range) bool {
	before, name, after := d.split(at)
	if opensElement.MatchString(before) && !strings.HasPrefix(after, ">(") && !strings.HasPrefix(after, ".") {
		return name != ""
	}
	before = strings.TrimSpace(before)
	if name == "" || strings.HasSuffix(" "+before, " def") {
		return false
	}
	isDecorator := strings.HasPrefix(before, "@") && !strings.Contains(before, "(") && strings.TrimSpace(after) == ""
	return isDecorator || arguments.MatchString(after)
}

// split cuts a line around a range. Both indexers count in UTF-16.
func (d document) split(at scip.Range) (before, name, after string) {
	if !at.IsSingleLine() || int(at.Start.Line) >= len(d.lines) {
		return "", "", ""
	}
	units := utf16.Encode([]rune(d.lines[at.Start.Line]))
	start, end := min(int(at.Start.Character), len(units)), min(int(at.End.Character), len(units))
	return string(utf16.Decode(units[:start])), string(utf16.Decode(units[start:end])), string(utf16.Decode(units[end:]))
}
