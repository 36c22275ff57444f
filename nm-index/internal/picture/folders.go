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
			child = newGroup(idPrefix+path, detailFolder, "", inFolders(idPrefix, inner, files[:count]))
			child.Path = path
		}
		child.Name = tail(child.Path[len(folder):])
		children, files = append(children, child), files[count:]
	}
	return children
}

// gather puts the files of some roles in a group of their own, if they would crowd the code that is beside them.
func (n *node) gather(idPrefix, name string, roles ...string) {
	const few = 3
	var loose, rest []*node
	for _, child := range n.children {
		if child.Kind == record.MapFile && slices.Contains(roles, child.Role) {
			loose = append(loose, child)
		} else {
			rest = append(rest, child)
		}
	}
	if len(loose) > few && len(rest) > 0 && n.Role == "" {
		n.children = append(rest, newGroup(idPrefix+n.ID, detailFolder, name, loose))
	}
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
		winners[folder] = commonest(votes)
	}
	return winners
}

// commonest returns the key with the highest count, and of equals the least.
func commonest[T cmp.Ordered](counts map[T]int) T {
	return slices.MaxFunc(slices.Sorted(maps.Keys(counts)), func(a, b T) int { return counts[a] - counts[b] })
}
