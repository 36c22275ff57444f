package uses

import (
	"cmp"
	"iter"
	"sort"
	"strings"

	"neuralmind/nm-graph/internal/access"
)

// A namespace is no symbol. Each top-level symbol says which it is in, and a name
// that is no symbol either becomes a member of the file, as "outer::inner::name".

// namespaceLocal holds the current namespace, under a name that no variable can have.
const namespaceLocal = "namespace"

func cppWithin(w *walker, name string) string {
	if outer := w.local(namespaceLocal); outer != nil && outer.value != "" {
		return strings.TrimSuffix(string(outer.value)+"::"+name, "::")
	}
	return name
}

func cppOffer(w *walker, name string, value path) { w.symbols[0].addMember(cppWithin(w, name), value) }

// cForward notes that a type of this name is defined somewhere.
func cForward(w *walker, n node) {
	if name := n.Field("name"); name.Is("type_identifier") && !n.Field("body").Exists() && (n.Next().Is(";") || n.Parent().Is("type_definition")) && !w.owner.parent.isType() {
		cppOffer(w, name.Text(), access.Type)
	}
}

func (s *symbol) isType() bool { return s != nil && s.Kind.IsType() }

// cppNamespace treats an inline or unnamed namespace as part of the one around it.
func cppNamespace(w *walker, n node) path {
	name := strings.Join(strings.Fields(n.Field("name").Text()), "")
	if n.First().Is("inline") {
		cppOffer(w, name, access.Dotted("::"+cppWithin(w, ""), "::"))
		name = ""
	}
	namespace := cppWithin(w, name)
	w.bind(namespaceLocal, path(namespace))
	first, last := w.text.LineAt(n.Start()), w.text.LineAt(n.End()-1)
	for i := w.firstSymbolFrom(first); i < len(w.symbols) && w.symbols[i].Lines.First() <= last; i++ {
		s := &w.symbols[i]
		if s.parent == &w.symbols[0] && (first < s.Lines.First() && s.Lines.First() < last || n.Start() <= s.Node.Start() && s.Node.End() <= n.End()) {
			s.Namespace, s.Local = namespace, s.Local || !n.Field("name").Exists()
		}
	}
	return w.children(n.Field("body"))
}

func (w *walker) firstSymbolFrom(line int) int {
	return 1 + sort.Search(len(w.symbols)-1, func(i int) bool { return w.symbols[i+1].Lines.First() >= line })
}

// cppOpenedByMacro reads "#define BEGIN namespace shop {". The uses of such a macro
// are blanked, so what they enclose is in the outermost namespace, under this name too.
func cppOpenedByMacro(w *walker, text string) {
	words := strings.Fields(strings.NewReplacer(`\`, " ", "{", " { ").Replace(text[:min(len(text), 100)]))
	if len(words) > 2 && words[0] == "namespace" && words[2] == "{" && strings.Count(text, "{") > strings.Count(text, "}") {
		w.symbols[0].addMember(words[1], access.Global)
	}
}

func cppUsing(w *walker, n node) path {
	if target := n.LastNamed(); target.Is("qualified_identifier") && !n.Child("namespace", "enum").Exists() && (w.routine != nil || !w.owner.isType()) {
		text := target.Text()
		cppRename(w, text[strings.LastIndex(text, ":")+1:], text)
	}
	return unknown
}

func cppNamespaceAlias(w *walker, n node) path {
	cppRename(w, n.Field("name").Text(), n.LastNamed().Text())
	return unknown
}

func cppRename(w *walker, name, target string) {
	if w.routine != nil {
		w.bind("using "+name, access.Dotted(target, "::"))
	} else {
		cppOffer(w, name, access.Dotted(target, "::"))
	}
}

func cppAlias(w *walker, n node) path {
	w.declare(n.Field("name").Text(), w.typeOf(n.Field("type")), unknown)
	return unknown
}

func cppTemplate(w *walker, n node) path {
	for name := range cppTemplateNames(n) {
		w.bind(name, unknown)
	}
	w.childrenBut(n, "parameters")
	return unknown
}

func cppTemplateNames(template node) iter.Seq[string] {
	return func(yield func(string) bool) {
		for one := range template.Field("parameters").Children() {
			if one.Is("template_template_parameter_declaration") {
				one = one.LastNamed()
			}
			name := cmp.Or(cDeclared(one.Field("declarator")).name, one.Field("name"), one.Child("type_identifier"))
			if name.FieldName() == "type" {
				name = node{}
			}
			if template.Is("template_declaration") && !isComment(one) && !yield(name.Text()) {
				return
			}
		}
	}
}
