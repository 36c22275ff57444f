package uses

import (
	"cmp"
	"strings"

	"neuralmind/nm-graph/internal/access"
	"neuralmind/schema/record"
)

// declarator is what a declarator declares. Pointers and references are seen through.
type declarator struct {
	name node
	// function is the innermost part with parameters, and isPointer is set if a variable points to that.
	function  node
	isPointer bool
	// dimensions counts the brackets of an array.
	dimensions int
}

// holding returns the type of the variable. Only C++ needs to tell an array from its element, which may have a subscript of its own.
func (d declarator) holding(w *walker, element path) path {
	for i := 0; i < d.dimensions && isCpp(w); i++ {
		element = access.List.Of(element)
	}
	return element
}

func cDeclared(n node) (d declarator) {
	for strings.HasSuffix(n.Kind(), "declarator") && !n.Is("structured_binding_declarator") {
		if n.Is("function_declarator", "abstract_function_declarator") {
			d.function, d.isPointer = n, false
		} else if n.Is("pointer_declarator") {
			d.isPointer = d.function.Exists()
		} else if n.Is("array_declarator") {
			d.dimensions++
		}
		n = cmp.Or(n.Field("declarator"), n.LastNamed())
	}
	d.name = n
	return d
}

func cDeclaration(w *walker, n node) path {
	symbols, holder, shape := w.defined[n], w.owner, n.Field("type")
	if symbols != nil {
		holder = symbols[0].parent
	}
	if isTag := shape.Is("struct_specifier", "class_specifier", "union_specifier"); isTag && w.routine == nil {
		cForward(w, shape)
	}
	written := cDeclaredType(w, shape, holder)
	for one := range n.Fields("declarator") {
		d := cDeclared(one)
		isFunction := d.function.Exists() && !d.isPointer
		if len(symbols) == 0 || !strings.Contains(d.name.Text(), symbols[0].Name) && !isFunction {
			cLocal(w, n, one, written)
			continue
		}
		s := symbols[0]
		symbols, w.owner, w.current = symbols[1:], s, []*symbol{s}
		s.Local = s.Local || cIsStatic(n, s)
		switch {
		case s.Kind.IsCallable():
			w.function(n, node{}, func() { cSignature(w, d.function, written) })
		case d.function.Exists():
			cParameterTypes(w, d.function)
			s.learn(access.Func.Of(written), true)
		default:
			value := cValue(w, one, written)
			w.value(n.Field("default_value"))
			s.learn(d.holding(w, value), true)
		}
	}
	return unknown
}

// cDeclaredType visits the type of a declaration. The outline gives the fields of
// a struct without a name to the type around it.
func cDeclaredType(w *walker, shape node, holder *symbol) path {
	if !shape.Field("body").Exists() {
		return w.typeOf(shape)
	}
	outer := w.place
	w.owner, w.current = holder, nil
	written := w.typeOf(shape)
	if w.place = outer; w.defined[shape] == nil && holder.Kind.IsType() {
		return access.This
	}
	return written
}

func cIsStatic(n node, s *symbol) bool {
	return s.parent.Symbol.Name == "" && n.Child("storage_class_specifier").Text() == "static"
}

// cLocal declares what is no symbol. In a function, "Lock lock(mutex);" parses as a prototype.
func cLocal(w *walker, declaration, one node, written path) {
	switch d := cDeclared(one); {
	case w.routine == nil:
		cParameterTypes(w, d.function)
	case d.isPointer:
		cParameterTypes(w, d.function)
		w.value(one.Field("value"))
		w.bind(d.name.Text(), access.Func.Of(written))
	case !d.function.Exists():
		value := cValue(w, one, written)
		if assigned := w.value(declaration.Field("value")); value == unknown {
			value = assigned
		}
		cBind(w, d.name, unknown, d.holding(w, value))
	case isCpp(w) && written != outside:
		cppConstructed(w, written, d.function.Field("parameters").First())
		w.bind(d.name.Text(), written)
	}
}

// cValue visits what a declarator starts with, and returns the variable's type.
func cValue(w *walker, one node, written path) path {
	value := one.Field("value")
	w.value(cmp.Or(one.Field("size"), one.Field("declarator").Field("size")))
	switch isPlain := one.Field("declarator").Leaf(); {
	case value.Is("argument_list", "initializer_list") && isPlain && isCpp(w):
		return cppConstructed(w, written, value)
	case value.Is("initializer_list"):
		return cInitialize(w, value, written)
	}
	if inferred := w.value(value); one.Parent().Field("type").Is("placeholder_type_specifier") {
		return inferred
	}
	return written
}

