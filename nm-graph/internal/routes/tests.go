package routes

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"neuralmind/nm-graph/internal/syntax"
)

// test is the case, or failing that the suite or file, that is being followed.
type test struct {
	file    *file
	skipped bool
}

// request is one that a test sends. Its method is empty if that is not known.
type request struct {
	site
	method, url string
	test        *test
	skipped     bool
}

// testing handles a call from a test to what is outside the project.
func (p *program) testing(origin string, c call) {
	outer := p.test
	switch declares := slices.ContainsFunc(c.list, func(v *value) bool { return v.known().function != nil }); {
	case declares && (mentions(origin, suites) || c.name == "Run"):
		skipped := mentions(origin, skips) || strings.Contains(c.first().text, "SKIP_") || hasSkipOption(c.node)
		p.test = &test{outer.file, outer.skipped || skipped}
	case !declares && slices.Contains([]string{"skip", "Skip", "Skipf", "SkipNow", "skipTest", "importorskip"}, c.name) && !strings.Contains(c.of, "("):
		outer.skipped = true
	case c.name == "mock" || c.name == "doMock":
		module := c.first().text
		c.site.file.fakesDatabase = c.site.file.fakesDatabase || within(module, databases) || isStore(module)
	default:
		p.send(origin, c)
	}
	for _, argument := range c.list {
		if f := argument.known().function; f != nil && f.scope.file.isTest {
			p.run(f, arguments{})
		}
	}
	p.test = outer
}

// hasSkipOption finds node:test's it("name", { skip: true }, ...).
func hasSkipOption(n syntax.Node) bool {
	for pair := range n.Field("arguments").Child("object").Children() {
		if pair.Field("key").Text() == "skip" && pair.Field("value").Text() != "false" {
			return true
		}
	}
	return false
}

// branch takes an "if" that reads a switch such as SKIP_PG, or the environment, for a guard.
func (p *program) branch(n syntax.Node, s *scope) {
	t, guards := p.test, false
	if t != nil {
		for word := range n.Field("condition").Walk() {
			lower := strings.ToLower(word.Text())
			guards = guards || word.Leaf() && (strings.HasPrefix(lower, "skip") || slices.Contains([]string{"env", "environ", "getenv"}, lower))
		}
	}
	if guards {
		leaves := n.Field("consequence").Find("return_statement").Exists() || strings.Contains(strings.ToLower(n.Field("consequence").Text()), "skip")
		defer func(after bool) { t.skipped = after }(t.skipped || leaves)
		t.skipped = true
	}
	for child := range n.Children() {
		p.evaluate(child, s)
	}
}

// send records the call if it is a request.
func (p *program) send(origin string, c call) {
	options := c.keywords
	if c.site.file.family == javascript {
		options = cmp.Or(c.at(1), c.at(0)).known().fields
	}
	method, url := methodOf(c.name), cmp.Or(c.at(0), options["url"])
	sure := mentions(cmp.Or(origin, c.of), clients)
	switch {
	case mentions(origin, stubs) || mentions(c.of, stubs) || c.node.Parent().Is("decorator"):
		return
	case strings.HasPrefix(c.name, "NewRequest") && strings.HasPrefix(origin, "net/http"):
		first := strings.Count(c.name, "WithContext")
		method, url, sure = c.at(first).method(), c.at(first+1), true
	case sure && c.name == "request" && c.site.file.family == python:
		method, url = c.at(0).method(), cmp.Or(c.at(1), options["url"])
	case slices.Contains([]string{"fetch", "node-fetch", "axios", "axios.request", "axios.create()", "axios.create().request"}, origin):
		method, url, sure = "GET", cmp.Or(options["url"], url), true
		if v, given := options["method"]; given || len(c.list) > 1 && options == nil {
			method = v.method()
		}
	case method == "" || len(c.list) == 0 && url == nil:
		return
	case sure && isResponse(c.receiver.origin):
		return
	}
	if sure && (origin != "" || url.known().isText) || strings.HasPrefix(strings.TrimPrefix(url.String(), hole), "/") || strings.Contains(url.String(), "://") {
		whole := url.String()
		if !strings.Contains(whole, "://") && c.receiver.text != "" {
			whole = join(c.receiver.text, whole)
		}
		p.requests = append(p.requests, request{c.site, method, whole, p.test, p.test.skipped})
	}
}

// isResponse tells what a request gave, whose get reads a header or a key, from the client.
func isResponse(origin string) bool {
	return slices.ContainsFunc(methods, func(method string) bool { return strings.Contains(origin, "."+strings.ToLower(method)+"()") }) ||
		strings.HasPrefix(origin, "fetch()") || strings.HasSuffix(origin, ".cookies") || strings.HasSuffix(origin, ".headers")
}

// baseURL is what a client that the call makes puts before every path.
func baseURL(c call) string {
	if v, given := c.first().fields["baseURL"]; given {
		return v.String()
	}
	if v, given := c.keywords["base_url"]; given {
		return v.String()
	}
	if strings.Contains(c.first().text, "://") && methodOf(c.name) == "" {
		return c.first().text
	}
	return ""
}

// runTest follows a function if pytest or "go test" would.
func (p *program) runTest(f *function) {
	name, file := f.node.Field("name").Text(), f.scope.file
	if !(file.family == python && strings.HasPrefix(name, "test") || file.family == golang && strings.HasPrefix(name, "Test")) {
		return
	}
	p.test = &test{file: file}
	for n := f.node.Parent(); n.Exists(); n = n.Parent() {
		for mark := range n.Children() {
			marks := mark.Is("decorator") || mark.Is("expression_statement", "assignment") && strings.HasPrefix(mark.Text(), "pytestmark")
			p.test.skipped = p.test.skipped || marks && isSkipMark(mark, f.scope)
		}
	}
	p.run(f, arguments{})
	p.test = nil
}

func isSkipMark(mark syntax.Node, s *scope) bool {
	for n := range mark.Walk() {
		if n.Is("identifier") && (strings.HasPrefix(n.Text(), "skip") || strings.Contains(s.lookup(n.Text()).known().origin, ".skip")) {
			return true
		}
	}
	return false
}

// conftests lists the files that pytest reads before this one, nearest first.
func (p *program) conftests(f *file) (found []*file) {
	for dir := f.path; f.family == python && dir != "." && dir != "/"; {
		dir = path.Dir(dir)
		if conftest := p.byPath[path.Join(dir, "conftest.py")]; conftest != nil {
			found = append(found, conftest)
		}
	}
	return found
}

// fixture is what pytest passes for a parameter. One from a plugin is known by its name alone.
func (p *program) fixture(name string, s *scope) *value {
	found := s.outer.lookup(name)
	for _, conftest := range p.conftests(p.test.file) {
		if p.load(conftest); found.known().function == nil {
			found = conftest.scope.lookup(name)
		}
	}
	if found.known().function == nil {
		return &value{origin: name}
	}
	sent := len(p.requests)
	result := p.invoke(found, arguments{})
	p.requests = p.requests[:sent] // logging in to test something else is no test of logging in
	return result
}
