package routes

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"neuralmind/nm-graph/internal/syntax"
)

const (
	maxDepth = 24
	// smallFunction is the size in bytes of one that may do no more than build a path, and so is read at every call.
	smallFunction = 200
)

// call is one call, with its parts evaluated.
type call struct {
	arguments
	node  syntax.Node
	scope *scope
	// receiver, of and name are the two sides of the dot in a method's call.
	receiver *value
	of, name string
	site     site
}

func (p *program) define(n syntax.Node, s *scope) *value {
	v := &value{function: &function{node: n, scope: s}}
	// Only a place's first closure waits to be followed, or one that makes more would never end.
	if at := s.site(n); !p.defined[at] {
		p.defined[at], p.functions = true, append(p.functions, v)
	}
	return v
}

func (p *program) call(n syntax.Node, s *scope) *value {
	c, target := call{node: n, scope: s, site: s.site(n)}, n.FirstNamed()
	var callee *value
	if target.Is("member_expression", "attribute", "selector_expression") {
		c.receiver, c.of, c.name = p.evaluate(target.FirstNamed(), s), target.FirstNamed().Text(), target.LastNamed().Text()
		c.site, callee = s.site(target.LastNamed()), p.member(c.receiver, c.name, s)
	} else {
		callee = p.evaluate(target, s)
	}
	c.arguments, c.receiver, callee = p.arguments(n.Field("arguments"), s), c.receiver.known(), callee.known()
	if result, handled := p.builtin(callee.origin, c); handled {
		return result
	}
	if result, handled := p.routing(callee.origin, c); handled {
		return result
	}
	if callee.function != nil {
		return p.invoke(callee, c.arguments)
	}
	if p.test != nil {
		p.testing(callee.origin, c)
	}
	switch {
	case callee.fields != nil:
		return callee
	case callee.origin != "":
		return &value{origin: callee.longer("()"), text: baseURL(c)}
	case slices.Contains(clients, c.name):
		return &value{origin: c.name + "()"}
	}
	return nil
}

func (p *program) arguments(n syntax.Node, s *scope) arguments {
	a := arguments{keywords: map[string]*value{}}
	for argument := range n.Children() {
		if argument.Is("keyword_argument") {
			a.keywords[argument.Field("name").Text()] = p.evaluate(argument.Field("value"), s)
		} else if !argument.Is("comment") {
			a.list = append(a.list, p.evaluate(argument, s))
		}
	}
	return a
}

// builtin handles the calls of the languages themselves.
func (p *program) builtin(origin string, c call) (result *value, handled bool) {
	switch {
	case origin == "require" || c.node.FirstNamed().Is("import"):
		return p.javascriptModule(c.scope.file, c.first().String()), true
	case origin == "fmt.Sprintf" && c.first().isText:
		return sprintf(c.first().text, c.list[1:]), true
	case c.name == "format" && c.receiver.isText:
		return text(braces().ReplaceAllString(c.receiver.text, hole)), true
	case (c.name == "forEach" || c.name == "map") && c.first().function != nil:
		for _, item := range elements(c.receiver) {
			p.run(c.first().function, arguments{list: []*value{item}})
		}
		return nil, true
	}
	return nil, false
}

func (a arguments) first() *value { return a.at(0).known() }

// invoke reads a function again only if this call may tell something new.
func (p *program) invoke(v *value, a arguments) *value {
	f := v.known().function
	if f == nil {
		return nil
	}
	routed := slices.ContainsFunc(slices.AppendSeq(slices.Clone(a.list), maps.Values(a.keywords)), func(v *value) bool { return v.known().router != nil })
	small := slices.ContainsFunc(a.list, func(v *value) bool { return v.known().isText }) && len(f.node.Text()) < smallFunction
	if !f.called || routed || small || f.scope.file.isTest {
		return p.run(f, a)
	}
	if f.result.known().isText && len(a.list) > 0 {
		return nil // it was made of other arguments
	}
	return f.result
}

func (p *program) run(f *function, a arguments) *value {
	if f.running || p.depth == maxDepth {
		return nil
	}
	f.called, f.running = true, true
	p.depth++
	outer := p.test
	if !f.scope.file.isTest {
		p.test = nil // what the application itself sends is no test
	}
	s := f.scope.inner()
	p.bindParameters(f.node, a, s)
	last := p.evaluate(f.node.Field("body"), s)
	p.test, f.running, f.result = outer, false, cmp.Or(s.result, last)
	p.depth--
	return f.result
}

func (p *program) bindParameters(n syntax.Node, a arguments, s *scope) {
	p.bind(n.Field("parameter"), a.at(0), s)
	if receiver := n.Field("receiver").FirstNamed(); receiver.Exists() {
		s.names[receiver.Field("name").Text()] = p.instance(receiver.Field("type"), s)
	}
	i := 0
	for parameter := range n.Field("parameters").Children() {
		for _, name := range parameterNames(parameter) {
			if name.Text() == "self" {
				s.names["self"] = s.lookup("this")
				continue
			}
			v := cmp.Or(a.at(i), a.keywords[name.Text()], p.routerOfType(parameter.Field("type"), s))
			if v == nil && p.test != nil && s.file.family == python && len(a.list)+len(a.keywords) == 0 {
				v = p.fixture(name.Text(), s)
			}
			p.bind(name, v, s)
			i++
		}
	}
}

func parameterNames(parameter syntax.Node) []syntax.Node {
	switch parameter.Kind() {
	case "comment", "keyword_separator", "positional_separator":
		return nil
	case "parameter_declaration":
		return slices.Collect(parameter.Fields("name"))
	case "identifier", "object_pattern", "array_pattern":
		return []syntax.Node{parameter}
	}
	return []syntax.Node{parameter.FirstNamed()}
}

// instance is the one object that stands for all values of a Go type.
func (p *program) instance(typ syntax.Node, s *scope) *value {
	name, shared := "type "+strings.TrimPrefix(typ.Text(), "*"), s.file.scope.outer.names
	if shared[name] == nil {
		shared[name] = object()
	}
	return shared[name]
}
