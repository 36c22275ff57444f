package resolve

import (
	"path"
	"slices"
	"strings"
	"unicode"

	"neuralmind/nm-graph/internal/access"
	"neuralmind/schema/record"
)

var _ = register(rubyFamily, "ruby")

func rubyFamily() *family {
	f := includeFamily("ruby")
	f.implicitThis, f.reopens, f.constructors = true, true, []string{"initialize"}
	f.lookup, f.member = rubyLookup, rubyMember
	f.builtins = wordsOf(`puts print p raise fail require require_relative load autoload lambda proc loop catch throw warn
		private protected public attr_reader attr_writer attr_accessor include extend block_given? respond_to? is_a? nil?
		kind_of? send public_send instance_variable_get instance_variable_set define_method class Array Integer String`)
	return f
}

// rubyLookup finds a constant in the other parts of a module, or a name at the top of another file.
func rubyLookup(r *Resolver, module *symbol, name string) value {
	from := module.file
	if !module.isFile() {
		return found(byPackage, rubyReachable(from, r.membersOf(r.whole(module), name))...)
	}
	if v := lookupIncluded(r, module, name); v.exists() {
		return v
	}
	// An autoloader needs no "require" for the constant that a file is named after.
	loaded := r.search(globalsKey(from).With(name), name, func(s *symbol) bool {
		stem := strings.ReplaceAll(strings.TrimSuffix(path.Base(s.file.Path), ".rb"), "_", "")
		isNamespace := s.Kind == record.KindModule && strings.Contains(strings.ReplaceAll("/"+s.file.Path, "_", ""), "/"+strings.ToLower(name)+"/")
		return isTopLevel(s) && isType(s) && (strings.EqualFold(stem, name) || isNamespace)
	})
	return found(byPackage, rubyReachable(from, loaded)...).or(r.unlessDefined(from, name))
}

// rubyReachable hides what tests define from other code, and prefers a file's own definitions.
func rubyReachable(from *file, symbols []*symbol) []*symbol {
	symbols = without(symbols, func(s *symbol) bool { return s.file.Test && !from.Test })
	return preferring(symbols, func(s *symbol) bool { return s.file == from })
}

func rubyMember(r *Resolver, at *symbol, receiver value, name string, want want) value {
	if receiver.sort == namespace {
		return found(byScope, r.child(at.file.root(), name)...).or(r.outsideModule(at.file.root(), name))
	}
	isImplicit := receiver.self && receiver.evidence == byReceiver
	v, onClass := r.settle(receiver), false
	if v.sort == named && slices.ContainsFunc(v.candidates, isType) {
		v, onClass = r.instanceOf(v).because(v.evidence), true
	}
	switch {
	case v.is(access.Either):
		return unknownValue
	case v.sort != instance:
		return r.member(at, v, name)
	case strings.IndexFunc(name, unicode.IsUpper) == 0:
		return found(v.evidence, rubyReachable(at.file, r.membersOf(v.symbol, name))...).or(outsideValue)
	}
	member := found(v.evidence, r.rubyMethod(at.file, v, name, onClass)...)
	if attribute, isSetter := strings.CutSuffix(name, "="); isSetter && !member.exists() {
		member = found(v.evidence, without(r.rubyMethod(at.file, v, attribute, onClass), isCallable)...)
	}
	switch {
	case member.exists():
		v.super, member.receiver = false, &v
		return member
	case at.file.family.builtins[name] || v.super && r.lineageOf(v.symbol).foreign:
		return outsideValue
	case isImplicit && want == wantCallee && !v.super:
		if top := found(byScope, r.child(at.file.root(), name)...).or(lookupIncluded(r, at.file.root(), name)); top.exists() && !r.lineageOf(v.symbol).foreign {
			return top
		}
	}
	return unknownValue
}

// rubyMethod searches a type and its ancestors. A class's own methods are those
// marked static, and then those of the modules that it extends.
func (r *Resolver) rubyMethod(from *file, v value, name string, onClass bool) []*symbol {
	for i, ancestor := range append([]value{v}, r.lineageOf(v.symbol).ancestors...) {
		t := ancestor.symbol
		if i == 0 && v.super || i > 0 && onClass && t.Kind == record.KindModule {
			continue
		}
		methods := without(r.declaredBy(t, name), func(s *symbol) bool { return s.Static != onClass && !s.isAlias() })
		if methods = rubyReachable(from, methods); len(methods) > 0 {
			return methods
		}
		for _, module := range r.rubyExtended(t, onClass) {
			if methods := r.rubyMethod(from, module, name, false); len(methods) > 0 {
				return methods
			}
		}
	}
	return nil
}

func (r *Resolver) rubyExtended(t *symbol, onClass bool) (modules []value) {
	if !onClass {
		return nil
	}
	for _, part := range r.partsOf(t) {
		for _, base := range part.Bases {
			if root, step := base.Split(); root == access.Type {
				if module := r.evaluate(place{part, true}, append(step.Arguments(), access.Unknown)[0], wantType); module.sort == instance {
					modules = append(modules, module)
				}
			}
		}
	}
	return modules
}
