package picture

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"neuralmind/schema/record"
)

const folderPrefix = "folder:"

// above returns the folder of a file or folder. Folders end in a slash, but for the root, which is empty.
func above(path string) string {
	return path[:strings.LastIndex(strings.TrimSuffix(path, "/"), "/")+1]
}

// commonFolder is the deepest folder that holds all of the sorted files.
func commonFolder(files []*node) string {
	folder := above(files[0].Path)
	for !strings.HasPrefix(files[len(files)-1].Path, folder) {
		folder = above(folder)
	}
	return folder
}

// inFolders returns what is directly in a folder, given the sorted files under it.
// A folder that holds only one thing gives way to that thing.
func inFolders(idPrefix, folder string, files []*node) (children []*node) {
	for len(files) > 0 {
		count := 1
		if name, _, nested := strings.Cut(files[0].Path[len(folder):], "/"); nested {
			inner := folder + name + "/"
			for count < len(files) && strings.HasPrefix(files[count].Path, inner) {
				count++
			}
		}
		child := files[0]
		if count > 1 {
			inner := commonFolder(files[:count])
			path := strings.TrimSuffix(inner, "/")
			child = newGroup(idPrefix+path, detailFolder, path[len(folder):], inFolders(idPrefix, inner, files[:count]))
			child.Path = path
		}
		children, files = append(children, child), files[count:]
	}
	return children
}

// gatherLoose puts the licences, settings and such that litter a project's root into one group.
func gatherLoose(top []*node) []*node {
	const few = 3
	var loose, rest []*node
	for _, n := range top {
		if n.Kind == record.MapFile && n.own() == 0 && above(n.Path) == "" {
			loose = append(loose, n)
		} else {
			rest = append(rest, n)
		}
	}
	if len(loose) <= few || len(rest) == 0 {
		return top
	}
	return append(rest, newGroup(folderPrefix+".", detailFolder, "other top-level files", loose))
}

// poll counts, for each folder, the votes of the files under it.
type poll[T cmp.Ordered] map[string]map[T]int

func (p poll[T]) add(path string, vote T) {
	for path != "" {
		if path = above(path); p[path] == nil {
			p[path] = map[T]int{}
		}
		p[path][vote]++
	}
}

func (p poll[T]) winners() map[string]T {
	winners := map[string]T{}
	for folder, votes := range p {
		winners[folder] = slices.MaxFunc(slices.Sorted(maps.Keys(votes)), func(a, b T) int { return votes[a] - votes[b] })
	}
	return winners
}
