package uses

import (
	"slices"

	"neuralmind/nm-graph/internal/access"
	"neuralmind/schema/record"
)

type site struct {
	access.Site
	owner *symbol
}

// refer notes a reference, and returns the path.
func (w *walker) refer(at node, p path) path {
	if !p.Vague() {
		w.note(at, access.Referenced, p)
	}
	return p
}

func (w *walker) note(at node, role access.Role, p path) {
	w.sites = append(w.sites, site{access.Site{Line: w.above + w.text.LineAt(at.Start()), Role: role, Path: p}, w.owner})
}

// justNoted returns the position of the latest site if it is a reference to the path, or else -1.
func (w *walker) justNoted(p path) int {
	if last := len(w.sites) - 1; last >= w.settled && w.sites[last].Path == p && w.sites[last].Role == access.Referenced {
		return last
	}
	return -1
}

// instance turns the name of a type that was just visited into an instance of it.
func (w *walker) instance(p path) path {
	instance := p.Then(access.New)
	if i := w.justNoted(p); i >= 0 {
		w.sites[i].Path = instance
	}
	return instance
}

// base visits a type that the owner extends or implements.
func (w *walker) base(n node) path {
	first := len(w.sites)
	p := w.typeOf(n)
	if !n.Exists() || isComment(n) || w.owner.Kind.IsCallable() {
		return p
	}
	w.owner.Bases = append(w.owner.Bases, string(p))
	name := p
	if before, step := p.Split(); step.Arguments() != nil {
		name = before
	}
	if i := slices.IndexFunc(w.sites[first:], func(s site) bool { return s.Path == name }); i >= 0 {
		w.sites[first+i].Role = access.Extended
	}
	return p
}

// usages puts each site with its symbol. Only the first reference to a path is kept.
func (w *walker) usages() (usages []record.Usage) {
	if w.damaged {
		w.reassignByLine()
	}
	lists := map[*symbol][]byte{}
	seen := make(map[site]struct{}, len(w.sites))
	for _, s := range w.sites {
		key := s
		if s.Role == access.Referenced {
			key.Line = 0
		}
		if _, again := seen[key]; !again && (s.Role == access.Called || !isHopeless(s.Path)) {
			seen[key], lists[s.owner] = struct{}{}, s.Append(lists[s.owner])
		}
	}
	for i := range w.symbols {
		s := &w.symbols[i]
		s.Sites = string(lists[s])
		if path(s.Usage.Type) == unknown {
			s.Usage.Type = ""
		}
		if s.Sites != "" || s.Usage.Type != "" || s.Bases != nil || s.Members != nil || s.Takes > 0 || s.Variadic || s.Property || s.Local || s.Open || s.Static || s.Unnamed || s.Namespace != "" {
			usages = append(usages, s.Usage)
		}
	}
	return usages
}

func isHopeless(p path) bool { return len(p) >= len(unknown) && p[:len(unknown)] == unknown }
