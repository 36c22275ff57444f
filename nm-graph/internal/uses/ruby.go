package uses

import (
	"cmp"
	"slices"
	"strings"

	"neuralmind/nm-graph/internal/access"
)

var _ = register(rubyUses, "ruby")

func rubyUses() language {
	return language{
		values: rules{
			"identifier":              rubyIdentifier,
			"constant":                identifier,
			"scope_resolution":        rubyScope,
			"self":                    func(w *walker, _ node) path { return rubySelf(w) },
			"instance_variable":       func(w *walker, n node) path { return rubySelf(w).Member(rubyVariable(w, n)) },
			"super":                   func(w *walker, n node) path { return w.callWith(n, rubySuper(w, n), access.AnyCount) },
			"call":                    rubyCall,
			"class module":            scoped(rubyClass),
			"singleton_class":         scoped(rubySingletonClass),
			"method singleton_method": rubyMethod,
			"block do_block lambda":   scoped(rubyBlock),
			"conditional":             either("consequence", "alternative"),
			"return":                  func(w *walker, n node) path { return returned(w, n.FirstNamed()) },
			"binary":                  rubyBinary,
			"for":                     rubyFor,
			"in_clause":               rubyFor,
			"exception_variable":      func(w *walker, n node) path { return rubyBindAll(w, n) },
			"nil":                     is(nothing),
			"alias":                   rubyAlias,
			"undef":                   skip,

			"assignment operator_assignment":          rubyAssignment,
			"body_statement parenthesized_statements": inner,

			"string array hash regex integer float simple_symbol true false range string_array symbol_array heredoc_beginning": literal,
		},
		spreads:        []string{"splat_argument", "forward_argument"},
		functionScoped: true,
	}
}

// The walk keeps these among its locals, under names that no variable can have.
const (
	rubySelfLocal      = "self"
	rubySingletonLocal = "class <<"
)

// rubySelf is empty at the top of a file.
func rubySelf(w *walker) path {
	if l := w.local(rubySelfLocal); l != nil {
		return l.value
	}
	return ""
}

// rubyVariable names an instance variable. A class's own are apart from those of its instances.
func rubyVariable(w *walker, n node) string {
	if rubySelf(w) == access.Self {
		return "@" + n.Text()
	}
	return n.Text()
}

// rubyLocal leaves out the variables around a method, which it cannot see.
func rubyLocal(w *walker, name string) *local {
	if l := w.local(name); l != nil && (w.routine == nil || w.latest[name] > w.routine.mark) {
		return l
	}
	return nil
}

func rubyIdentifier(w *walker, n node) path {
	if rubyLocal(w, n.Text()) != nil {
		return w.name(n)
	}
	return rubySend(w, n, rubySelf(w), n, node{})
}

func rubyScope(w *walker, n node) path {
	if scope := n.Field("scope"); scope.Exists() {
		return w.member(w.value(scope), n.Field("name"))
	}
	return w.member(access.Global, n.Field("name"))
}

func rubySuper(w *walker, n node) path {
	if rubySelf(w) != access.This || !w.owner.Kind.IsCallable() {
		return unknown
	}
	return w.refer(n, access.Super.Member(w.owner.Name))
}

func rubyCall(w *walker, n node) (result path) {
	method, arguments, receiver := n.Field("method"), n.Field("arguments"), rubySelf(w)
	if written := n.Field("receiver"); written.Exists() {
		receiver = w.value(written)
	} else if receiver == access.Self && w.routine == nil && rubyDeclaration(w, n) {
		return unknown
	}
	if method.Is("super") {
		result = w.call(n, rubySuper(w, n), arguments)
	} else {
		result = rubySend(w, n, receiver, method, arguments)
	}
	if block := n.Field("block"); block.Exists() {
		defer w.closeScope(w.openScope())
		w.bind(rubySelfLocal, rubySelfInBlock(w, n))
		w.value(block)
	}
	return result
}

