package walk

import (
	"fmt"
	"maps"
	"path"
	"slices"
	"strings"

	"neuralmind/nm-index/internal/lookup"
	"neuralmind/nm-index/internal/segment"
	"neuralmind/nm-index/internal/store"
	"neuralmind/schema/record"
	"neuralmind/schema/words"
)

// commonName is the number of files beyond which sharing a name says nothing.
const commonName = 20

// offerByNames finds the ties that leave no edge: another platform's or backend's
// version of the same functions, and names in strings, documents and dynamic calls.
func (t ties) offerByNames(change record.Change, file *fileNodes, dependents tally) {
	const whenTouched = 3
	names := map[string]float64{}
	for _, symbol := range file.symbols {
		if symbol.Kind == record.KindSection || symbol.Kind == record.KindTest || strings.HasPrefix(symbol.Name, "__") {
			continue
		}
		if names[symbol.Name] = max(names[symbol.Name], 1); change.Touches(symbol.Lines) {
			names[symbol.Name] = whenTouched
		}
	}
	namesakes, mentions := tally{}, tally{}
	for _, name := range slices.Sorted(maps.Keys(names)) {
		definers := map[string]bool{change.Path: true}
		for _, definition := range lookup.Bare(t.snapshot, name) {
			definers[definition.File.Path()] = true
		}
		share(namesakes, definers, change.Path, names[name], fmt.Sprintf("defines %s, as %s does", name, path.Base(change.Path)))
		if term, ok := words.Joined(words.Parts(name)); ok {
			users := map[string]bool{change.Path: true}
			for user := range t.filesWithTerm(term, commonName) {
				users[user.Path()] = true
			}
			share(mentions, users, change.Path, names[name], fmt.Sprintf("mentions %s, from %s", name, path.Base(change.Path)))
		}
	}
	for path, mention := range mentions {
		if proven := dependents[path]; proven != nil {
			mention.reason = proven.reason
		}
	}
	t.offerAll("namesake", 0, namesakes)
	t.offerAll("mention", 0, mentions)
}

// share divides a weight among the files other than own, unless they are too many.
func share(found tally, paths map[string]bool, own string, weight float64, reason string) {
	for path := range paths {
		if path != own && len(paths) <= commonName {
			found.add(path, weight/float64(len(paths)-1), reason)
		}
	}
}

// filesWithTerm stops once it has more than limit files.
func (t ties) filesWithTerm(term string, limit int) map[store.File]bool {
	files := map[store.File]bool{}
	for _, layer := range t.snapshot.Content {
		for piece := range layer.Lookup(segment.FieldText, term).All() {
			if file := layer.Chunks()[layer.Pieces()[piece].Chunk].File; layer.Live(file) {
				files[store.File{Layer: layer, Number: file}] = true
			}
			if len(files) > limit {
				return files
			}
		}
	}
	return files
}
