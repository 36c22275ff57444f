package uses

import (
	"slices"

	"neuralmind/schema/record"
)

// In a file with syntax errors, some symbols come from parts that were parsed again.

// visitParts reads those symbols. A part's uses replace the damaged tree's on the same lines.
func (w *walker) visitParts() {
	whole, fromTree := w.text, len(w.sites)
	for i := range w.symbols {
		if s := &w.symbols[i]; s.Part != nil && (s.parent.Part != s.Part || !s.parent.Node.Contains(s.Node)) {
			w.text, w.above, w.place = s.Part.Text, s.Part.Above, place{owner: s.parent}
			outer := w.openScope()
			w.value(s.Node)
			w.closeScope(outer)
		}
	}
	w.text, w.above = whole, 0
	if len(w.sites) == fromTree {
		return
	}
	reread := map[int]bool{}
	for _, s := range w.sites[fromTree:] {
		reread[s.Line] = true
	}
	kept := slices.DeleteFunc(w.sites[:fromTree:fromTree], func(s site) bool { return reread[s.Line] })
	w.sites = append(kept, w.sites[fromTree:]...)
}

// reassignByLine gives each use to the innermost symbol, where the damaged tree did not.
func (w *walker) reassignByLine() {
	innermost := map[int]*symbol{}
	for i := range w.symbols[1:] {
		s := &w.symbols[i+1]
		for line := s.Lines.First(); line <= s.Lines.Last() && s.Kind != record.KindField; line++ {
			innermost[line] = s
		}
	}
	for i := range w.sites {
		s := &w.sites[i]
		if inner := innermost[s.Line]; inner != nil && (!s.owner.Lines.Contains(record.Span{s.Line, s.Line}) || inner.Lines.Len() < s.owner.Lines.Len()) {
			s.owner = inner
		}
	}
}
