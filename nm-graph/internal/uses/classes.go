package uses

import (
	"slices"
	"strings"

	"neuralmind/nm-graph/internal/access"
)

// The helpers here serve the languages that keep their code in classes.

// class visits the definition of a type, which has a receiver and a scope of its own.
func class(visit rule) rule {
	return func(w *walker, n node) path {
		defer w.closeScope(w.openScope())
		outer, inLiteral := w.place, w.inLiteral
		if len(w.current) > 0 {
			w.bind("this", access.This)
			w.bind("super", access.Super)
		} else {
			w.bind("this", unknown)
			w.bind("super", unknown)
		}
		w.routine, w.current, w.inLiteral = nil, nil, false
		visit(w, n)
		w.place, w.inLiteral = outer, inLiteral
		return unknown
	}
}

// super is the receiver, seen as what its class extends.
func super(w *walker, _ node) path {
	if l := w.local("super"); l != nil {
		return l.value
	}
	return access.Super
}

// anonymousClass visits the members of a class without a name. Having no symbol, it leaves its base with its methods.
func (w *walker) anonymousClass(base path, body node) {
	defer w.closeScope(w.openScope())
	current, inLiteral := w.current, w.inLiteral
	w.current, w.inLiteral = nil, true
	w.bind("this", base)
	w.bind("super", base)
	for member := range body.Children() {
		for _, s := range w.defined[member] {
			if s.Kind.IsCallable() && !base.Vague() {
				s.Bases = []string{string(base)}
			}
			s.Unnamed = true
			w.bindMethod(s)
		}
	}
	w.children(body)
	w.current, w.inLiteral = current, inLiteral
}

// bindMethod puts a local function in scope, apart from the variables. Overloads cannot be told apart.
func (w *walker) bindMethod(s *symbol) {
	if key := s.Name + "()"; w.isInInnermostScope(key) {
		w.bind(key, unknown.Member(s.Name))
	} else {
		w.bind(key, s.exactly())
	}
}

// method notes a plain name that is about to be called, where no variable can hide it.
func (w *walker) method(name node) path {
	if l := w.local(name.Text() + "()"); l != nil {
		return w.refer(name, l.value)
	}
	return w.refer(name, access.Name(name.Text()))
}

// callable is like [walker.method], where variables can be called too.
func (w *walker) callable(name node) path {
	if w.local(name.Text()) != nil && w.local(name.Text()+"()") == nil {
		return w.name(name)
	}
	return w.method(name)
}

// invoke is like [walker.call], and keeps with the site what each argument is, for choosing an overload.
func (w *walker) invoke(at node, callee path, arguments []node, visit rule) path {
	site, before := w.justNoted(callee), len(w.sites)
	result := w.callWith(at, callee, len(arguments))
	if len(w.sites) > before {
		site = before
	}
	outer, given := w.passed, make([]path, len(arguments))
	for i, one := range arguments {
		w.passed = argument{one, callee, i}
		if given[i] = visit(w, one); given[i].Vague() || isHopeless(given[i]) {
			given[i] = unknown
		}
	}
	w.passed = outer
	if site >= 0 && !isHopeless(callee) && slices.ContainsFunc(given, func(p path) bool { return p != unknown }) {
		w.sites[site].Path = w.sites[site].Path.Of(given...)
	}
	return result
}

// construct visits a type after "new", calls it, and returns the instance.
func (w *walker) construct(written node, call func(class path)) path {
	first := len(w.sites)
	instance := w.typeOf(written)
	class := instance
	if before, step := instance.Split(); step.Arguments() != nil {
		class = before
	}
	// The call takes the place of the latest site, so the class must come after its type arguments.
	if i := slices.IndexFunc(w.sites[first:], func(s site) bool { return s.Path == class }); i >= 0 {
		last := len(w.sites) - 1
		w.sites[first+i], w.sites[last] = w.sites[last], w.sites[first+i]
	}
	call(class)
	return instance
}

// typeOrParameter is the name of a type, where a type parameter already stands for an instance.
func typeOrParameter(w *walker, n node) path {
	if l := w.local(n.Text()); l != nil && l.typeParameter {
		return l.value
	}
	return typeName(w, n)
}

// parts returns the named children that are not comments.
func parts(n node) []node { return slices.DeleteFunc(slices.Collect(n.Children()), isComment) }

// builtin is a type of the language's own, which keeps its name for choosing an overload.
func builtin(name string) path { return access.Name(name).Then(access.New) }

func builtinType(_ *walker, n node) path { return builtin(n.Text()) }

// number is a literal, whose type is in its suffix.
func number(plain string) rule {
	return func(_ *walker, n node) path {
		switch text := strings.ToLower(n.Text()); text[max(len(text)-1, 0):] {
		case "l":
			return builtin("long")
		case "f":
			return builtin("float")
		case "d":
			return builtin("double")
		case "m", "u":
			return outside
		}
		return builtin(plain)
	}
}

// operation has two operands. Adding anything to a text gives a text.
func operation(text path) rule {
	return func(w *walker, n node) path {
		left, right := w.value(n.Field("left")), w.value(n.Field("right"))
		switch operator := n.Field("operator"); {
		case operator.Is("??"):
			return access.OneOf(left, right)
		case operator.Is("+") && (left == text || right == text):
			return text
		}
		return unknown
	}
}

// bindAll hides the names of a pattern, whose types are not evident.
func (w *walker) bindAll(pattern node, kind string) {
	for n := range pattern.Walk() {
		if n.Is(kind) {
			w.bind(n.Text(), unknown)
		}
	}
}

// initializer visits the value of a variable, whose functions are not the variable's own.
func (w *walker) initializer(value node) path {
	current := w.current
	w.current = nil
	p := w.value(value)
	w.current = current
	return p
}

// after returns the named node that follows a keyword or an operator among the children.
func after(n node, token string) node {
	next := n.Child(token).Next()
	for next.Exists() && isComment(next) {
		next = next.Next()
	}
	return next
}
