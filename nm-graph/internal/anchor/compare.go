package anchor

import (
	"cmp"
	"path"
	"strings"

	"neuralmind/schema/record"
)

const (
	// maxSearched is how many changed files are searched for code that has moved.
	maxSearched = 200
	maxRenames  = 10
)

// take gives an anchor the fingerprint that it lacks: that of the blob or the
// commit that it names, or else of the working tree.
func (c *checkout) take(a record.Anchor) record.Anchor {
	var decided version
	switch {
	case a.Fingerprint != "":
		return a
	case a.Blob != "":
		decided = c.stored(a.Blob, a.Path)
	case a.Commit != "":
		if decided = c.committed(a.Commit, a.Path); !decided.exists() { // it is yet to be written
			return a
		}
	}
	if !decided.exists() {
		decided, a.Commit = c.working(a.Path), c.head
	}
	a.Fingerprint, a.Blob = decided.print(a.Symbol), decided.blob
	return a
}

// compare says whether HEAD has changed an anchor's code. An anchor whose code HEAD
// has moves up to it, so the next comparison starts from there.
func (c *checkout) compare(a record.Anchor) record.Anchor {
	a.Change = ""
	if c.project.Git == nil {
		return judge(a, c.working(a.Path).print(a.Symbol))
	}
	if c.head == "" {
		return a
	}
	was := cmp.Or(a.Was, a.Path)
	at, now := c.locate(a, was)
	if found := printOf(a, now); found != "" && (found == a.Fingerprint || a.Fingerprint == "") {
		return record.Anchor{Path: at, Symbol: a.Symbol, Fingerprint: found, Blob: now.blob, Commit: c.head}
	} else if c.untouched(a, was, at, found) {
		return a
	}
	if a.Path, a.Was = at, ""; at != was {
		a.Was = was
	}
	return judge(a, now.print(a.Symbol))
}

func judge(a record.Anchor, found string) record.Anchor {
	switch {
	case a.Fingerprint == "" || found == a.Fingerprint:
		a.Fingerprint = found
	case found == "":
		a.Change = record.AnchorDeleted
	default:
		a.Change = record.AnchorChanged
	}
	return a
}

// printOf spares the parsing of a file that is known to have the code.
func printOf(a record.Anchor, v version) string {
	if a.Blob != "" && v.blob == a.Blob && a.Fingerprint != "" {
		return a.Fingerprint
	}
	return v.print(a.Symbol)
}

// untouched reports whether HEAD has what it had when it parted from the anchor's commit.
// Then the code is not committed yet, or this branch is older: neither has changed it.
func (c *checkout) untouched(a record.Anchor, was, at, found string) bool {
	if a.Commit == "" {
		return found == ""
	}
	base := strings.TrimSpace(c.ask("merge-base", "--end-of-options", a.Commit, c.head))
	return base != "" && found == cmp.Or(c.committed(base, was).print(a.Symbol), c.committed(base, at).print(a.Symbol))
}

// locate finds an anchor's file in HEAD. If the code is not where it was,
// it has gone with a renamed file, or unchanged into another.
func (c *checkout) locate(a record.Anchor, was string) (at string, now version) {
	at, now = was, c.committed(c.head, was)
	if printOf(a, now) != "" || a.Commit == "" {
		return at, now
	}
	searched, changes := 0, c.diff(a.Commit, c.head)
	if !now.exists() {
		if at = renamed(changes, was); at == "" {
			at = cmp.Or(c.followRenames(a.Commit, was), was)
		}
		now = c.committed(c.head, at)
	}
	for _, changed := range changes {
		if printOf(a, now) != "" || a.Fingerprint == "" || searched == maxSearched {
			break
		}
		if !changed.deleted && path.Ext(changed.path) == path.Ext(was) {
			searched++
			if other := c.committed(c.head, changed.path); other.print(a.Symbol) == a.Fingerprint {
				return changed.path, other
			}
		}
	}
	return at, now
}

func renamed(changes []change, from string) string {
	for _, changed := range changes {
		if changed.from == from {
			return changed.path
		}
	}
	return ""
}

// followRenames goes commit by commit, for a file that has changed too much to be recognised in one step.
func (c *checkout) followRenames(since, file string) string {
	for range maxRenames {
		removal := strings.TrimSpace(c.ask("rev-list", "--max-count=1", "--end-of-options", c.head, "^"+since, "--", c.fromTop(file)))
		if removal == "" {
			break
		}
		if file = renamed(c.diff(removal), file); file == "" || c.committed(c.head, file).exists() {
			return file
		}
	}
	return ""
}
