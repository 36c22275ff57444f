package community

import (
	"cmp"
	"fmt"
	"maps"
	"math"
	"path"
	"slices"
	"strings"
)

const (
	// most is the share of a community's nodes that the folder in its name must hold.
	most = 0.6
	// Subfolders are named beside each other if each holds a notable share, and they hold enough together.
	notable        = 0.12
	together       = 0.45
	foldersPerName = 3
	filesPerName   = 3
	// rootName stands for the project's root, where a name has no other folder.
	rootName = "top-level files"
)

// isFiller reports whether a file or folder is so named by convention, whatever it holds.
func isFiller(name string) bool {
	switch strings.ToLower(name) {
	case "src", "source", "sources", "lib", "main", "java", "kotlin", "scala", "packages", "crates", "pkg",
		"index", "init", "__init__", "__main__", "mod", "package", "package-info", "module-info":
		return true
	}
	return false
}

// centrality says how well each file stands for its group: it is used within the
// group more than outside it, uses the group itself, and defines much.
func (p *grouping) centrality(uses []tie) []float64 {
	inside, all := make([]float64, len(p.files)), make([]float64, len(p.files))
	for _, t := range uses {
		if !p.core[t.from] {
			continue
		}
		if all[t.to] += t.weight; p.groupOf[t.from] == p.groupOf[t.to] {
			inside[t.to] += t.weight
			inside[t.from] += t.weight / 2
			all[t.from] += t.weight / 2
		}
	}
	for file, f := range p.files {
		inside[file] = (1 + inside[file]) * (1 + inside[file]) / (1 + all[file]) * math.Log(1+float64(f.Size))
	}
	return inside
}

// name gives a group's folder and its most central files, as in "shop/billing: invoice, tax".
// A group that only a folder holds together is named after that alone.
func (p *grouping) name(members []int, centrality []float64) string {
	core := slices.DeleteFunc(slices.Clone(members), func(file int) bool { return !p.core[file] })
	if len(core) == 0 {
		return cmp.Or(p.place(members), rootName)
	}
	place := p.place(core)
	said := strings.FieldsFunc(place, func(r rune) bool { return strings.ContainsRune("/{,}", r) })
	inPlace := len(said)
	slices.SortStableFunc(core, func(a, b int) int { return cmp.Compare(centrality[b], centrality[a]) })
	for _, file := range core {
		title := title(p.files[file].Path)
		repeats := func(other string) bool { return strings.EqualFold(other, title) }
		if len(said) < inPlace+filesPerName && !slices.ContainsFunc(said, repeats) {
			said = append(said, title)
		}
	}
	titles := strings.Join(said[inPlace:], ", ")
	if place == "" || titles == "" {
		return place + titles
	}
	return place + ": " + titles
}

// title is a file's name without its extension, or its folder's where that says more.
func title(file string) string {
	base := path.Base(file)
	stem := cmp.Or(strings.TrimSuffix(base, path.Ext(base)), base)
	if isFiller(stem) {
		for folder := range folders(file) {
			if name := path.Base(folder); !isFiller(name) {
				return name
			}
		}
	}
	return stem
}

// place is the deepest folder that holds most of the nodes, followed by a few of its
// subfolders if those do between them, as in "Illuminate/{Cache,Redis}".
func (p *grouping) place(members []int) string {
	share, size := map[string]float64{}, float64(p.size(members))
	for _, file := range members {
		for folder := range folders(p.files[file].Path) {
			share[folder] += float64(p.files[file].Size) / size
		}
	}
	ranked := slices.SortedFunc(maps.Keys(share), func(a, b string) int {
		return cmp.Or(cmp.Compare(share[b], share[a]), strings.Compare(a, b))
	})
	common := "."
	for _, folder := range ranked {
		if share[folder] >= most {
			common = folder // a folder sorts before those in it
		}
	}
	var parts []string
	held := 0.0
	for _, folder := range ranked {
		if path.Dir(folder) == common && share[folder] >= notable && len(parts) < foldersPerName {
			parts, held = append(parts, path.Base(folder)), held+share[folder]
		}
	}
	switch {
	case len(parts) > 1 && held >= together:
		return path.Join(shorten(common, 1), "{"+strings.Join(parts, ",")+"}")
	case common == ".":
		return ""
	}
	return shorten(common, 2)
}

// shorten keeps the last few of a folder's names that say something, or else its last.
func shorten(folder string, keep int) string {
	names := slices.Compact(slices.DeleteFunc(strings.Split(folder, "/"), isFiller))
	if len(names) == 0 {
		return path.Base(folder)
	}
	return strings.Join(names[max(0, len(names)-keep):], "/")
}

// unique numbers the repeats of a name.
func unique(name string, taken map[string]int) string {
	if taken[name]++; taken[name] > 1 {
		return fmt.Sprintf("%s (%d)", name, taken[name])
	}
	return name
}
