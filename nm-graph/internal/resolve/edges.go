package resolve

import (
	"cmp"
	"slices"
	"strings"

	"neuralmind/nm-graph/internal/access"
	"neuralmind/nm-graph/internal/facts"
	"neuralmind/schema/record"
)

// Links is what one file depends on, in order of line.
type Links struct {
	Edges    []record.Edge
	Possible []record.Possible
}

// drawing gathers the links of one file.
type drawing struct {
	*Resolver
	Links
	file  *file
	body  facts.Body
	drawn map[stroke]bool
}

// stroke identifies an edge. Each call has its own; other relations only their first.
type stroke struct {
	source, target *symbol
	relation       record.Relation
	line           int
}

func (r *Resolver) draw(f *file, body facts.Body) Links {
	sites := 0
	for _, code := range body.Symbols {
		sites += strings.Count(code.Sites, " ") + 1
	}
	d := drawing{Resolver: r, file: f, body: body, drawn: make(map[stroke]bool, sites/2)}
	d.Edges = make([]record.Edge, 0, sites/2)
	for i := 0; i < len(f.Imports) && f.family.imported != nil; i++ {
		for _, target := range f.family.imported(r, f, &f.Imports[i]) {
			d.imported(i, target, byImport)
		}
	}
	for i, code := range body.Symbols {
		s := &f.symbols[i]
		for site := range access.Sites(code.Sites) {
			d.site(s, site)
		}
		d.dispatch(s, code.Line)
	}
	slices.SortStableFunc(d.Edges, func(a, b record.Edge) int {
		return cmp.Or(cmp.Compare(a.Line, b.Line), cmp.Compare(a.Relation, b.Relation), cmp.Compare(a.Target, b.Target))
	})
	slices.SortFunc(d.Possible, func(a, b record.Possible) int {
		return cmp.Or(cmp.Compare(a.Line, b.Line), cmp.Compare(a.Name, b.Name), cmp.Compare(a.Source, b.Source))
	})
	d.Possible = slices.Compact(d.Possible)
	return d.Links
}

func (d *drawing) edge(source *symbol, relation record.Relation, target *symbol, line int, why evidence) {
	key := stroke{source, target, relation, 0}
	if relation == record.Calls {
		key.line = line
	} else if source == target {
		return
	}
	if target == nil || target.ID == "" || source.ID == "" || d.drawn[key] {
		return
	}
	d.drawn[key] = true
	d.Edges = append(d.Edges, record.Edge{
		Path: d.file.Path, Line: line, Relation: relation, Source: source.ID, Target: target.ID,
		TargetPath: target.file.Path, Evidence: proofs[why].word, Confidence: proofs[why].confidence,
	})
}

func (d *drawing) imported(position int, target *symbol, why evidence) {
	if target != nil && target.file != d.file && position < len(d.body.ImportLines) {
		d.edge(d.file.root(), record.Imports, target, d.body.ImportLines[position], why)
	}
}

func (d *drawing) site(source *symbol, site access.Site) {
	before, step := site.Path.Split()
	at := place{source, site.Role == access.Extended}
	given := step.Arguments()
	if given != nil && site.Role == access.Called {
		before, step = before.Split()
	}
	if count, isCall := step.Count(); isCall && site.Role == access.Called {
		d.call(at, before, count, given, site.Line)
		return
	}
	p, want, prefer := site.Path, wantValue, isRead
	if step == access.New {
		p, want, prefer = before, wantType, isType
	}
	v := d.unalias(d.evaluate(at, p, want))
	if want == wantType {
		v = d.exported(v)
	}
	target := choose(preferring(v.candidates, prefer))
	switch {
	case target == nil || target.isFile():
	case site.Role != access.Extended:
		target, _ = d.definition(target)
		d.use(source, record.References, target, site.Line, v)
	default:
		d.base(source, target, site.Line, v)
	}
}

// use draws an edge, and another to the target's file if an import of many files brought it in.
func (d *drawing) use(source *symbol, relation record.Relation, target *symbol, line int, v value) {
	d.edge(source, relation, target, line, v.evidence)
	if v.through > 0 {
		d.imported(int(v.through)-1, target.file.root(), v.evidence)
	}
}

