package resolve

import (
	"slices"

	"neuralmind/nm-graph/internal/access"
	"neuralmind/nm-graph/internal/facts"
	"neuralmind/schema/record"
)

func isInterface(s *symbol) bool { return s.Kind == record.KindInterface }

// requiredKey finds the files with an interface that is filed under a method.
func requiredKey(method *symbol) facts.Key {
	return facts.KeyOf("required", method.file.family.realm, method.Name)
}

// requiredKeys files each interface under its longest method name, which few types have by chance.
func requiredKeys(f *file) (keys []facts.Key) {
	for i := range f.symbols {
		if methods := without(f.symbols[i].children, isNotCallable); isInterface(&f.symbols[i]) && len(methods) > 0 {
			keys = append(keys, requiredKey(slices.MaxFunc(methods, func(a, b *symbol) int { return len(a.Name) - len(b.Name) })))
		}
	}
	return keys
}

func isNotCallable(s *symbol) bool { return !isCallable(s) }

// methodsOf returns the methods of a type and of its ancestors.
func (r *Resolver) methodsOf(t *symbol) (methods []*symbol) {
	for _, holder := range append([]value{{symbol: t}}, r.lineageOf(t).ancestors...) {
		for _, part := range r.partsOf(holder.symbol) {
			methods = append(methods, without(r.children(part), isNotCallable)...)
		}
	}
	return methods
}

// satisfied returns the interfaces whose methods a type has, without saying so.
// Only those that declare a method themselves are found.
func (r *Resolver) satisfied(t *symbol) []*symbol {
	return r.contracts.get(r, t, func() (interfaces []*symbol) {
		tried := map[*symbol]bool{}
		for _, method := range r.methodsOf(t) {
			for _, required := range r.search(requiredKey(method), method.Name, func(s *symbol) bool { return isInterface(r.parent(s)) }) {
				contract := required.parent
				if !tried[contract] && (!contract.file.Test || t.file.dir == contract.file.dir) && r.satisfies(t, contract) {
					interfaces = append(interfaces, contract)
				}
				tried[contract] = true
			}
		}
		return interfaces
	})
}

func (r *Resolver) satisfies(t, contract *symbol) bool {
	return !slices.ContainsFunc(r.methodsOf(contract), func(required *symbol) bool {
		method := choose(r.membersOf(t, required.Name))
		return method == nil || !isCallable(method) || !r.sameSignature(method, required)
	})
}

func (r *Resolver) sameSignature(a, b *symbol) bool {
	same := func(p, q access.Path) bool { return r.sameType(a, p, b, q) }
	return a.Variadic == b.Variadic && slices.EqualFunc(a.Parameters, b.Parameters, same) && same(a.Type, b.Type)
}

// sameType compares two written types. Those of libraries go by their last names.
func (r *Resolver) sameType(a *symbol, p access.Path, b *symbol, q access.Path) bool {
	pBefore, pStep := p.Split()
	qBefore, qStep := q.Split()
	switch {
	case isTypeParameter(pBefore) || isTypeParameter(qBefore):
		return true
	case pStep.Arguments() != nil:
		same := func(p, q access.Path) bool { return r.sameType(a, p, b, q) }
		return same(pBefore, qBefore) && slices.EqualFunc(pStep.Arguments(), qStep.Arguments(), same)
	case pStep != access.New && qStep != access.New:
		return p == q
	}
	v, w := r.evaluate(place{symbol: a}, p, wantType), r.evaluate(place{symbol: b}, q, wantType)
	if v.sort == instance || w.sort == instance {
		return v.symbol == w.symbol
	}
	return lastName(pBefore) == lastName(qBefore) || v.sort != outside || w.sort != outside
}

func isTypeParameter(p access.Path) bool {
	_, is := access.Step(p).Number(access.Argument)
	return is
}

func lastName(p access.Path) string {
	_, step := p.Split()
	name, _ := step.Name()
	return name
}
