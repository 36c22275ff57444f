package tree

import (
	"context"
	"slices"

	"neuralmind/nm-graph/internal/gitignore"
	"neuralmind/schema/project"
)

// SurveyOptions widen or narrow a [Survey].
type SurveyOptions struct {
	// Ignored takes in the files that git ignores, and OwnRules leaves out what .neuralmindignore does.
	Ignored, OwnRules bool
}

// Surveyed is all that could be committed or indexed.
type Surveyed struct {
	Listing
	// Tracked holds the files that git tracks.
	Tracked map[string]bool
	// Ignored counts the files that git ignores and that are not listed.
	Ignored int
}

// IsWorktree reports whether the entry is another checkout, which was not entered.
func (e Entry) IsWorktree() bool { return e.Skip == skipWorktree }

// Survey lists the project without the settings that keep files out of the index.
func Survey(ctx context.Context, p project.Project, options SurveyOptions) (Surveyed, error) {
	l := lister{root: p.Root, withIgnored: true, tracked: map[string]bool{}}
	if err := l.configure(p); err != nil {
		return Surveyed{}, err
	}
	l.settings.Include, l.settings.Exclude = nil, nil
	if !options.OwnRules {
		l.own, l.outer, l.defaults = nil, nil, gitignore.Rules{}.With("", defaultSkips)
	}
	if err := l.gather(ctx, p); err != nil {
		return Surveyed{}, err
	}
	all := len(l.Entries)
	if !options.Ignored && p.Git != nil {
		l.Entries = slices.DeleteFunc(l.Entries, func(e Entry) bool { return e.Skip == skipIgnored })
	}
	ignored := all - len(l.Entries)
	for i := range l.Entries {
		l.readmit(&l.Entries[i])
	}
	return Surveyed{l.finish(), l.tracked, ignored}, nil
}

// readmit takes back a file that only git's rules left out, unless a package manager put it there.
func (l *lister) readmit(e *Entry) {
	switch {
	case e.Skip != nil && e.Skip != skipIgnored && e.Skip != skipTrackedIgnored:
	case l.own.Ignores(e.Path, false):
		e.Skip = skipOwnRules
	case !l.tracked[e.Path] && l.defaults.Ignores(e.Path, false):
		e.Skip = skipByDefault
	default:
		e.Skip = nil
	}
}