func (d *drawing) base(source, base *symbol, line int, v value) {
	if source.isExtension() {
		source = cmp.Or(d.extended(source), source)
	}
	if isInterface(base) && !isInterface(source) {
		d.use(source, record.Implements, base, line, v)
	} else {
		d.use(source, record.Inherits, base, line, v)
	}
}

func (d *drawing) call(at place, called access.Path, count int, given []access.Path, line int) {
	if class, step := called.Split(); step == access.New && d.file.family.constructs {
		d.construction(at, d.unalias(d.evaluate(at, class, wantType)), count, given, line)
		return
	}
	v := d.exported(d.evaluate(at, called, wantCallee))
	if d.file.family.constructs && v.sort == named && !slices.ContainsFunc(v.candidates, isNotType) {
		d.construction(at, v, count, given, line)
		return
	}
	if v.sort == instance && (called == access.Super || called == access.This) {
		v = d.constructorOf(v)
	}
	if v = d.overloaded(at, v, count, given); v.sort == named {
		if target, certain := callee(v.candidates, v.counting(count)); target != nil && !(d.file.family.provesOverloads && hasRival(target, v.candidates, v.counting(count))) {
			if !certain && !d.file.family.provesOverloads {
				v.evidence = byOverload
			}
			target, several := d.definition(target)
			if v.evidence == byScope && target.file != d.file && d.file.family.definitions != nil {
				v.evidence = byInclude
			}
			if d.called(at.symbol, target, line, v); several {
				d.possible(at, called, line)
			}
			for _, variant := range v.candidates {
				if d.file.family.variants && variant.file != target.file {
					d.called(at.symbol, variant, line, v)
				}
			}
			return
		}
	}
	if v.sort <= unknown || v.sort == named {
		d.possible(at, called, line)
	}
}

func (d *drawing) possible(at place, called access.Path, line int) {
	before, step := called.Split()
	if _, ok := step.Number(access.Arity); ok {
		before, step = before.Split()
	}
	if name, _ := step.Name(); name != "" {
		d.Possible = append(d.Possible, record.Possible{Path: d.file.Path, Line: line, Source: at.ID, Name: name, Member: before != ""})
	}
}

// definition follows a declaration. With no definition, or several, it stays as it is.
func (d *drawing) definition(s *symbol) (target *symbol, several bool) {
	if !s.Declaration || d.file.family.definitions == nil {
		return s, false
	}
	definitions := d.file.family.definitions(d.Resolver, d.file, s)
	return cmp.Or(choose(definitions), s), definitions != nil && choose(definitions) == nil
}

func (d *drawing) called(source, target *symbol, line int, v value) {
	switch {
	case target == nil || target.isFile():
	case d.file.family.converts && !isCallable(target):
		d.use(source, record.References, target, line, v)
	default:
		d.use(source, record.Calls, target, line, v)
	}
}

// constructorOf returns what "super(...)" or "this(...)" calls: a constructor, or else its class.
func (d *drawing) constructorOf(v value) value {
	t := v.symbol
	if ancestors := d.lineageOf(t).ancestors; v.super && (len(ancestors) == 0 || isInterface(ancestors[0].symbol)) {
		return outsideValue
	} else if v.super {
		t = ancestors[0].symbol
	}
	for _, name := range append([]string{t.Name}, d.file.family.constructors...) {
		if constructors := d.membersOf(t, name); constructors != nil {
			return found(byReceiver, constructors...)
		}
	}
	if v.super {
		return found(byReceiver, t)
	}
	return unknownValue
}

// dispatch links a method to those whose callers may end up in it, and a type to the interfaces it fits.
func (d *drawing) dispatch(s *symbol, line int) {
	structural := d.file.family.structural
	switch {
	case structural && isType(s) && !isInterface(s):
		for _, contract := range d.satisfied(s) {
			d.edge(s, record.Implements, contract, line, byMethodSet)
		}
	case !isCallable(s):
	case !structural:
		for _, hidden := range d.overridden(s) {
			d.edge(s, record.Implements, hidden, line, byOverride)
		}
	case d.holder(s) != nil && !isInterface(s.parent):
		for _, contract := range d.satisfied(d.holder(s)) {
			d.edge(s, record.Implements, choose(d.membersOf(contract, s.Name)), line, byMethodSet)
		}
	}
}
