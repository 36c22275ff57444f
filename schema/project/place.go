package project

import (
	"path"
	"strings"
)

// InPlace reports whether a file is, or is inside, a place as people name one:
// by its whole path or by its last parts. Every file is in the empty place.
func InPlace(file, place string) bool {
	place = path.Clean(place)
	return place == "." || strings.Contains("/"+file+"/", "/"+place+"/")
}

// Under returns the test for being in a place. A place that some of the files
// have from the root is that one alone, and not others that end like it.
func Under(place string, files []string) func(file string) bool {
	fromRoot := func(file string) bool { return strings.HasPrefix(file+"/", path.Clean(place)+"/") }
	for _, file := range files {
		if fromRoot(file) {
			return fromRoot
		}
	}
	return func(file string) bool { return InPlace(file, place) }
}
