package routes

import (
	"cmp"
	"slices"
	"strings"

	"neuralmind/nm-graph/internal/syntax"
)

// maxItems bounds how often the body of a loop is read.
const maxItems = 200

// evaluate follows a node of any of the grammars, whose kinds do not clash. Every branch is taken.
func (p *program) evaluate(n syntax.Node, s *scope) *value {
	if p.steps, p.totalSteps = p.steps+1, p.totalSteps+1; p.exhausted() {
		return nil
	}
	switch n.Kind() {
	case "", "comment", "function_declaration", "method_declaration", "type_declaration", "type_annotation":
		return nil
	case "interpreted_string_literal", "raw_string_literal":
		return s.literal(strings.Trim(n.Text(), "\"`"))
	case "string", "template_string", "concatenated_string":
		return p.literal(n, s)
	case "identifier", "shorthand_property_identifier", "this":
		return s.lookup(n.Text())
	case "member_expression", "attribute", "selector_expression":
		return p.member(p.evaluate(n.FirstNamed(), s), n.LastNamed().Text(), s)
	case "call_expression", "call", "new_expression":
		return p.call(n, s)
	case "binary_expression", "binary_operator":
		return p.binary(n, s)
	case "ternary_expression":
		return either(p.evaluate(n.Field("consequence"), s), p.evaluate(n.Field("alternative"), s))
	case "parenthesized_expression", "await_expression", "await", "as_expression", "satisfies_expression", "non_null_expression", "literal_element", "expression_list":
		return p.sequence(n, s).items[0]
	case "assignment_expression", "assignment_statement", "augmented_assignment", "augmented_assignment_expression":
		return p.assign(n, s)
	case "unary_expression":
		return p.evaluate(n.LastNamed(), s)
	case "array", "list", "tuple":
		return p.sequence(n, s)
	case "object", "dictionary":
		return p.composite(n, nil, s)
	case "composite_literal":
		return p.composite(n.Field("body"), fieldNames(n.Field("type").Find("struct_type")), s)
	case "arrow_function", "function_expression", "func_literal", "lambda":
		return p.define(n, s)
	case "function_definition", "method_definition":
		s.names[n.Field("name").Text()] = p.define(n, s)
	case "class_definition", "class_declaration":
		return p.class(n, s)
	default:
		p.statement(n, s)
	}
	return nil
}

func (p *program) statement(n syntax.Node, s *scope) {
	switch n.Kind() {
	case "variable_declarator", "var_spec", "const_spec", "public_field_definition", "field_definition":
		p.bind(n.Field("name"), p.evaluate(n.Field("value"), s), s)
	case "assignment", "short_var_declaration":
		p.bind(n.Field("left"), p.evaluate(n.Field("right"), s), s)
	case "as_pattern":
		p.bind(n.Field("alias").FirstNamed(), p.evaluate(n.FirstNamed(), s), s)
	case "return_statement", "yield":
		s.result = cmp.Or(p.evaluate(n.FirstNamed(), s), s.result)
	case "for_in_statement", "for_statement":
		p.loop(n, s)
	case "if_statement":
		p.branch(n, s)
	case "import_statement", "import_from_statement", "import_spec":
		p.importNames(n, s)
	case "export_statement":
		p.export(n, s)
	default:
		p.hoist(n, s)
		for child := range n.Children() {
			p.evaluate(child, s)
		}
	}
}

// hoist declares the functions of a block, which may be called above their definitions.
func (p *program) hoist(block syntax.Node, s *scope) {
	for child := range block.Children() {
		n := child
		if child.Is("export_statement") {
			n = child.Field("declaration")
		}
		if n.Is("function_declaration") && s.file.family == javascript {
			s.names[n.Field("name").Text()] = p.define(n, s)
		}
	}
}

func (p *program) literal(n syntax.Node, s *scope) *value {
	var joined strings.Builder
	for part := range n.Children() {
		switch part.Kind() {
		case "string_start", "string_end", "comment":
		case "template_substitution", "interpolation":
			joined.WriteString(p.evaluate(part.FirstNamed(), s).String())
		case "string":
			joined.WriteString(p.literal(part, s).text)
		default:
			joined.WriteString(part.Text())
		}
	}
	return s.literal(joined.String())
}

// literal notes the address of a database in memory.
func (s *scope) literal(content string) *value {
	s.file.fakesDatabase = s.file.fakesDatabase || strings.Contains(content, ":memory:") || content == "sqlite://"
	return text(content)
}

func (p *program) binary(n syntax.Node, s *scope) *value {
	left, right := p.evaluate(n.Field("left"), s), p.evaluate(n.Field("right"), s)
	switch operator := n.Field("operator").Text(); {
	case operator == "+" && (left.known().isText || right.known().isText):
		return text(left.String() + right.String())
	case operator == "%" && left.known().isText:
		return sprintf(left.text, right.each())
	}
	return nil
}

