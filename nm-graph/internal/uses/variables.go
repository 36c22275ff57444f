package uses

import (
	"slices"
	"strconv"

	"neuralmind/nm-graph/internal/access"
	"neuralmind/schema/record"
)

// variables are the local names in scope.
type variables struct {
	locals []local
	// scopeStart counts the locals outside the innermost scope.
	scopeStart int
	// latest finds the innermost local of a name, counting from 1.
	latest map[string]int
	// inLiteral is set among the members of an object, whose names are not variables.
	inLiteral bool
}

type local struct {
	name  string
	value path
	// typed is set when the type is written down, so that assigning does not change it.
	typed bool
	// typeParameter is set when the name is a type's, and the value already an instance of it.
	typeParameter bool
	// hides is what latest held before.
	hides int
}

// openScope returns the mark that [walker.closeScope] takes.
func (w *walker) openScope() (outer int) {
	outer, w.scopeStart = w.scopeStart, len(w.locals)
	return outer
}

func (w *walker) closeScope(outer int) {
	for _, l := range slices.Backward(w.locals[w.scopeStart:]) {
		w.latest[l.name] = l.hides
	}
	w.locals, w.scopeStart = w.locals[:w.scopeStart], outer
}

func (w *walker) isInInnermostScope(name string) bool { return w.latest[name] > w.scopeStart }

// bind adds a local name to the innermost scope.
func (w *walker) bind(name string, value path) *local {
	w.locals = append(w.locals, local{name: name, value: value, hides: w.latest[name]})
	w.latest[name] = len(w.locals)
	return &w.locals[len(w.locals)-1]
}

// local returns the innermost local of a name, or nil.
func (w *walker) local(name string) *local {
	if position := w.latest[name]; position > 0 {
		return &w.locals[position-1]
	}
	return nil
}

// name notes the use of a plain name, and returns its path.
func (w *walker) name(n node) path {
	l := w.local(n.Text())
	if l == nil {
		return w.refer(n, access.Name(n.Text()))
	}
	if before, _ := l.value.Split(); isExact(before) {
		return w.refer(n, l.value)
	}
	w.settled = len(w.sites)
	return l.value
}

func (s *symbol) exactly() path {
	return (access.Exactly + path(strconv.Itoa(s.ordinal))).Member(s.Name)
}

func isExact(p path) bool {
	_, ok := access.Step(p).Number(access.Exactly)
	return ok
}

// member notes the use of a member, and returns its path.
func (w *walker) member(object path, name node) path {
	return w.refer(name, object.Member(name.Text()))
}

// symbolNamed returns the symbol of that name which the node being visited defines, or nil.
func (w *walker) symbolNamed(name string) *symbol {
	for _, s := range w.current {
		if s.Name == name {
			return s
		}
	}
	return nil
}

// declare introduces a variable or field. Its type is unknown where it is not written down.
func (w *walker) declare(name string, written, value path) {
	typed := written != unknown
	if typed {
		value = written
	}
	if s := w.symbolNamed(name); s == nil {
		w.bind(name, value).typed = typed
	} else if typed || !s.Kind.IsCallable() && !s.Kind.IsType() {
		s.learn(value, typed)
	}
}

// learn adds to what a symbol holds or returns.
func (s *symbol) learn(value path, written bool) {
	switch {
	case s.declared:
	case written:
		s.Usage.Type, s.declared = string(value), true
	default:
		if isHopeless(value) {
			value = unknown
		}
		s.Usage.Type = string(access.OneOf(path(s.Usage.Type), value))
	}
}

// assign gives a new value to a name. A variable without a written type may then hold either.
func (w *walker) assign(name node, value path) {
	l := w.local(name.Text())
	switch isOwn := l != nil && (w.routine == nil || w.latest[l.name] > w.routine.mark); {
	case w.symbolNamed(name.Text()) != nil:
		w.declare(name.Text(), unknown, value)
	case w.functionScoped && !isOwn && w.routine != nil:
		w.bind(name.Text(), value)
	case l == nil:
		w.name(name)
	case !l.typed && !isHopeless(value) && w.isStraight(name):
		l.value = value
	case !l.typed && !isHopeless(value):
		l.value = access.OneOf(l.value, value)
	}
}

// narrow gives a variable, if there is one, a more exact type until undo is called.
func (w *walker) narrow(name string, value path) (undo func()) {
	position := w.latest[name] - 1
	if position < 0 {
		return func() {}
	}
	before := w.locals[position].value
	w.locals[position].value = value
	return func() {
		if l := &w.locals[position]; l.value == value || l.typed {
			l.value = before
		}
	}
}

// isStraight reports whether an assignment is outside every branch and loop of its function.
func (w *walker) isStraight(name node) bool {
	return w.routine != nil && name.Parent().Parent().Parent() == w.routine.body
}

// enclosingType returns the innermost type or extension, or nil.
func (w *walker) enclosingType() *symbol {
	s := w.owner
	for s != nil && !s.Kind.IsType() && s.Kind != record.KindExtension {
		s = s.parent
	}
	return s
}

// assignField learns from giving a value to a member of the enclosing type.
func (w *walker) assignField(name string, written, value path) {
	holder := w.enclosingType()
	if s := w.symbolNamed(name); s != nil {
		w.declare(name, written, value)
	} else if s := w.fieldOf(holder, name); s != nil {
		if !isHopeless(value) {
			s.learn(value, false)
		}
	} else if holder != nil && written != unknown {
		holder.addMember(name, written)
	} else if holder != nil {
		holder.addMember(name, value)
	}
}

// fieldOf searches the symbols that follow a type for as long as they are within it.
func (w *walker) fieldOf(holder *symbol, name string) *symbol {
	if holder == nil {
		return nil
	}
	if holder.fields == nil {
		holder.fields = map[string]*symbol{}
		for i := holder.Usage.Symbol + 1; i < len(w.symbols) && w.symbols[i].Lines.First() <= holder.Lines.Last(); i++ {
			if s := &w.symbols[i]; s.parent == holder && s.Kind == record.KindField {
				holder.fields[s.Name] = s
			}
		}
	}
	return holder.fields[name]
}

// addMember gives a symbol, or the file, a member that is no symbol itself. The first value stays.
func (s *symbol) addMember(name string, value path) {
	const most = 2000
	if value == nothing || isHopeless(value) || access.Name(name) == unknown || len(s.Members) > most {
		return
	}
	for pair := range slices.Chunk(s.Members, 2) {
		if pair[0] == name {
			return
		}
	}
	s.Members = append(s.Members, name, string(value))
}

// typeParameter binds the name of one. That of a function stands for its bound.
func (w *walker) typeParameter(name string, bound path) {
	if s := w.owner; s == w.enclosingType() && (w.routine == nil || w.routine.owner != s) {
		bound = access.TypeParameter(s.typeParameters, bound)
		s.typeParameters++
	}
	w.bind(name, bound).typeParameter = true
}

// generic applies type arguments to a type that was just visited.
func (w *walker) generic(instance path, arguments []path) path {
	before, _ := instance.Split()
	_, last := before.Split()
	name, _ := last.Name()
	switch shape := w.shapes[name]; {
	case len(arguments) == 0:
		return instance
	case shape == "":
		return instance.Of(arguments...)
	case shape == transparent:
		return arguments[0]
	case shape == access.Either:
		return access.OneOf(arguments...)
	default:
		return shape.Of(arguments...)
	}
}
