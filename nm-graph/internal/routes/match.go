package routes

import (
	"regexp"
	"slices"
	"strings"

	"neuralmind/nm-graph/internal/lazy"
)

var (
	braces       = lazy.Regexp(`\{[^{}]*\}`)
	majorVersion = lazy.Regexp(`/v\d+$`)
	// parameter matches, in this order: one that takes the rest, an optional one, and one that takes a segment.
	parameter = lazy.Regexp(`(\{\w+(?:\.\.\.|:path)\}|<path:\w+>|\*\w*)|(/:\w+(?:\([^/]*\))?\?|\{/[:*]\w+\})|:\w+(?:\([^/]*\))?|\{(?:[^{}]|\{[^{}]*\})*\}|<[^>]*>`)
)

// pattern is a route's path, ready to be compared with those of requests.
type pattern struct {
	expression *regexp.Regexp
	// literal is how much of it is spelled out. The route with the most wins a request.
	literal int
}

// compile takes subtree for net/http's patterns, where a final slash stands for all that is below.
func compile(path string, subtree bool) pattern {
	subtree = subtree && strings.HasSuffix(path, "/") && path != "/"
	path = strings.TrimSuffix(strings.TrimSuffix(path, "{$}"), "/")
	var expression strings.Builder
	end, literal := 0, len(path)
	for _, at := range parameter().FindAllStringSubmatchIndex(path, -1) {
		expression.WriteString(regexp.QuoteMeta(path[end:at[0]]))
		switch end, literal = at[1], literal-(at[1]-at[0]); {
		case at[2] >= 0:
			expression.WriteString(".*")
			literal -= 2 // it yields to the route of its bare prefix
		case at[4] >= 0:
			expression.WriteString("(/[^/]+)?")
		default:
			expression.WriteString("[^/]+")
		}
	}
	if expression.WriteString(regexp.QuoteMeta(path[end:])); subtree {
		expression.WriteString("(/.*)?")
	}
	return pattern{regexp.MustCompile("^" + strings.ToValidUTF8(expression.String(), "?") + "/?$"), literal}
}

// pathOf returns the path of a URL, and false for one on somebody else's host.
func pathOf(url string) (path string, local bool) {
	url, _, _ = strings.Cut(url, "?")
	url, _, _ = strings.Cut(url, "#")
	_, rest, absolute := strings.Cut(url, "://")
	if !absolute {
		return url, true
	}
	host, path, hasPath := strings.Cut(rest, "/")
	if !hasPath && strings.HasSuffix(host, hole) {
		return hole, true
	}
	name, _, _ := strings.Cut(host, ":")
	return "/" + path, !strings.Contains(name, ".") || strings.HasPrefix(name, "127.") || strings.Contains(name, hole) || slices.Contains([]string{"0.0.0.0", "example.com"}, name)
}

// mayReach reports whether a path that is partly known could be the route's. One of which nothing is known says nothing.
func mayReach(partial, route string) bool {
	if strings.Trim(partial, hole+"/") == "" {
		return false
	}
	route = parameter().ReplaceAllString(strings.TrimSuffix(route, "/"), hole)
	expression := strings.ReplaceAll(regexp.QuoteMeta(strings.TrimSuffix(partial, "/")), hole, ".*")
	matched, _ := regexp.MatchString("^"+expression+"$", route)
	return matched
}
