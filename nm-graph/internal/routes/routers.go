package routes

import (
	"cmp"
	"slices"
	"strings"

	"neuralmind/nm-graph/internal/syntax"
)

type router struct {
	framework *framework
	prefix    string
	// serves is set for an application, which needs no mounting.
	serves bool
	// chain is set for Express's route(path), whose methods take no path.
	chain bool
	// ofTest is set for one that a test made, whose paths may not be the application's.
	ofTest bool
	mounts []mount
}

type mount struct {
	parent *router
	// prefix is the whole of it, with the router's own.
	prefix string
	ofTest bool
}

// route is a handler's registration.
type route struct {
	site
	router       *router
	method, path string
}

// address is a whole path.
type address struct {
	path   string
	ofTest bool
}

// addresses lists where a router is served. Where that is not known, the path starts with a hole.
func (r *router) addresses() []address { return r.climb(nil, new(maxMounts)) }

// maxMounts bounds the mounts that are followed from one router. The ways up double with each that is mounted twice.
const maxMounts = 1000

func (r *router) climb(visiting []*router, mountsLeft *int) (found []address) {
	if slices.Contains(visiting, r) {
		return nil
	}
	for _, m := range r.mounts {
		if *mountsLeft--; *mountsLeft < 0 {
			return append(found, address{join(hole, r.prefix), r.ofTest})
		}
		for _, above := range m.parent.climb(append(visiting, r), mountsLeft) {
			found = append(found, address{join(above.path, m.prefix), above.ofTest || m.ofTest})
		}
	}
	switch {
	case len(found) > 0 && r.ofTest, slices.ContainsFunc(found, func(a address) bool { return !a.ofTest }):
		return found
	case r.serves:
		return append(found, address{r.prefix, r.ofTest})
	}
	return append(found, address{join(hole, r.prefix), r.ofTest})
}

func join(prefix, path string) string {
	if path == "" || path == "/" && prefix != "" {
		return prefix
	}
	return strings.TrimSuffix(prefix, "/") + "/" + strings.TrimPrefix(path, "/")
}

// routing handles a call that makes a router or is made on one.
func (p *program) routing(origin string, c call) (result *value, handled bool) {
	for i := range frameworks {
		f := &frameworks[i]
		name, found := strings.CutPrefix(origin, f.module)
		if !found || f.family != c.site.file.family {
			continue
		}
		if serves := slices.Contains(f.apps, name); serves || slices.Contains(f.routers, name) {
			prefix, _ := c.prefix(f)
			return &value{router: &router{framework: f, prefix: prefix, serves: serves, ofTest: c.site.file.isTest}}, true
		}
		if f.module == "net/http" && slices.Contains(f.generic, c.name) { // the default mux
			c.receiver = &value{router: &router{framework: f, serves: true}}
		}
	}
	if origin == "net/http.StripPrefix" && c.at(1).known().router != nil {
		inner := c.at(1).router
		inner.mounts = append(inner.mounts, mount{&router{serves: true}, c.at(0).String(), c.site.file.isTest})
		return c.at(1), true
	}
	r := cmp.Or(c.receiver.router, p.presumedRouter(c))
	switch {
	case r == nil:
		return nil, false
	case slices.Contains(r.framework.mounts, c.name):
		r.mount(c)
	case slices.Contains(r.framework.groups, c.name):
		return p.group(r, c), true
	case methodOf(c.name) != "" || slices.Contains(r.framework.generic, c.name):
		p.register(r, c)
	default:
		return nil, false
	}
	return &value{router: r}, true
}

// prefix returns the prefix that a call gives by keyword.
func (c call) prefix(f *framework) (prefix string, given bool) {
	if v, given := c.keywords[f.prefix]; given {
		return v.String(), true
	}
	return "", false
}

