package resolve

import (
	"strings"
	"sync"

	"neuralmind/nm-graph/internal/access"
	"neuralmind/nm-graph/internal/facts"
)

// family is how a language, or a group of them, finds names. Any function may be nil.
type family struct {
	// realm is shared by the languages that can extend each other's types.
	realm string
	// keys lists the groups, besides its path and name, that a file can be found in.
	keys func(*file) []facts.Key
	// imported lists the files and symbols that an import of a file depends on.
	imported func(r *Resolver, f *file, one *facts.Import) []*symbol
	// lookup finds a name that a module, which is a file or is within one, does
	// not define. It returns the zero value if nothing binds the name.
	lookup func(r *Resolver, module *symbol, name string) value
	// local finds a name that a function imports for itself.
	local func(r *Resolver, function *symbol, name string) value
	// inside finds a member of a module or a namespace, for code in a file.
	inside func(r *Resolver, from *file, container value, name string) value
	// outermost takes the place of a file's own scope, for code within its top-level symbol.
	outermost func(r *Resolver, at place, top *symbol, name string, want want) value
	// member takes the place of [Resolver.member], which it may call.
	member func(r *Resolver, at *symbol, receiver value, name string, want want) value
	// definitions lists what a declaration may stand for, in code of a file.
	definitions func(r *Resolver, from *file, declaration *symbol) []*symbol
	// missing has the last word on a member that a receiver lacks, such as an extension function.
	missing func(r *Resolver, at *symbol, receiver value, name string) value
	// among keeps the meanings of a name that a use allows. The arity counts its type arguments.
	among func(candidates []*symbol, want want, arity int) []*symbol
	// overload keeps the functions that take a call's arguments, of which given may say more.
	overload func(r *Resolver, at place, candidates []*symbol, count int, given []access.Path) []*symbol
	// overrides reports whether a method takes the place of an inherited one with as many parameters.
	overrides func(method, inherited *symbol) bool

	// includes is set where an import brings in a whole file, with all that it imports.
	includes bool
	// separateMethods is set where a method and a field of one name do not hide each other.
	separateMethods bool
	// provesOverloads is set where a call that several overloads could take is only a possible one.
	provesOverloads bool
	// constructs is set where making an instance is a call of the constructor as well as of the class.
	constructs bool
	// implicitThis puts the members of the enclosing types in scope.
	implicitThis bool
	// classScope puts them in scope only for the code directly within the type.
	classScope bool
	// sharedAliases lets a file see the aliases that it offers to others.
	sharedAliases bool
	// rebindsMethods is set where a field with the name of a method only wraps it.
	rebindsMethods bool
	// closedModules hides from a module within a file the names around it.
	closedModules bool
	// overloads is set where functions of one name differ by their parameters.
	overloads bool
	// variants is set where files of one folder define a name again for another platform.
	variants bool
	// reopens is set where open types of one name are one type, whichever files they are in.
	reopens bool
	// structural is set where a type implements an interface by having its methods.
	structural bool
	// implementsByBlock is set where a method implements only what the block around it names.
	implementsByBlock bool
	// indexesPointers is set where a subscript of what defines none is of a pointer to it.
	indexesPointers bool
	// converts is set where calling a type converts to it.
	converts bool
	// loopsOverPairs is set where a loop over a map yields keys with their values.
	loopsOverPairs bool
	// sharedGlobals is set where a name that nothing binds may still be the
	// project's, unless it is among the builtins.
	sharedGlobals bool
	builtins      words
	// constructors names the methods that override nothing. The first is what "super(...)" calls.
	constructors []string
}

// words is a set of names, written with spaces between.
type words map[string]bool

func wordsOf(text string) words {
	set := words{}
	for word := range strings.FieldsSeq(text) {
		set[word] = true
	}
	return set
}

var families = map[string]func() *family{}

// register adds a family, from its own file: var _ = register(goFamily, "go").
func register(describe func() *family, languages ...string) bool {
	once := sync.OnceValue(describe)
	for _, language := range languages {
		families[language] = once
	}
	return true
}

var noFamily family

func familyOf(language string) *family {
	if describe := families[language]; describe != nil {
		return describe()
	}
	return &noFamily
}
