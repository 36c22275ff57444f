package lookup

import (
	"cmp"
	"maps"
	"math/bits"
	"slices"
	"strings"

	"github.com/agnivade/levenshtein"

	"neuralmind/nm-index/internal/segment"
	"neuralmind/nm-index/internal/store"
	"neuralmind/schema/words"
)

// minPart is the shortest text that is looked for inside longer names.
const minPart = 4

// Near returns up to limit definitions whose names are spelt most like text's last part.
func Near(snapshot *store.Snapshot, text string, limit int) []Definition {
	if parts := Split(text); len(parts) > 0 {
		text = parts[len(parts)-1]
	}
	wanted := strings.Join(words.Parts(text), "")
	distances, needed := map[string]int{}, letters(wanted)
	for _, layer := range snapshot.Content {
		for name := range layer.WithPrefix(segment.FieldExact, "") {
			// Each letter that a name lacks takes a slip, which rules out most names cheaply.
			if bits.OnesCount32(needed&^letters(name)) > slipsIn(wanted) {
				continue
			}
			if d, near := distance(wanted, strings.ToLower(strings.ReplaceAll(name, "_", ""))); near {
				distances[name] = d
			}
		}
	}
	names := slices.SortedFunc(maps.Keys(distances), func(a, b string) int {
		return cmp.Or(distances[a]-distances[b], strings.Compare(a, b))
	})
	var found []Definition
	for _, name := range names {
		definitions := Bare(snapshot, name)
		slices.SortStableFunc(definitions, func(a, b Definition) int { return strings.Compare(a.File.Path(), b.File.Path()) })
		if found = append(found, definitions...); len(found) >= limit {
			return found[:limit]
		}
	}
	return found
}

// letters has a bit for each of the letters a to z in a name, of either case.
func letters(name string) (set uint32) {
	for i := range len(name) {
		if letter := name[i] | 0x20 - 'a'; letter < 26 {
			set |= 1 << letter
		}
	}
	return set
}

// slipsIn allows a typing slip in every four letters, up to three.
func slipsIn(wanted string) int { return min(3, (len(wanted)+1)/4) }

// distance allows a few slips, or a name that holds the other.
func distance(wanted, name string) (d int, near bool) {
	slips := slipsIn(wanted)
	if extra := max(len(name)-len(wanted), len(wanted)-len(name)); extra > slips {
		return slips + extra, len(wanted) >= minPart && strings.Contains(name, wanted)
	}
	d = levenshtein.ComputeDistance(wanted, name)
	return d, d <= slips && wanted != ""
}