// presumedRouter stands for one that could not be followed, so that its routes are counted as unknown and not lost.
func (p *program) presumedRouter(c call) *router {
	name := strings.ToLower(c.of)
	named := slices.ContainsFunc([]string{"app", "router", "mux", "blueprint", "bp"}, func(end string) bool { return strings.HasSuffix(name, end) })
	handled := len(c.list) > 1 || c.node.Parent().Is("decorator") || c.name == "route"
	if !named || !handled || c.site.file.isTest || c.receiver.origin != "" || !strings.HasPrefix(c.first().text, "/") {
		return nil
	}
	for _, f := range p.frameworks {
		if f.family == c.site.file.family {
			return &router{framework: f}
		}
	}
	return nil
}

// routerOfType stands for a parameter that was given no router that is known.
func (p *program) routerOfType(typ syntax.Node, s *scope) *value {
	qualified := typ.Find("qualified_type")
	module := s.lookup(qualified.Field("package").Text()).known().origin
	for _, f := range p.frameworks {
		if f.module == module && slices.Contains(f.types, "."+qualified.Field("name").Text()) {
			return &value{router: &router{framework: f, ofTest: s.file.isTest}}
		}
	}
	return nil
}

func (r *router) mount(c call) {
	prefix, given := c.prefix(r.framework)
	prefixes := []*value{text(prefix)}
	first := c.first().each()[0].known()
	if first.isText {
		prefixes = c.first().each()
	} else if len(c.list) > 1 && first.router == nil && first.function == nil && !isMiddleware(c.node.Field("arguments").FirstNamed(), first) {
		prefixes = []*value{nil}
	}
	for _, argument := range c.list {
		for _, v := range argument.each() {
			child := v.known().router
			for i := 0; child != nil && i < len(prefixes); i++ {
				whole := prefixes[i].String()
				if !given || !r.framework.overrides {
					whole = join(whole, child.prefix)
				}
				child.mounts = append(child.mounts, mount{r, whole, c.site.file.isTest})
			}
		}
	}
}

// isMiddleware tells app.use(cors(), router) from app.use(process.env.BASE, router).
func isMiddleware(n syntax.Node, v *value) bool {
	return n.Is("call_expression") && v.origin != "" && !within(v.origin, []string{"path", "node:path"})
}

func (p *program) group(parent *router, c call) *value {
	prefixes := []*value{text("")}
	if c.name != "Use" && c.name != "With" && c.first().function == nil {
		prefixes = c.at(0).each()
	}
	child := &value{router: &router{framework: parent.framework, chain: c.name == "route", ofTest: parent.ofTest}}
	for _, prefix := range prefixes {
		child.router.mounts = append(child.router.mounts, mount{parent, prefix.String(), c.site.file.isTest})
	}
	if parent.framework.name == "chi" && c.name != "With" && len(c.list) > 0 {
		p.invoke(c.list[len(c.list)-1], arguments{list: []*value{child}})
	}
	return child
}

func (p *program) register(r *router, c call) {
	verbs, paths := []string{cmp.Or(methodOf(c.name), r.framework.fallback)}, cmp.Or(c.at(0), c.keywords["path"], c.keywords["rule"])
	switch listed, has := c.keywords["methods"]; {
	case r.chain:
		paths = text("")
	case r.framework.family != python && len(c.list) < 2: // app.get("env") reads a setting
		return
	case c.at(1).known().router != nil && r.framework.family == golang: // a router within a router sees the whole path
		return
	case has:
		verbs = nil
		for _, v := range listed.each() {
			verbs = append(verbs, cmp.Or(v.method(), hole))
		}
	case methodOf(c.name) == "" && c.first().method() != "":
		verbs, paths = []string{c.first().method()}, c.at(1)
	}
	for _, v := range paths.each() {
		path := v.String()
		if method, rest, found := strings.Cut(path, " "); found && methodOf(method) != "" {
			verbs, path = []string{method}, strings.TrimSpace(rest)
		}
		for _, method := range verbs {
			p.routes = append(p.routes, route{c.site, r, method, path})
		}
	}
}
