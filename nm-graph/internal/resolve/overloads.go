package resolve

import (
	"slices"
	"strings"

	"neuralmind/nm-graph/internal/access"
)

// fit says how well an argument suits a parameter.
type fit int

const (
	misfit fit = iota
	mayFit
	fitsAsSubtype
	// The values between are for the widenings of a built-in type.
	fitsExactly = fitsAsSubtype + 20
)

// byArgumentTypes keeps the overloads that take the arguments, and of those the best at each position.
func byArgumentTypes(r *Resolver, at place, candidates []*symbol, count int, given []access.Path) []*symbol {
	candidates = without(candidates, func(s *symbol) bool { return isCallable(s) && !s.accepts(count) })
	if len(candidates) < 2 {
		return candidates
	}
	fits := make(map[*symbol][]fit, len(candidates))
	for position, p := range given {
		argument := r.typeNamed(at, p)
		for _, s := range candidates {
			f := mayFit
			if position < s.Takes && position < len(s.Parameters) {
				f = r.fit(argument, r.typeNamed(place{symbol: s}, s.Parameters[position]))
			}
			fits[s] = append(fits[s], f)
		}
	}
	candidates = preferring(candidates, func(s *symbol) bool { return !slices.Contains(fits[s], misfit) })
	for position := range given {
		best := misfit
		for _, s := range candidates {
			best = max(best, fits[s][position])
		}
		candidates = preferring(candidates, func(s *symbol) bool { return fits[s][position] == best })
	}
	return candidates
}

// typeNamed evaluates a path without its type arguments, so that a library's type keeps its name.
func (r *Resolver) typeNamed(at place, p access.Path) value {
	if before, step := p.Split(); step.Arguments() != nil && strings.HasSuffix(string(before), access.New) {
		p = before
	}
	return r.settle(r.evaluate(at, p, wantValue))
}

// widenings lists what else a built-in type of Java or C# can be passed as, best first. Nothing extends these types.
func widenings(v value) []string {
	if v.sort != outside {
		return nil
	}
	switch v.name {
	case "String", "string":
		return []string{"String", "string", "CharSequence", "Comparable", "Serializable"}
	case "boolean", "bool", "Boolean":
		return []string{"boolean", "bool", "Boolean"}
	case "char":
		return []string{"int", "long", "float", "double", "Character"}
	case "byte", "short", "int":
		return []string{"int", "long", "float", "double", "decimal", "Integer", "Number"}
	case "long":
		return []string{"float", "double", "decimal", "Long", "Number"}
	case "float":
		return []string{"double", "Float", "Number"}
	case "double":
		return []string{"Double", "Number"}
	case "Class":
		return []string{"Type", "AnnotatedElement"}
	}
	return nil
}

func isTop(v value) bool { return v.sort == outside && strings.EqualFold(v.name, "object") }

func (r *Resolver) fit(argument, parameter value) fit {
	isLibrary := func(v value) bool { return v.sort == outside && v.name != "" || isContainer(v) }
	switch {
	case argument.sort == instance && parameter.sort == instance && argument.symbol == parameter.symbol,
		isLibrary(argument) && argument.sort == parameter.sort && argument.name == parameter.name:
		return fitsExactly
	case argument.sort == instance && parameter.sort == instance && r.inherits(argument.symbol, parameter.symbol),
		isLibrary(argument) && parameter.sort == outside && parameter.name == "I"+argument.name: // as .NET names its interfaces
		return fitsAsSubtype
	case isTop(parameter) || !isLibrary(parameter) && parameter.sort != instance:
		return mayFit
	case widenings(argument) != nil && slices.Contains(widenings(argument), parameter.name):
		return fitsExactly - 1 - fit(slices.Index(widenings(argument), parameter.name))
	case argument.sort == instance && (parameter.sort == instance || widenings(parameter) != nil || !r.lineageOf(argument.symbol).foreign),
		isLibrary(argument) && (parameter.sort == instance || widenings(argument) != nil || isTop(argument)),
		isLibrary(argument) && strings.EqualFold(parameter.name, "string"):
		return misfit
	}
	return mayFit
}

// hasRival reports whether another overload, which the chosen one does not override, takes the arguments as well.
func hasRival(chosen *symbol, candidates []*symbol, count int) bool {
	isExact := func(s *symbol) bool { return s.Takes == count && !s.Variadic }
	return slices.ContainsFunc(candidates, func(s *symbol) bool {
		isOverridden := s.parent.Name != chosen.parent.Name && s.Takes == chosen.Takes && sameParameters(chosen, s)
		return s != chosen && isCallable(s) && s.accepts(count) && !isOverridden && (isExact(s) || !isExact(chosen))
	})
}

// byLabels keeps the overloads whose labels include those of the arguments, in order.
func byLabels(_ *Resolver, _ place, candidates []*symbol, count int, given []access.Path) []*symbol {
	return without(candidates, func(s *symbol) bool {
		if !isCallable(s) {
			return false
		}
		labels := s.Parameters
		for _, label := range given {
			if i := slices.Index(labels, label); i >= 0 {
				labels = labels[i+1:]
			} else if label != access.Unknown && !(s.Variadic && label == "_") {
				return true
			}
		}
		return !s.accepts(count)
	})
}

// sameParameters reports whether one method may override another. A type parameter may stand for any type.
func sameParameters(a, b *symbol) bool {
	return !b.Static && slices.EqualFunc(a.Parameters, b.Parameters, func(p, q access.Path) bool {
		p, q = ownName(p), ownName(q)
		return p == q || p == access.Unknown || q == access.Unknown || strings.HasPrefix(string(q), string(access.Argument))
	})
}

// ownName reduces a type to its own name, or its shape.
func ownName(p access.Path) access.Path {
	for {
		before, step := p.Split()
		if name, _ := step.Name(); name != "" {
			return access.Path(name)
		} else if before == "" {
			return p
		}
		p = before
	}
}