func cBind(w *walker, name node, written, value path) {
	if written != unknown {
		value = written
	}
	if !name.Is("structured_binding_declarator") {
		w.bind(name.Text(), value)
		return
	}
	position := 0
	for part := range name.Children() {
		w.bind(part.Text(), value.Part(position))
		position++
	}
}

func cParameterTypes(w *walker, function node) {
	for parameter := range function.Field("parameters").Children() {
		w.typeOf(parameter.Field("type"))
	}
}

// cFile lets a function take any arguments until its parameters are read, which a syntax error may prevent.
func cFile(w *walker, n node) path {
	for i := 1; i < len(w.symbols) && !n.Parent().Exists(); i++ {
		w.symbols[i].Variadic = w.symbols[i].Kind.IsCallable()
	}
	return w.children(n)
}

func cFunction(w *walker, n node) path {
	d, s := cDeclared(n.Field("declarator")), w.owner
	if w.defined[n] == nil && w.routine != nil { // a macro that takes a block
		return w.value(n.Field("body"))
	}
	if w.defined[n] == nil && n.Field("type").Field("body").Exists() { // a damaged class
		return w.value(n.Field("type"))
	}
	if w.defined[n] != nil {
		s.Local = s.Local || cIsStatic(n, s)
		s.Unnamed = !n.Field("type").Exists() && d.name.Is("identifier") && d.name.Text() != s.Name // TEST(Suite, Case)
	}
	return w.function(n, n.Field("body"), func() {
		if s.Unnamed {
			w.result(outside)
		} else {
			cSignature(w, d.function, w.typeOf(n.Field("type")))
		}
		w.childrenBut(n, "type", "declarator")
	})
}

func cppLambda(w *walker, n node) path {
	return w.function(n, n.Field("body"), func() {
		cSignature(w, n.Field("declarator"), unknown)
		for capture := range n.Field("captures").Children() {
			if name := capture.Field("left"); name.Exists() {
				w.bind(name.Text(), w.value(capture.Field("right")))
			}
		}
		w.value(n.Field("body"))
	})
}

func cSignature(w *walker, function node, result path) {
	w.routine.Variadic = false
	for one := function.Field("parameters").First(); one.Exists(); one = one.Next() {
		need := required
		switch {
		case one.Is("...", "variadic_parameter", "variadic_parameter_declaration"):
			need = variadic
		case one.Is("optional_parameter_declaration"):
			need = optional
		case !one.Is("parameter_declaration", "identifier") || one.Text() == "void":
			continue
		}
		w.value(one.Field("default_value"))
		d, written := cDeclared(one.Field("declarator")), w.typeOf(one.Field("type"))
		if d.function.Exists() {
			written = access.Func.Of(written)
		}
		w.parameter(cmp.Or(d.name, one.Find("identifier")).Text(), d.holding(w, written), need)
	}
	if trailing := function.Child("trailing_return_type"); trailing.Exists() {
		result = innerType(w, trailing)
	}
	if result != unknown {
		w.result(result)
	}
}

// cComposite is a struct, class, union or enum: its definition, or only its name.
func cComposite(w *walker, n node) path {
	name, body := n.Field("name"), n.Field("body")
	if !body.Exists() {
		if n.Next().Is(";") && w.routine == nil {
			cForward(w, n)
			return unknown
		}
		if !name.Leaf() {
			return w.typeOf(name)
		}
		return w.instance(w.refer(name, access.Name(name.Text()))) // a variable does not hide a tag
	}
	defer w.closeScope(w.openScope())
	if w.defined[n] == nil {
		w.children(body)
		return unknown
	}
	s := w.owner
	for name := range cppTemplateNames(n.Parent()) {
		w.typeParameter(name, unknown)
	}
	for base := range n.Child("base_class_clause").Children() {
		if !base.Is("access_specifier", "virtual") {
			w.base(base)
		}
	}
	w.current = nil
	w.children(body)
	cEnumerators(w, n, s)
	return s.exactly().Then(access.New)
}

// cEnumerators offers those of a plain enum to the scope around it.
func cEnumerators(w *walker, n node, enum *symbol) {
	for one := range n.Field("body").Children() {
		for _, s := range w.defined[one] {
			if enum.Kind != record.KindEnum || n.Child("class", "struct").Exists() {
				return
			} else if enum.parent.Kind.IsType() {
				enum.parent.addMember(s.Name, s.exactly())
			} else if enum.parent == &w.symbols[0] {
				cppOffer(w, s.Name, s.exactly())
			}
		}
	}
}
