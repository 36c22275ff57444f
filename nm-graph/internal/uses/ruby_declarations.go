package uses

import (
	"slices"
	"strings"

	"neuralmind/nm-graph/internal/access"
	"neuralmind/schema/record"
)

// rubyDeclaration reads the calls that shape a class. A module that it extends is a base of the class itself.
func rubyDeclaration(w *walker, call node) bool {
	verb, arguments := call.Field("method").Text(), call.Field("arguments")
	s, inSingleton := w.owner, w.local(rubySingletonLocal) != nil
	switch {
	case w.defined[call] == nil && rubyIsInGroup(call, s):
		return false
	case verb == "extend" || verb == "include" || verb == "prepend":
		for module := range arguments.Children() {
			count := len(s.Bases)
			if w.base(module); len(s.Bases) > count {
				base := path(s.Bases[count])
				if verb == "extend" || inSingleton {
					base = access.Type.Of(base)
				}
				s.Bases = slices.Insert(s.Bases[:count], 0, string(base)) // the latest is searched first
			}
		}
	case verb == "module_function":
		s.Bases = append(s.Bases, string(access.Type.Of(access.This)))
	case strings.HasPrefix(verb, "attr_"):
		for _, s := range w.current {
			if s.Static = inSingleton; s.Kind == record.KindField && !inSingleton {
				s.learn(access.Func.Of(access.This.Member("@"+s.Name)), true)
			}
		}
	case verb == "alias_method" && s.Kind.IsCallable():
		s.Static = inSingleton
	default:
		return false
	}
	return true
}

// rubyIsInGroup reports whether a statement is in a block, such as a group of tests, that is not its class's body.
func rubyIsInGroup(statement node, around *symbol) bool {
	return statement.Parent().Parent().Is("do_block", "block") && !around.Node.Is("assignment")
}

func rubyAlias(w *walker, n node) path {
	if w.defined[n] != nil {
		receiver := access.This
		if w.owner.Static = w.local(rubySingletonLocal) != nil; w.owner.Static {
			receiver = access.Self
		}
		original := strings.TrimPrefix(n.Field("alias").Text(), ":")
		w.owner.learn(w.callWith(n, w.refer(n, receiver.Member(original)), access.AnyCount), false)
	}
	return unknown
}

func rubyClass(w *walker, n node) path {
	if w.defined[n] != nil {
		w.owner.Open = true
		w.base(n.Field("superclass").FirstNamed())
	}
	w.bind(rubySelfLocal, access.Self)
	w.value(n.Field("body"))
	return unknown
}

func rubySingletonClass(w *walker, n node) path {
	if !n.Field("value").Is("self") {
		w.bind(rubySelfLocal, unknown)
	}
	w.bind(rubySingletonLocal, unknown)
	w.value(n.Field("body"))
	return unknown
}

func rubyMethod(w *walker, n node) path {
	self := access.This
	isStatic := n.Is("singleton_method") || w.local(rubySingletonLocal) != nil
	switch outer := rubySelf(w); {
	case outer == "" && !isStatic:
		self = ""
	case outer == unknown || w.routine != nil:
		self = unknown
	case isStatic:
		self = access.Self
	}
	if w.defined[n] != nil {
		w.owner.Static, w.owner.Unnamed = isStatic, self == unknown
		if !isStatic && rubyIsInGroup(n, w.owner.parent) {
			w.owner.Unnamed = true
			w.bind("def "+w.owner.Name, w.owner.exactly())
		}
	}
	w.function(n, n.Field("body"), func() {
		w.bind(rubySelfLocal, self)
		rubyParameters(w, n.Field("parameters"))
		w.returns(w.value(n.Field("body")))
	})
	return outside
}