func rubySend(w *walker, n node, receiver path, method, arguments node) path {
	helper := w.local("def " + method.Text())
	switch name := method.Text(); {
	case name == "class" && receiver == access.This:
		return access.Self
	case name == "new" && (receiver == access.Self || w.justNoted(receiver) >= 0):
		return w.call(n, receiver, arguments)
	case name == "freeze" || name == "dup":
		return receiver
	case helper != nil && (receiver == "" || receiver == access.This):
		return w.call(n, w.refer(method, helper.value), arguments)
	case receiver == "":
		return w.call(n, w.refer(method, access.Name(name)), arguments)
	}
	return w.call(n, w.member(receiver, method), arguments)
}

// rubySelfInBlock knows where a block may be run by another receiver. Outside a method,
// one that is handed to a method of self mostly is, as a route or a test case is.
func rubySelfInBlock(w *walker, call node) path {
	self, receiver := rubySelf(w), call.Field("receiver").Text()
	switch name := call.Field("method").Text(); {
	case w.defined[call.Parent()] != nil && w.owner.Kind.IsType(): // Point = Struct.new do
		return access.Self
	case name == "define_method" && w.defined[call] != nil:
		return access.This
	case name == "new" && receiver != "Thread" && receiver != "Proc",
		strings.HasSuffix(name, "_eval"), strings.HasSuffix(name, "_exec"), strings.HasPrefix(name, "define_"):
		return unknown
	case receiver != "" || w.routine != nil || strings.HasPrefix(name, "assert"),
		slices.Contains([]string{"describe", "context", "expect", "loop", "lambda", "task", "namespace"}, name):
		return self
	case slices.Contains([]string{"it", "test", "specify", "should", "setup", "teardown", "before", "after", "let", "subject"}, name):
		if self == access.Self {
			return access.This
		}
		return self
	}
	return unknown
}

func rubyParameters(w *walker, list node) {
	for one := range list.Children() {
		if one.Is("destructured_parameter") {
			rubyBindAll(w, one)
		} else {
			w.value(one.Field("value"))
			w.bind(cmp.Or(one.Field("name"), one).Text(), unknown)
		}
	}
}

func rubyBlock(w *walker, n node) path {
	rubyParameters(w, n.Field("parameters"))
	w.childrenBut(n, "parameters")
	return outside
}

func rubyBindAll(w *walker, pattern node) path {
	for n := range pattern.Walk() {
		if n.Is("identifier") && n.Parent().Is("call") {
			continue
		} else if n.Is("identifier", "hash_key_symbol") {
			w.bind(n.Text(), unknown)
		}
	}
	return unknown
}

func rubyFor(w *walker, n node) path {
	rubyBindAll(w, n.Field("pattern"))
	return w.children(n)
}

func rubyBinary(w *walker, n node) path {
	if n.Field("operator").Is("||", "or") {
		return either("left", "right")(w, n)
	}
	return w.children(n)
}

func rubyAssignment(w *walker, n node) path {
	target := n.Field("left")
	if s := w.owner; w.defined[n] != nil && s.Kind.IsType() {
		s.Open = true
		if value := n.Field("right"); value.Field("receiver").Text() == "Class" {
			w.base(value.Field("arguments").FirstNamed())
		}
	}
	value := w.value(n.Field("right"))
	switch holder := w.enclosingType(); target.Kind() {
	case "identifier":
		if l := rubyLocal(w, target.Text()); l == nil {
			w.bind(target.Text(), value)
		} else {
			l.value = access.OneOf(l.value, value)
		}
	case "instance_variable":
		if self := rubySelf(w); holder != nil && (self == access.This || self == access.Self) {
			holder.addMember(rubyVariable(w, target), value)
		}
	case "constant", "scope_resolution":
		if w.defined[n] != nil && !w.owner.Kind.IsType() {
			w.owner.learn(value, false)
		}
	case "call":
		setter := w.value(target.Field("receiver")).Member(target.Field("method").Text() + "=")
		w.callWith(n, w.refer(target, setter), 1)
	case "left_assignment_list":
		rubyBindAll(w, target)
	default:
		w.value(target)
	}
	return value
}
