package community

import (
	"iter"
	"strings"
)

const (
	// A folder with more than crowded ungrouped files gives each subfolder
	// that has at least roomy of them a community of its own.
	crowded = 100
	roomy   = 20
	// minFolder is the fewest files that make a top-level folder a community.
	minFolder = 3
)

// folders yields the folders that a path is in, innermost first, without the project's root.
func folders(path string) iter.Seq[string] {
	return func(yield func(string) bool) {
		for i := strings.LastIndexByte(path, '/'); i > 0 && yield(path[:i]); {
			i = strings.LastIndexByte(path[:i], '/')
		}
	}
}

// census counts the files at or below a folder.
type census struct {
	files, grouped float64
	votes          votes
}

// joinFolders puts each remaining file in the group that prevails in the nearest
// folder that has one. Code at the project's root joins the code beside it.
func (p *grouping) joinFolders() {
	below, root := p.censuses(), votes{}
	for file, group := range p.groupOf {
		if p.core[file] && !strings.Contains(p.files[file].Path, "/") {
			root[group]++
		}
	}
	for file, f := range p.files {
		switch {
		case p.groupOf[file] != none:
		case strings.Contains(f.Path, "/"):
			p.groupOf[file] = prevailing(f.Path, below)
		case f.IsOwnCode():
			p.groupOf[file] = root.winner()
		}
	}
}

func (p *grouping) censuses() map[string]*census {
	below := map[string]*census{}
	for file, group := range p.groupOf {
		for folder := range folders(p.files[file].Path) {
			if below[folder] == nil {
				below[folder] = &census{votes: votes{}}
			}
			c := below[folder]
			if c.files++; group != none {
				c.grouped++
				c.votes[group]++
			}
		}
	}
	return below
}

// prevailing lets a folder decide only if a third of its files have a group, so that
// one script does not take a whole manual with it. A folder further up must also be
// mostly in one group, or a large neighbour would swallow every unlinked folder.
func prevailing(path string, below map[string]*census) int {
	own := true
	for folder := range folders(path) {
		c := below[folder]
		if winner := c.votes.winner(); 3*c.grouped >= c.files && (own || 2*c.votes[winner] > c.grouped) {
			return winner
		}
		own = false
	}
	return none
}

// groupByFolder makes groups of the files that are still left.
func (p *grouping) groupByFolder() {
	left, groups := p.censuses(), map[string]int{}
	for file, f := range p.files {
		if p.groupOf[file] != none {
			continue
		}
		home := homeFolder(f.Path, left)
		if _, ok := groups[home]; !ok {
			groups[home] = p.groups
			p.groups++
		}
		p.groupOf[file] = groups[home]
	}
}

// homeFolder descends from the root while the folders hold enough ungrouped files.
func homeFolder(path string, below map[string]*census) (home string) {
	enough := float64(minFolder)
	for i := range len(path) {
		if path[i] != '/' {
			continue
		}
		left := below[path[:i]].files - below[path[:i]].grouped
		if left < enough {
			break
		}
		if home, enough = path[:i], roomy; left <= crowded {
			break
		}
	}
	return home
}
