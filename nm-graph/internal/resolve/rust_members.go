package resolve

import (
	"slices"
	"strings"

	"neuralmind/nm-graph/internal/access"
	"neuralmind/nm-graph/internal/facts"
	"neuralmind/schema/record"
)

func rustMacroKey(name string) facts.Key { return facts.KeyOf("rust macro", name) }

// rustMethodKey finds the files with a trait that has the method.
func rustMethodKey(name string) facts.Key { return facts.KeyOf("rust method", name) }

func rustKeys(f *file) (keys []facts.Key) {
	for i := 1; i < len(f.symbols); i++ {
		if s := &f.symbols[i]; s.Kind == record.KindMacro {
			keys = append(keys, rustMacroKey(s.Name))
		} else if isCallable(s) && isInterface(s.parent) {
			keys = append(keys, rustMethodKey(s.Name))
		}
	}
	return keys
}

// rustLookup finds what a module imports, and else the start of a path.
func rustLookup(r *Resolver, module *symbol, name string) value {
	if macro, isMacro := strings.CutSuffix(name, "!"); isMacro {
		return r.rustMacro(module, macro)
	}
	if name == "crate" || name == "super" || name == "self" {
		return found(byImport, findRust(r, module, name)).or(unknownValue)
	}
	if v := rustModules().brought(r, module, name, true); v.exists() {
		return v
	}
	return found(byImport, r.rustCrate(module.file, name).root())
}

// rustMacro looks in the file, in the imports, and then in the rest of the crate.
func (r *Resolver) rustMacro(module *symbol, name string) value {
	isNotMacro := func(s *symbol) bool { return s.Kind != record.KindMacro }
	if own := without(r.named(module.file, name), isNotMacro); len(own) > 1 {
		return unknownValue
	} else if len(own) == 1 {
		return found(byScope, own...)
	}
	imported := rustModules().brought(r, module, name, true)
	if macros := without(imported.candidates, isNotMacro); len(macros) > 0 || imported.sort == outside {
		return found(byImport, macros...).or(outsideValue)
	}
	return found(byPackage, r.search(rustMacroKey(name), name, func(s *symbol) bool {
		root := r.rustRoot(s.file)
		return !isNotMacro(s) && !s.Local && root != nil && root == r.rustRoot(module.file)
	})...).or(outsideValue)
}

func rustMember(r *Resolver, at *symbol, receiver value, name string, want want) value {
	held := r.settle(receiver)
	if held.sort == named && held.candidates[0].isModule() {
		if name == "super" {
			return found(byImport, r.rustParent(held.candidates[0])).or(unknownValue)
		}
		return r.member(at, receiver, name)
	}
	if isContainer(held) {
		if result := rustContainerMethod(held, name); result.exists() {
			return shape(access.Func, result)
		}
	}
	member := rustNarrow(r.member(at, receiver, name), want)
	if member.sort == named {
		return member
	}
	switch {
	case want == wantCallee && held.sort == instance && (name == "clone" || name == "to_owned"):
		return shape(access.Func, held)
	case want == wantCallee && held.sort == named && name == "default":
		return shape(access.Func, r.instanceOf(held))
	case held.sort == instance && r.membersOf(held.symbol, "deref") != nil:
		if inner := rustNarrow(r.member(at, r.special(at, held, "deref"), name), want); inner.sort == named {
			return inner.because(byType)
		}
	}
	if want == wantCallee && len(r.group(rustMethodKey(name))) > 0 && !member.is(access.Func) {
		return unknownValue // a trait of the project may be implemented for any type
	}
	return member
}

// rustNarrow keeps fields apart from methods, and an inherent method ahead of a
// trait's. Several traits' members of one name are told apart only by the compiler.
func rustNarrow(member value, want want) value {
	if member.sort != named {
		return member
	}
	candidates := preferring(member.candidates, isObject)
	if want == wantCallee {
		candidates = without(member.candidates, func(s *symbol) bool { return s.Kind == record.KindField && s.parent.Kind != record.KindEnum })
	}
	candidates = preferring(candidates, func(s *symbol) bool { return s.isFile() || s.parent.Bases == nil })
	if len(candidates) == 0 || slices.ContainsFunc(candidates, func(s *symbol) bool { return s.parent != candidates[0].parent }) {
		return unknownValue
	}
	member.candidates = candidates
	return member
}

// rustContainerMethod returns the result of a method where Rust differs from [containerMember].
func rustContainerMethod(v value, name string) value {
	element := v.argument(len(v.arguments) - 1)
	switch name {
	case "get", "get_mut", "first", "first_mut", "last", "last_mut", "pop", "pop_front", "pop_back", "front", "back",
		"next", "nth", "peek", "find", "lock", "read", "write", "upgrade":
		return shape(access.Box, element)
	case "remove":
		if v.is(access.Map) {
			return shape(access.Box, element)
		}
	case "borrow", "borrow_mut", "unwrap_or_else", "unwrap_or_default", "get_or_init", "get_or_insert_with":
		return element
	case "ok", "ok_or", "ok_or_else", "map_err", "or_else", "context", "with_context", "cloned", "copied", "as_deref",
		"as_deref_mut", "as_slice", "to_vec", "skip", "peekable", "chain":
		return v
	case "enumerate":
		return shape(access.List, shape(access.Tuple, outsideValue, element))
	case "iter", "iter_mut", "into_iter", "drain":
		if v.is(access.Map) {
			element = shape(access.Tuple, v.arguments...)
		}
		return shape(access.List, element)
	}
	return value{}
}
