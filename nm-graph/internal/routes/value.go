package routes

import (
	"strings"

	"neuralmind/nm-graph/internal/syntax"
	"neuralmind/schema/redact"
)

// hole stands for a part of a string that only running the program would tell.
const hole = "\x00"

// value is what is known of an expression. Nil means nothing is.
type value struct {
	text   string
	isText bool
	// origin names what comes from outside the project, such as "express.Router" or "supertest()".
	origin   string
	fields   map[string]*value
	items    []*value
	function *function
	router   *router
	// unit is set for a Python module, whose fields include the modules below it.
	unit *file
}

// maxText is longer than any path. It keeps a string that is added to itself from growing without end.
const maxText = 2048

func text(s string) *value {
	if len(s) > maxText {
		s = hole
	}
	return &value{text: s, isText: true}
}

// longer adds to an origin, which is forgotten before it grows without end.
func (v *value) longer(suffix string) string {
	if len(v.origin) > maxText {
		return ""
	}
	return v.origin + suffix
}

func object() *value { return &value{fields: map[string]*value{}} }

// String is the value as a part of a path.
func (v *value) String() string {
	if v == nil || !v.isText {
		return hole
	}
	return v.text
}

// known never returns nil, so that its fields can be read without a check.
func (v *value) known() *value {
	if v == nil {
		return &value{}
	}
	return v
}

// each lists a list's items, or else the value itself.
func (v *value) each() []*value {
	if len(v.known().items) > 0 {
		return v.items
	}
	return []*value{v}
}

// method is the HTTP method that the value names, if any.
func (v *value) method() string { return methodOf(v.known().text + v.known().origin) }

// scope is the variables of a file, class or function.
type scope struct {
	names map[string]*value
	outer *scope
	file  *file
	// result is what the function returns.
	result *value
}

func (s *scope) inner() *scope { return &scope{names: map[string]*value{}, outer: s, file: s.file} }

// owner is the scope that declares a name, or nil.
func (s *scope) owner(name string) *scope {
	for ; s != nil; s = s.outer {
		if _, declared := s.names[name]; declared {
			break
		}
	}
	return s
}

// lookup takes an undeclared name for a global, such as "describe" or "fetch".
func (s *scope) lookup(name string) *value {
	if owner := s.owner(name); owner != nil {
		return owner.names[name]
	}
	return &value{origin: name}
}

type function struct {
	node  syntax.Node
	scope *scope
	// result is that of the last call.
	result          *value
	called, running bool
}

// arguments are those of a call. Keywords include the fields of a JavaScript options object.
type arguments struct {
	list     []*value
	keywords map[string]*value
}

func (a arguments) at(i int) *value {
	if i < len(a.list) {
		return a.list[i]
	}
	return nil
}

// site is a place in a file.
type site struct {
	file         *file
	line, offset int
}

func (s *scope) site(n syntax.Node) site {
	return site{s.file, s.file.text.LineAt(n.Start()), n.Start()}
}

// shown is a path as it is reported. A test's URL may hold a token.
func shown(path string) string { return redact.Mask(strings.ReplaceAll(path, hole, "…")) }
