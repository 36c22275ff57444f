package importing

import (
	"net/url"
	"path/filepath"
	"slices"
	"strings"

	"neuralmind/nm-graph/internal/lazy"
	"neuralmind/nm-graph/internal/scip"
	"neuralmind/schema/record"
)

var scipFormat = format{
	evidence: "scip", description: "a SCIP index", remedy: "run the SCIP indexer again in the project",
	decode: func(data []byte) (func(*overlay), error) {
		index, err := scip.Decode(data)
		return func(o *overlay) { applySCIP(o, index) }, err
	},
}

var (
	// arguments matches the start of an argument list, after any type arguments.
	arguments  = lazy.Regexp(`^!?(\?\.)?((::)?<.*>)?\(`)
	identifier = lazy.Regexp(`^\w+$`)
)

// document is a current file with what the index says of it.
type document struct {
	scip.Document
	file *file
}

// scipImport holds what the documents define.
type scipImport struct {
	*overlay
	definitions map[scip.Symbol]node
	packages    map[string]bool
}

// mention is a name on a line.
type mention struct {
	line int
	name string
}

func applySCIP(o *overlay, index scip.Index) {
	s := scipImport{o, map[scip.Symbol]node{}, map[string]bool{}}
	var paths []string
	for _, d := range index.Documents {
		paths = append(paths, d.Path)
	}
	o.chooseOrigin(paths, folderAt(index.Root), o.folder)
	var documents []document
	for _, indexed := range index.Documents {
		d := document{indexed, o.cover(indexed.Path)}
		s.notePackages(d)
		if d.file != nil && d.file.state == current && !d.matchesText() {
			d.file.state = outdated
		}
		if d.file != nil && d.file.state == current {
			s.define(d)
			documents = append(documents, d)
		}
	}
	for _, d := range documents {
		s.link(d)
	}
}

func folderAt(uri string) string {
	parsed, err := url.Parse(uri)
	if err != nil {
		return ""
	}
	folder, _ := filepath.EvalSymlinks(parsed.Path) // It may be on another machine.
	return folder
}

func (d document) cut(o scip.Occurrence) (before, name, after string, ok bool) {
	if o.Line < 1 || o.Line > d.file.text.Count() {
		return "", "", "", false
	}
	return d.Encoding.Cut(strings.TrimSuffix(d.file.text.Lines(o.Line, o.Line), "\n"), o)
}

// matchesText reports whether the names of types and functions are where the index says.
// Only definitions must be spelled alike, since a use may go by an alias.
func (d document) matchesText() bool {
	for _, o := range d.Occurrences {
		if o.Start == o.End || !o.Symbol.IsTypeOrFunction() {
			continue
		}
		_, name, _, ok := d.cut(o)
		if want := o.Symbol.Name(); !ok || o.Definition && !strings.Contains(name, want) && identifier().MatchString(want) {
			return false
		}
	}
	return true
}

func (s scipImport) notePackages(d document) {
	for _, o := range d.Occurrences {
		if o.Definition {
			s.packages[o.Symbol.Package()] = true
		}
	}
}

// define maps the document's definitions to symbols. Of overloads, it takes the one with the body.
func (s scipImport) define(d document) {
	for _, o := range d.Occurrences {
		if _, known := s.definitions[o.Symbol]; known || !o.Definition || o.Symbol.IsLocal() || o.Symbol.IsParameter() {
			continue
		}
		_, name, _, _ := d.cut(o)
		if defined, ok := d.file.named(name, o.Line); ok {
			s.definitions[o.Symbol] = defined.withBody()
		}
	}
}

func (n node) withBody() node {
	if n.symbol.Declaration {
		isBody := func(s record.Symbol) bool { return s.Qualified == n.symbol.Qualified && !s.Declaration }
		if i := slices.IndexFunc(n.symbols, isBody); i >= 0 {
			n.symbol = n.symbols[i]
		}
	}
	return n
}

// link adds the document's edges. The file's own stay only where the indexer resolved nothing.
func (s scipImport) link(d document) {
	resolved, supertypes, locals := map[mention]bool{}, map[mention]bool{}, map[scip.Symbol]bool{}
	for _, o := range d.Occurrences {
		before, name, after, _ := d.cut(o)
		target, mapped := s.definitions[o.Symbol.Constructed()]
		switch {
		case o.Definition:
			locals[o.Symbol] = o.Symbol.IsLocal() || o.Symbol.IsParameter()
			s.linkSupertypes(d, o)
			for _, supertype := range d.Supertypes[o.Symbol] {
				supertypes[mention{o.Line, supertype.Name()}] = true
			}
		case name == "":
		case mapped:
			source, relation := d.file.around(o.Line), d.relation(before, after, target.symbol)
			if relation == record.References && (source.symbol.Kind == record.KindFile || source.symbol.ID == target.symbol.ID) {
				continue // At the top of a file, these cannot be told from imports.
			}
			if !supertypes[mention{o.Line, target.symbol.Name}] || relation == record.Calls {
				s.connect(source, target, relation, o.Line, 1)
			}
			fallthrough
		case locals[o.Symbol], !o.Symbol.IsLocal() && !s.packages[o.Symbol.Package()]:
			resolved[mention{o.Line, name}] = true
		}
	}
	s.supersede(d.file, resolved)
}

func (s scipImport) linkSupertypes(d document, definition scip.Occurrence) {
	subtype, mapped := s.definitions[definition.Symbol]
	for _, symbol := range d.Supertypes[definition.Symbol] {
		supertype, ok := s.definitions[symbol]
		if !ok || !mapped || subtype.file != d.file || subtype.symbol.ID == supertype.symbol.ID {
			continue
		}
		relation := record.Inherits
		if supertype.inInterface() && !subtype.inInterface() {
			relation = record.Implements
		}
		s.connect(subtype, supertype, relation, definition.Line, 1)
	}
}

func (n node) inInterface() bool {
	return slices.ContainsFunc(n.symbols, func(s record.Symbol) bool {
		return s.Kind == record.KindInterface && (s.ID == n.symbol.ID || s.ID == n.symbol.Parent)
	})
}

// relation tells a call from another use by the text around it, since SCIP does not.
func (d document) relation(before, after string, target record.Symbol) record.Relation {
	language, callable := d.file.Language, target.Kind.IsCallable()
	before = strings.TrimSpace(before)
	switch {
	case language == "go" && target.Kind.IsType(): // a conversion
		return record.References
	case arguments().MatchString(after),
		callable && (language == "ruby" || language == "scala"),
		callable && language == "go" && strings.HasPrefix(after, "["),
		callable && strings.HasSuffix(before, "<") && (language == "tsx" || language == "javascript"),
		callable && strings.HasPrefix(before, "@") && !strings.Contains(before, "("):
		return record.Calls
	}
	return record.References
}

// supersede drops the edges of an earlier import, and whatever was concluded about resolved names.
func (s scipImport) supersede(f *file, resolved map[mention]bool) {
	f.possible = slices.DeleteFunc(f.possible, func(call record.Possible) bool { return resolved[mention{call.Line, call.Name}] })
	f.edges = slices.DeleteFunc(f.edges, func(edge record.Edge) bool {
		target := s.files[edge.TargetPath]
		if target == nil || edge.Relation != record.Calls && edge.Relation != record.References {
			return edge.Evidence == s.evidence
		}
		if edge.Evidence == s.evidence {
			return target.state == current
		}
		i := slices.IndexFunc(target.symbols, func(s record.Symbol) bool { return s.ID == edge.Target })
		return i >= 0 && resolved[mention{edge.Line, target.symbols[i].Name}]
	})
}
