package routes

import (
	"cmp"
	"slices"
	"strings"

	"neuralmind/schema/record"
)

// endpoint is a route at one of its addresses.
type endpoint struct {
	route
	address
	pattern pattern
	// requests reach it, and doubtful ones may.
	requests []request
	doubtful bool
}

func (e *endpoint) whole() string { return e.address.path }

func (e *endpoint) unknown() bool { return strings.Contains(e.method+e.whole(), hole) }

// sameRoute reports whether both come of one registration.
func (e *endpoint) sameRoute(other *endpoint) bool {
	return e.site == other.site && e.method == other.method && (e.route.path == other.route.path || e.route.path == hole)
}

func (e *endpoint) answers(r request) bool {
	return (e.method == anyMethod || e.method == r.method) && (!e.file.isTest || e.file == r.file) // a test's own routes serve no other
}

// endpoints lists every address of every route, without those that a better reading of the same line replaces.
func (p *program) endpoints() (all []*endpoint) {
	bySite := map[site][]*endpoint{}
	for _, r := range p.routes {
		for _, above := range r.router.addresses() {
			e := &endpoint{route: r, address: address{cmp.Or(join(above.path, r.path), "/"), above.ofTest || r.file.isTest}}
			if !slices.ContainsFunc(bySite[r.site], func(other *endpoint) bool { return e.method == other.method && e.address == other.address }) {
				e.pattern = compile(e.whole(), r.router.framework.module == "net/http")
				all, bySite[r.site] = append(all, e), append(bySite[r.site], e)
			}
		}
	}
	return slices.DeleteFunc(all, func(e *endpoint) bool {
		return e.unknown() && slices.ContainsFunc(bySite[e.site], func(other *endpoint) bool {
			return !other.ofTest && e.sameRoute(other) && (!other.unknown() || len(other.whole()) > len(e.whole()))
		})
	})
}

// deliver gives a request to the endpoints that it reaches, and reports whether enough of it is known to tell.
func deliver(r request, all []*endpoint) (known bool) {
	path, local := pathOf(r.url)
	if !local {
		return true
	}
	// What comes before the first slash is taken for a host, provided that a route then fits.
	rooted := strings.TrimPrefix(path, hole)
	var best *endpoint
	for _, e := range all {
		fits := rooted != "" && !e.unknown() && e.answers(r) && e.pattern.expression.MatchString(rooted)
		if fits && (best == nil || cmp.Or(cmp.Compare(e.pattern.literal, best.pattern.literal), cmp.Compare(e.nearness(r), best.nearness(r))) > 0) {
			best = e
		}
	}
	known = best != nil || r.method != "" && !strings.Contains(path, hole)
	for _, e := range all {
		if best != nil && (e.sameRoute(best) && best.ofTest || e.address == best.address && e.method == best.method && e.nearness(r) == best.nearness(r)) {
			e.requests = append(e.requests, r)
		}
		if !known && (r.method == "" || e.answers(r)) {
			e.doubtful = e.doubtful || e.pattern.expression.MatchString(cmp.Or(rooted, hole)) || mayReach(path, e.whole())
		}
	}
	return known
}

// nearness chooses between two applications in one repository that have the same route.
func (e *endpoint) nearness(r request) (shared int) {
	for shared < min(len(e.file.path), len(r.file.path)) && e.file.path[shared] == r.file.path[shared] {
		shared++
	}
	return shared
}

// cover crosses the routes with the requests.
func (p *program) cover() ([]record.Endpoint, record.Routing) {
	all := p.endpoints()
	survey := record.Routing{Frameworks: []string{}, UnknownRequests: []record.TestRequest{}}
	survey.Database = slices.ContainsFunc(p.files, func(f *file) bool { return f.usesDatabase })
	for _, r := range p.requests {
		if unknown := r.record(); !deliver(r, all) && !slices.Contains(survey.UnknownRequests, unknown) {
			survey.UnknownRequests = append(survey.UnknownRequests, unknown)
		}
	}
	var found []record.Endpoint
	for _, e := range all {
		if !e.ofTest {
			found = append(found, p.judge(e, survey.Database))
			survey.Frameworks = append(survey.Frameworks, e.router.framework.name)
		}
	}
	slices.Sort(survey.Frameworks)
	survey.Frameworks = slices.Compact(survey.Frameworks)
	slices.SortStableFunc(found, func(a, b record.Endpoint) int {
		return cmp.Or(cmp.Compare(a.Route, b.Route), cmp.Compare(a.Method, b.Method))
	})
	return found, survey
}

func (r request) record() record.TestRequest {
	return record.TestRequest{Method: shown(cmp.Or(r.method, hole)), URL: shown(r.url), Path: r.file.path, Line: r.line, Skipped: r.skipped}
}

func (p *program) judge(e *endpoint, database bool) record.Endpoint {
	found := record.Endpoint{
		Method: shown(e.method), Route: shown(e.whole()), Path: e.file.path, Line: e.line, Framework: e.router.framework.name, Requests: []record.TestRequest{},
	}
	tests := map[*test]bool{}
	var runs, live, faked bool
	for _, r := range e.requests {
		if tests[r.test] = true; !slices.Contains(found.Requests, r.record()) {
			found.Requests = append(found.Requests, r.record())
		}
		if !r.skipped {
			uses, fakes := p.database(r.test.file)
			runs, live, faked = true, live || uses && !fakes, faked || fakes
		}
	}
	switch found.Tests = len(tests); {
	case e.unknown():
		found.Status, found.Reason = record.EndpointUnknown, "its whole path cannot be read from the source"
	case runs && !database:
		found.Status = record.EndpointTested
	case live:
		found.Status = record.EndpointLive
	case e.doubtful:
		found.Status, found.Reason = record.EndpointUnknown, "a request that is only partly known may reach it"
	case faked:
		found.Status, found.Reason = record.EndpointMockOnly, "the database is mocked or in memory"
	case runs:
		found.Status, found.Reason = record.EndpointMockOnly, "no database set-up was seen in its tests"
	case len(tests) > 0:
		found.Status, found.Reason = record.EndpointSkipped, "every test is skipped, or behind a skip guard"
	default:
		found.Status, found.Reason = record.EndpointUntested, "no test requests it"
	}
	return found
}
