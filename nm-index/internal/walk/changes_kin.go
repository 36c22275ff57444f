package walk

import (
	"maps"
	"math"
	"path"
	"slices"
	"strings"

	"neuralmind/nm-index/internal/segment"
	"neuralmind/schema/record"
	"neuralmind/schema/words"
)

var (
	// testWords are what conventions add to a file's name to name its test.
	testWords = []string{"test", "tests", "spec", "specs", "suite", "unittest"}
	// folderFiles are the names of files that stand for their folder.
	folderFiles = []string{"index", "mod", "init"}
	headers     = []string{".h", ".hh", ".hpp", ".hxx"}
)

// subject returns the words that say what a file is about: "cart" for
// cart.go, CartTest.java, test_cart.py, cart.spec.ts and cart/index.js alike.
func subject(file string) []string {
	base := strings.TrimSuffix(path.Base(file), path.Ext(file))
	parts := slices.DeleteFunc(words.Parts(strings.TrimSuffix(base, ".d")), func(part string) bool { return slices.Contains(testWords, part) })
	if len(parts) == 0 || len(parts) == 1 && slices.Contains(folderFiles, parts[0]) {
		parts = words.Parts(path.Base(path.Dir(file)))
	}
	return stems(parts)
}

func stems(parts []string) []string {
	for i, part := range parts {
		parts[i] = words.Stem(part)
	}
	return parts
}

// overlap is the share of all the words that both lists have.
func overlap(a, b []string) float64 {
	both := 0
	for _, word := range a {
		if slices.Contains(b, word) {
			both++
		}
	}
	return min(1, float64(both)/float64(max(1, len(a)+len(b)-both)))
}

// offerKin offers the files that are named after the changed one.
func (t ties) offerKin(change record.Change) {
	own, alike, twins := subject(change.Path), tally{}, tally{}
	for _, other := range t.namedWith(own) {
		likeness := overlap(own, subject(other))
		// Of a file that is deleted or not indexed, only the extension says what it is.
		if other == change.Path || likeness < 1.0/3 || t.file(change.Path) == nil && path.Ext(other) != path.Ext(change.Path) {
			continue
		}
		reason := "is named like " + path.Base(change.Path)
		if bond := t.bond(change.Path, other); likeness == 1 && bond != "" {
			reason = bond + " " + path.Base(change.Path)
			// Of several tests named cart, the one whose folders mirror the file's is its own.
			twins.add(other, math.Exp(4*overlap(folderWords(change.Path), folderWords(other))), reason)
		}
		alike.add(other, likeness*likeness, reason)
	}
	t.offerAll("alike", 0, alike)
	t.offerAll("twin", 0, twins)
}

func folderWords(file string) []string {
	return slices.DeleteFunc(words.Parts(path.Dir(file)), func(part string) bool { return slices.Contains(testWords, part) })
}

// namedWith returns the files whose name has one of the terms, or that stand for a folder which has.
func (t ties) namedWith(terms []string) []string {
	paths := map[string]bool{}
	for _, layer := range t.snapshot.Content {
		for _, term := range terms {
			for _, field := range []segment.Field{segment.FieldStem, segment.FieldFolder} {
				for file := range layer.Lookup(field, term).All() {
					if layer.Live(file) && layer.Files()[file].Flags&segment.FileSkipped == 0 {
						paths[layer.Path(file)] = true
					}
				}
			}
		}
	}
	return slices.Sorted(maps.Keys(paths))
}

// bond says what other is to the changed file, given that they have one subject, or nothing.
func (t ties) bond(changed, other string) string {
	theirs := t.file(other).head
	if theirs.Kind != record.FileCode {
		return ""
	}
	ours := record.File{Language: theirs.Language} // all that can be assumed of a deleted file
	if file := t.file(changed); file != nil {
		ours = file.head.File
	}
	isHeader := func(file string) bool { return slices.Contains(headers, path.Ext(file)) }
	switch {
	case family(ours.Language) != family(theirs.Language):
		return ""
	case theirs.Role == record.RoleTest && ours.Role != record.RoleTest:
		return "is the test of"
	case theirs.Role != record.RoleTest && ours.Role == record.RoleTest:
		return "is tested by"
	case isHeader(other) && !isHeader(changed):
		return "is the header of"
	case isHeader(changed) && !isHeader(other):
		return "is the source file of"
	}
	return ""
}
