package boost

import (
	"path"
	"slices"

	"neuralmind/schema/filter"
	"neuralmind/schema/record"
)

// keepToFilter drops the hits, after the first few that the search gave, which the query's filter leaves out.
// Only the index knows a file's language, so an added file must have the extension of one that the search kept.
func (a *answer) keepToFilter(searched int) error {
	if a.query.Filter.IsZero() {
		return nil
	}
	matcher, err := filter.New(a.query.Filter)
	if err != nil {
		return err
	}
	given := a.hits[:searched]
	added := slices.DeleteFunc(a.hits[searched:], func(hit record.Hit) bool {
		extension := path.Ext(hit.Path)
		alike := slices.ContainsFunc(given, func(other record.Hit) bool {
			return other.Path == hit.Path || extension != "" && path.Ext(other.Path) == extension
		})
		return !matcher.KeepsPath(hit.Path) || !alike && !matcher.KeepsLanguage(hit.Path, "")
	})
	a.hits = a.hits[:searched+len(added)]
	return nil
}