// either is a choice between two values. Only the choice of a skip is of use.
func either(a, b *value) *value {
	for _, v := range []*value{a, b} {
		if mentions(v.known().origin, skips) {
			return v
		}
	}
	return nil
}

func sprintf(format string, values []*value) *value {
	parts := strings.Split(format, "%")
	for i, part := range parts[1:] {
		parts[i+1] = arguments{list: values}.at(i).String() + part[min(1, len(part)):]
	}
	return text(strings.Join(parts, ""))
}

// sequence has at least one item.
func (p *program) sequence(n syntax.Node, s *scope) *value {
	var items []*value
	for child := range n.Children() {
		if !child.Is("comment") {
			items = append(items, p.evaluate(child, s))
		}
	}
	if items == nil {
		items = []*value{nil}
	}
	return &value{items: items}
}

func fieldNames(structType syntax.Node) (names []string) {
	for field := range structType.FirstNamed().Children() {
		for name := range field.Fields("name") {
			names = append(names, name.Text())
		}
	}
	return names
}

// composite reads an object, a dictionary or a Go literal, whose fields may be given in the order of names.
func (p *program) composite(n syntax.Node, names []string, s *scope) *value {
	v := object()
	for entry := range n.Children() {
		switch {
		case entry.Is("comment"):
		case entry.Is("pair", "keyed_element"):
			v.fields[strings.Trim(entry.FirstNamed().Text(), `"'`)] = p.evaluate(entry.LastNamed(), s)
		case entry.Is("shorthand_property_identifier"):
			v.fields[entry.Text()] = p.evaluate(entry, s)
		case entry.Is("method_definition"):
			v.fields[entry.Field("name").Text()] = p.define(entry, s)
		case entry.FirstNamed().Is("literal_value"):
			v.items = append(v.items, p.composite(entry.FirstNamed(), names, s))
		default:
			if v.items = append(v.items, p.evaluate(entry, s)); len(v.items) <= len(names) {
				v.fields[names[len(v.items)-1]] = v.items[len(v.items)-1]
			}
		}
	}
	return v
}

func (p *program) member(of *value, name string, s *scope) *value {
	of = of.known()
	switch field, has := of.fields[name]; {
	case has:
		return field
	case of.unit != nil:
		return p.pythonModule(of.unit, "."+name)
	case of.origin != "":
		return &value{origin: of.longer("." + name)}
	case s.file.family == golang:
		return p.methods[name]
	}
	return nil
}

// class makes one object of a class and all its instances.
func (p *program) class(n syntax.Node, s *scope) *value {
	body := s.inner()
	class := &value{fields: body.names}
	s.names[n.Field("name").Text()], body.names["this"] = class, class
	p.evaluate(n.Field("body"), body)
	p.invoke(cmp.Or(body.names["constructor"], body.names["__init__"]), arguments{})
	return class
}

func (p *program) bind(target syntax.Node, v *value, s *scope) {
	switch target.Kind() {
	case "":
	case "expression_list":
		p.bind(target.FirstNamed(), v, s)
	case "object_pattern":
		for entry := range target.Children() {
			if entry.Is("pair_pattern") {
				p.bind(entry.Field("value"), p.member(v, entry.Field("key").Text(), s), s)
			} else {
				s.names[entry.Text()] = p.member(v, entry.Text(), s)
			}
		}
	case "array_pattern", "pattern_list", "tuple_pattern":
		for i, entry := range slices.Collect(target.Children()) {
			p.bind(entry, arguments{list: v.known().items}.at(i), s)
		}
	case "member_expression", "attribute", "selector_expression":
		if owner := p.evaluate(target.FirstNamed(), s).known(); owner.fields != nil {
			owner.fields[target.LastNamed().Text()] = v
		}
	default:
		s.names[target.Text()] = v
	}
}

func (p *program) assign(n syntax.Node, s *scope) *value {
	target, v := n.Field("left"), p.evaluate(n.Field("right"), s)
	if n.Field("operator").Text() == "+=" {
		v = text(p.evaluate(target, s).String() + v.String())
	}
	p.bind(target, v, cmp.Or(s.owner(target.Text()), s))
	return v
}

func (p *program) loop(n syntax.Node, s *scope) {
	target, list := n.Field("left"), n.Field("right")
	if clause := n.Child("range_clause"); clause.Exists() {
		target, list = clause.Field("left").LastNamed(), clause.Field("right")
	}
	for _, item := range elements(p.evaluate(list, s)) {
		p.bind(target, item, s)
		p.evaluate(n.Field("body"), s)
	}
}

// elements lists what a loop is given, with nil for those that are not known or not read.
func elements(list *value) []*value {
	items := list.known().items
	if len(items) == 0 || len(items) > maxItems {
		return append(slices.Clone(items[:min(len(items), maxItems)]), nil)
	}
	return items
}
