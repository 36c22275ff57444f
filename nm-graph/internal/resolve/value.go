package resolve

import "neuralmind/nm-graph/internal/access"

// sort says what a value is.
type sort uint8

const (
	// absent is the result of a look-up that found no such name.
	absent sort = iota
	unknown
	// outside is anything that is known not to be the project's.
	outside
	// named is what a name means, before its use picks among the candidates.
	named
	// namespace is a package or namespace, which no one file defines.
	namespace
	instance
	// shaped is a list, a map, a function without a name, and so on.
	shaped
	// parameter is a type parameter of symbol, whose one argument is its bound.
	parameter
)

// value is what a path stands for.
type value struct {
	sort sort
	// self marks "this", which stands for the receiver of whichever member has it as a type.
	self bool
	// bound marks an extension method, whose first parameter is the receiver.
	bound bool
	// super leaves the type's own members out.
	super    bool
	evidence evidence
	// through counts from 1 the import that opened the package a name was found in.
	through  int32
	position int32
	// candidates are the symbols that a name may mean, and receiver what they are members of.
	candidates []*symbol
	receiver   *value
	// symbol is the type of an instance.
	symbol *symbol
	// name is that of a namespace or a library's type, or the root of a shape, such as [access.List].
	name      string
	arguments []value
}

var (
	unknownValue = value{sort: unknown}
	outsideValue = value{sort: outside}
)

// found returns the value of a name, which is absent without candidates.
func found(why evidence, candidates ...*symbol) value {
	if len(candidates) == 0 || candidates[0] == nil {
		return value{}
	}
	return value{sort: named, evidence: why, candidates: candidates}
}

func shape(root access.Path, arguments ...value) value {
	return value{sort: shaped, name: string(root), arguments: arguments}
}

func (v value) exists() bool { return v.sort != absent }

func (v value) is(root access.Path) bool { return v.sort == shaped && v.name == string(root) }

// or replaces an absent value.
func (v value) or(other value) value {
	if v.exists() {
		return v
	}
	return other
}

func (v value) because(why evidence) value {
	v.evidence = why
	return v
}

// via notes the position of the import that made a name visible.
func (v value) via(position int) value {
	v.through = int32(position) + 1
	return v
}

func (v value) argument(position int) value {
	if position < 0 || position >= len(v.arguments) {
		return unknownValue
	}
	return v.arguments[position]
}

// evidence is what proves an edge.
type evidence uint8

const (
	byScope evidence = iota
	byImport
	byPackage
	byWildcard
	byInclude
	byReceiver
	byType
	byOverride
	byMethodSet
	byOverload
)

// proofs gives each kind of evidence its word and its confidence.
var proofs = [...]struct {
	word       string
	confidence float64
}{
	byScope:     {"scope", 1},
	byImport:    {"import", 1},
	byPackage:   {"package", 1},
	byWildcard:  {"wildcard", 0.9},
	byInclude:   {"include", 0.9},
	byReceiver:  {"receiver", 0.95},
	byType:      {"type", 0.9},
	byOverride:  {"override", 0.95},
	byMethodSet: {"methods", 0.8},
	byOverload:  {"overload", 0.5},
}
