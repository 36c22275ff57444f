package nodeid

import (
	"crypto/sha1"
	"encoding/hex"
	"path"
	"slices"
	"strings"
)

// Files returns a distinct id for each of the sorted paths. Every member of a
// colliding group is renamed, so that an id never moves from one file to another.
func Files(paths []string) []string {
	ids := make([]string, len(paths))
	holders := make(map[string]int, len(paths))
	for i, file := range paths {
		ids[i] = File(file)
		holders[ids[i]]++
	}
	for i, file := range paths {
		if ids[i] != "" && holders[ids[i]] == 1 {
			continue
		}
		candidates := alternatives(file)
		free := slices.IndexFunc(candidates, func(id string) bool { return holders[id] == 0 })
		if free < 0 {
			free = len(candidates) - 1
		}
		ids[i] = candidates[free]
		holders[ids[i]]++
	}
	return ids
}

// alternatives lists the ids that a colliding file may take, best first.
func alternatives(file string) []string {
	var ids []string
	if id := UnicodeSlug(file); id != Slug(file) {
		ids = append(ids, id)
	}
	extension := path.Ext(file)
	stem := strings.TrimSuffix(file, extension)
	whole := sha1.Sum([]byte(file))
	return append(ids, Slug(stem+"_"+Digest(file)+extension), Slug(stem+"_"+hex.EncodeToString(whole[:])+extension))
}
