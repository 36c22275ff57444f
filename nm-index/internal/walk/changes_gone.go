package walk

import (
	"cmp"
	"fmt"
	"path"
	"regexp"
	"strings"

	"neuralmind/nm-index/internal/lookup"
	"neuralmind/nm-index/internal/segment"
	"neuralmind/nm-index/internal/store"
	"neuralmind/schema/record"
	"neuralmind/schema/words"
)

// maxRead bounds the files that are read for one name.
const maxRead = 500

// offerLeftBehind offers the files that still use a name that the change took away.
// Their edges went with the definition, so only their text can tell.
func (t ties) offerLeftBehind(change record.Change) {
	dependents := map[string]bool{}
	t.addSources(dependents, segment.FieldToFile, change.Path)
	former := cmp.Or(change.OldPath, change.Path)
	module := strings.TrimSuffix(path.Base(former), path.Ext(former))
	near, far := tally{}, tally{}
	for _, name := range change.Gone {
		reason := fmt.Sprintf("still mentions %s, which %s no longer defines", name, path.Base(change.Path))
		for user, text := range t.usersOfLost(name) {
			// A file that shows no sign of knowing the changed one may mean a library's name.
			if dependents[user] || path.Dir(user) == path.Dir(former) || strings.Contains(text, module) {
				near.add(user, 1, reason)
			} else if !isPlain(name) {
				far.add(user, 1, reason)
			}
		}
	}
	t.offerAll("left_behind", 1, near)
	t.offerAll("lost_name", 1, far)
}

// usersOfLost returns the text of the files that use a name, by path, unless it is still defined.
func (t ties) usersOfLost(name string) map[string]string {
	definers := map[store.File]bool{}
	for _, other := range lookup.Bare(t.snapshot, name) {
		if other.File.Row().Flags&segment.FileTest == 0 { // a test's own helper replaces nothing
			return nil
		}
		definers[other.File] = true
	}
	terms := words.Terms(name)
	if len(terms) == 0 {
		return nil
	}
	use, users := usePattern(name), map[string]string{}
	for file := range t.filesWithTerm(terms[len(terms)-1], maxRead) {
		text := file.Layer.Text(file.Number, record.Span{1, int(file.Row().Lines)})
		if !definers[file] && strings.Contains(text, name) && use.MatchString(text) {
			users[file.Path()] = text
		}
	}
	return users
}

// isPlain reports whether a name is one word, such as "total", which prose and other code have too.
func isPlain(name string) bool { return len(words.Parts(name)) == 1 }

// usePattern matches a whole identifier, and a plain one only where it is called.
func usePattern(name string) *regexp.Regexp {
	const boundary = `[^\pL\pN_]`
	after := boundary
	if isPlain(name) {
		after = `\(`
	}
	return regexp.MustCompile(`(^|` + boundary + `)` + regexp.QuoteMeta(name) + after)
}
