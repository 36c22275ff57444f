package uses

import "neuralmind/nm-graph/internal/access"

// The rules here fit most grammars. Strings are the names of fields.

// identifier is a variable, or a name to look up.
func identifier(w *walker, n node) path { return w.name(n) }

// typeName is the name of a type.
func typeName(w *walker, n node) path { return w.instance(w.name(n)) }

// is gives a fixed path, without looking inside the node.
func is(p path) rule { return func(*walker, node) path { return p } }

// skip is for nodes that use nothing, such as imports and labels.
func skip(*walker, node) path { return unknown }

// literal is a value of a built-in type, which may hold expressions.
func literal(w *walker, n node) path {
	w.children(n)
	return outside
}

// this is the receiver, unless a hook has bound "this" to something else.
func this(w *walker, _ node) path {
	if l := w.local("this"); l != nil {
		return l.value
	}
	return access.This
}

// inner has the value of its last child, as parentheses do.
func inner(w *walker, n node) path { return last(w.valuesIn(n)) }

// innerType has the type of its last child, as a pointer or an annotation does.
func innerType(w *walker, n node) path { return last(w.typesIn(n)) }

func last(paths []path) path {
	if len(paths) == 0 {
		return unknown
	}
	return paths[len(paths)-1]
}

// only visits one field, and has its value.
func only(field string) rule {
	return func(w *walker, n node) path { return w.value(n.Field(field)) }
}

// except visits all but the given fields, which hold names that are not uses.
func except(fields ...string) rule {
	return func(w *walker, n node) path {
		w.childrenBut(n, fields...)
		return unknown
	}
}

// scoped gives the variables that a rule declares a scope of their own.
func scoped(visit rule) rule {
	return func(w *walker, n node) path {
		defer w.closeScope(w.openScope())
		return visit(w, n)
	}
}

// block is a scope.
func block(w *walker, n node) path {
	defer w.closeScope(w.openScope())
	return w.children(n)
}

// then adds a step, such as [access.Await], to the value of a rule.
func then(visit rule, step string) rule {
	return func(w *walker, n node) path { return visit(w, n).Then(step) }
}

// member is "object.name".
func member(object, name string) rule {
	return func(w *walker, n node) path { return w.member(w.value(n.Field(object)), n.Field(name)) }
}

// index is "object[...]".
func index(object string) rule {
	return func(w *walker, n node) path {
		element := w.value(n.Field(object)).Then(access.Index)
		w.childrenBut(n, object)
		return element
	}
}

// cast has the type in a field.
func cast(written string) rule {
	return func(w *walker, n node) path {
		w.childrenBut(n, written)
		return w.typeOf(n.Field(written))
	}
}

// either has the value of any of the fields, as a conditional does.
func either(first, second string) rule {
	return func(w *walker, n node) path {
		w.childrenBut(n, first, second)
		return access.OneOf(w.value(n.Field(first)), w.value(n.Field(second)))
	}
}

// list is a literal whose children are its elements.
func list(w *walker, n node) path { return access.List.Of(access.OneOf(w.valuesIn(n)...)) }

// tuple is a literal whose children are its parts.
func tuple(w *walker, n node) path { return access.Tuple.Of(w.valuesIn(n)...) }

// shaped is a type such as a list or a map, whose children are its arguments.
func shaped(shape path) rule {
	return func(w *walker, n node) path { return shape.Of(w.typesIn(n)...) }
}

// union is a type that is any, or all, of its children.
func union(w *walker, n node) path { return access.OneOf(w.typesIn(n)...) }

// generic is a type whose first child is a name, and whose last is a list of arguments.
func generic(w *walker, n node) path {
	return w.generic(w.typeOf(n.FirstNamed()), w.typesIn(n.LastNamed()))
}

// bases is a list of the types that the enclosing type extends or implements.
func bases(w *walker, n node) path {
	for child := range n.Children() {
		w.base(child)
	}
	return unknown
}

// returned is a return statement.
func returned(w *walker, n node) path {
	if n.FirstNamed().Exists() {
		w.returns(inner(w, n))
	}
	return unknown
}

// variable declares a variable or a field, whose type and value may each be absent.
func variable(name, written, value string) rule {
	return func(w *walker, n node) path {
		w.declare(n.Field(name).Text(), w.typeOf(n.Field(written)), w.value(n.Field(value)))
		return unknown
	}
}
