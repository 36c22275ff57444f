// Package access is the notation in which one file says what an expression
// means, as far as it can without reading any other.
//
// A path is a root followed by steps, and holds no white space:
//
//	Cart(1).items/each.price(0)    the price of an item of a new Cart
//	/map</outside,Item/new>        a map from some library type to Items
//
// A root is a name to look up in scope, or a slash and a word. A step is a
// member (.name), a call with its number of arguments, type arguments in angle
// brackets, or a slash and a word. Local variables never appear: each is
// replaced by the path of its type or value.
package access

import (
	"slices"
	"strconv"
	"strings"
)

// Path is an expression, reduced to what decides its meaning.
type Path string

// The roots that are not names.
const (
	// Unknown is a value about which nothing is evident.
	Unknown Path = "/unknown"
	// Outside is a value whose type is not the project's, such as a literal.
	Outside Path = "/outside"
	// Nothing is null, or its type. It yields to any alternative.
	Nothing Path = "/nothing"
	// This is an instance of the enclosing type, or of whichever subtype is the receiver.
	This Path = "/this"
	// Self is the enclosing type itself.
	Self Path = "/self"
	// Super is This, without the enclosing type's own members.
	Super Path = "/super"
	// Global is the outermost namespace, where fully qualified names start.
	Global Path = "/global"
	// Argument, with a number and then a bound, is a type parameter of the enclosing type.
	Argument Path = "/argument"
	// Exactly, with a number and then a member, is that one of the file's symbols of the name.
	Exactly Path = "/exactly"
)

// The roots that take arguments.
const (
	List   Path = "/list"   // of an element: arrays, sets, iterators, channels
	Map    Path = "/map"    // of a key and a value
	Box    Path = "/box"    // of a content that must be unwrapped or awaited
	Tuple  Path = "/tuple"  // of its parts
	Func   Path = "/func"   // of a result, and then parameters
	Either Path = "/either" // of alternatives, or of the parts of an intersection
	Object Path = "/object" // of a name and a value for each member
	Type   Path = "/type"   // of an instance: its class
)

// The steps that are words. A number is also one: that part of a tuple.
const (
	New   = "/new"   // an instance of a type
	Each  = "/each"  // what a loop yields
	Key   = "/key"   // what a loop over keys or positions yields
	Index = "/index" // what a subscript yields
	Await = "/await" // a box's content; anything else itself
	Enter = "/enter" // what a context manager yields
	Arrow = "/arrow" // what a pointer leads to, be it a smart one
	// Arity, with a number, is that one of the types or methods of a name which has so many type
	// parameters. A generic method lists it after its parameters.
	Arity = "/arity"
	// Callback, with a number, is the tuple of what a callee passes to that one of its arguments.
	Callback = "/callback"
)

// Extends is the member that marks an extension method, and holds the type that it extends.
const Extends = "<this>"

// AnyCount is the number of arguments of a call that spreads a list.
const AnyCount = -1

// longest bounds a path, since local variables can multiply its length.
const longest = 400

// Name returns the path that looks a name up.
func Name(name string) Path {
	for i := range len(name) {
		switch name[i] {
		case '.', '/', '(', ')', '<', '>', ',', ' ', '\t', '\n':
			return Unknown
		}
	}
	if name == "" || len(name) > longest/2 {
		return Unknown
	}
	return Path(name)
}

// Dotted returns the path of a qualified name.
func Dotted(name, separator string) Path {
	parts := strings.Split(name, separator)
	p := Name(parts[0])
	if parts[0] == "" {
		p = Global
	}
	for _, part := range parts[1:] {
		p = p.Member(part)
	}
	return p
}

// TypeParameter returns the path of one of the enclosing type's, counted from 0.
func TypeParameter(position int, bound Path) Path {
	return (Argument + Path(strconv.Itoa(position))).Of(bound)
}

// Vague reports whether the path can lead to no symbol.
func (p Path) Vague() bool { return p == "" || p == Unknown || p == Outside || p == Nothing }

// Member adds a member. Even that of an unknown value is kept, for its name.
func (p Path) Member(name string) Path {
	switch members := p.argumentsOf(Object); {
	case p == Outside:
		return p
	case Name(name) == Unknown:
		return Unknown
	case p.Vague() || len(p) > longest:
		p = Unknown
	case members != nil:
		for pair := range slices.Chunk(members, 2) {
			if pair[0] == Path(name) && len(pair) == 2 {
				return pair[1]
			}
		}
		p = Unknown
	}
	return p + "." + Path(name)
}

// Call adds a call.
func (p Path) Call(count int) Path { return p.Then(CallStep(count)) }

// CallStep spells a call.
func CallStep(count int) string {
	if count == AnyCount {
		return "()"
	}
	return "(" + strconv.Itoa(count) + ")"
}

// Part adds the choice of one of several results, counted from 0.
func (p Path) Part(position int) Path {
	if parts := p.argumentsOf(Tuple); position < len(parts) {
		return parts[position]
	}
	return p.Then("/" + strconv.Itoa(position))
}

// Then adds a step that is a word.
func (p Path) Then(step string) Path {
	switch {
	case p == Outside || p == Nothing:
		return p
	case p == "" || len(p) > longest || strings.HasPrefix(string(p), string(Unknown)):
		return Unknown
	case step == New && (p == This || strings.HasSuffix(string(p), New)):
		return p
	case step == Each || step == Index:
		if element := p.argumentsOf(List); element != nil {
			return element[0]
		}
	}
	return p + Path(step)
}

// Of adds type arguments.
func (p Path) Of(arguments ...Path) Path {
	if p.Vague() || len(arguments) == 0 {
		return p
	}
	text := []byte(p)
	for i, argument := range arguments {
		if argument == "" || len(text)+len(argument) > longest {
			argument = Unknown
		}
		if len(text) > longest {
			break
		}
		text = append(append(text, "<,"[min(i, 1)]), argument...)
	}
	if len(text) == len(p) {
		return Unknown
	}
	return Path(append(text, '>'))
}

// OneOf returns the path of a value that may be any of the alternatives.
func OneOf(alternatives ...Path) Path {
	const most = 6
	var kept []Path
	for _, alternative := range alternatives {
		inner := alternative.argumentsOf(Either)
		if inner == nil {
			inner = []Path{alternative}
		}
		for _, p := range inner {
			if p != Nothing && p != "" && !slices.Contains(kept, p) {
				kept = append(kept, p)
			}
		}
		if len(kept) > most {
			return Unknown
		}
	}
	switch {
	case len(kept) == 0:
		return Nothing
	case len(kept) == 1:
		return kept[0]
	}
	return Either.Of(kept...)
}
