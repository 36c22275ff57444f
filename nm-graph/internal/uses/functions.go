package uses

import (
	"slices"
	"strconv"
	"strings"

	"neuralmind/nm-graph/internal/access"
)

// routine is a function that the walk is inside.
type routine struct {
	// symbol gathers the signature. That of a function without a name is in no outline.
	*symbol
	// owner is the symbol to which its code belongs.
	owner *symbol
	body  node
	// mark is where its variables start.
	mark int
	// passedAs is the argument that the function is, if any.
	passedAs argument
}

// argument is a place in a call.
type argument struct {
	node     node
	callee   path
	position int
}

// function opens a scope, in which visit is to declare the parameters and visit the body.
// It returns the function as a value.
func (w *walker) function(n, body node, visit func()) path {
	outer, inLiteral := w.place, w.inLiteral
	f := &routine{owner: w.owner, body: body, mark: len(w.locals)}
	defer w.closeScope(w.openScope())
	if w.passed.node == n {
		f.passedAs = w.passed
	}
	named := len(w.current) > 0 && w.current[0].Kind.IsCallable()
	if named {
		f.symbol = w.current[0]
	} else {
		f.symbol = new(symbol)
	}
	w.routine, w.current, w.inLiteral = f, nil, false
	visit()
	w.place, w.inLiteral = outer, inLiteral
	parameters := f.Parameters
	if !w.keepsParameters && !slices.ContainsFunc(f.Parameters, mayBeFunction) {
		f.Parameters = nil
	}
	if named {
		return f.exactly()
	}
	signature := []path{path(f.Usage.Type)}
	for i := 0; i < len(parameters) && !body.Exists(); i++ { // a function type
		signature = append(signature, path(parameters[i]))
	}
	return access.Func.Of(signature...)
}

// itself returns the function as its own code can name it.
func (f *routine) itself() path {
	if f.Symbol == nil {
		return unknown
	}
	return f.exactly()
}

func mayBeFunction(parameter string) bool { return strings.HasPrefix(parameter, string(access.Func)) }

// need says whether a caller must give an argument.
type need int

const (
	required need = iota
	optional
	variadic
)

// parameter declares the function's next parameter, and returns its value. The
// name may be empty. One without a type takes it from where the function is passed.
func (w *walker) parameter(name string, written path, need need) path {
	f, value := w.routine, written
	if f == nil {
		return value
	}
	if as := f.passedAs; written == unknown && as.callee != "" {
		value = as.callee.Then(access.Callback + strconv.Itoa(as.position)).Part(f.Takes)
	}
	switch f.Parameters = append(f.Parameters, string(written)); need {
	case variadic:
		f.Variadic = true
	case optional:
		f.Takes, f.Optional = f.Takes+1, f.Optional+1
	default:
		f.Takes++
	}
	if name != "" {
		w.declare(name, written, value)
		if w.symbolNamed(name) != nil { // it is a field as well
			w.bind(name, value)
		}
	}
	return value
}

// result records the type that the function says it returns.
func (w *walker) result(written path) { w.routine.learn(written, true) }

// returns records a value that the function returns.
func (w *walker) returns(value path) {
	if w.routine != nil {
		w.routine.learn(value, false)
	}
}

// call notes a call of the path that was just visited, visits the list of
// arguments, which may be absent, and returns the result.
func (w *walker) call(at node, callee path, arguments node) path {
	count := 0
	for argument := range arguments.Children() {
		if argument.Is(w.spreads...) {
			count = access.AnyCount
			break
		}
		if !isComment(argument) {
			count++
		}
	}
	result := w.callWith(at, callee, count)
	outer, position := w.passed, 0
	for one := range arguments.Children() {
		if !isComment(one) {
			w.passed = argument{one, callee, position}
			w.value(one)
			position++
		}
	}
	w.passed = outer
	return result
}

// callWith is like [walker.call], for a hook that counts and visits the arguments itself.
func (w *walker) callWith(at node, callee path, count int) path {
	if callee.Vague() {
		return callee.Call(count)
	}
	site := callee + path(access.CallStep(count)) // kept even for the member of an unknown value
	if i := w.justNoted(callee); i >= 0 {
		w.sites[i].Role, w.sites[i].Path = access.Called, site
	} else if callee == access.Self || callee == access.Super || callee == access.This {
		w.note(at, access.Called, site)
	}
	return callee.Call(count)
}
