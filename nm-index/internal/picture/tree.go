package picture

import (
	"cmp"
	"maps"
	"path"
	"slices"
	"strings"

	"neuralmind/nm-index/internal/store"
	"neuralmind/schema/record"
)

// The roles that a file has by its kind. The project's own code has none.
const (
	roleDocs = "docs"
	roleData = "data"
)

type node struct {
	record.MapNode
	parent   *node
	children []*node
	// liftedInto is set for a group that gave its children to another. An old link may still name it.
	liftedInto *node
	// sizes divides Size by role.
	sizes map[string]int
	// asides counts the files that have a role.
	asides int
	// stored is set for a file.
	stored store.File
}

type tree struct {
	snapshot *store.Snapshot
	root     *node
	// files are in order of path.
	files        []*node
	byPath, byID map[string]*node
}

// newTree lists the files at or under a path. They are not grouped yet.
func newTree(snapshot *store.Snapshot, within string) *tree {
	t := &tree{snapshot: snapshot, byPath: map[string]*node{}, byID: map[string]*node{}}
	for file := range snapshot.Content.Files() {
		if head := file.Layer.Head(file.Number); !file.Skipped() && record.Within(head.Path, within) {
			n := newFile(head.File, int(file.Row().Symbols))
			n.stored = file
			t.files, t.byPath[n.Path], t.byID[n.ID] = append(t.files, n), n, n
		}
	}
	slices.SortFunc(t.files, func(a, b *node) int { return strings.Compare(a.Path, b.Path) })
	return t
}

func newFile(file record.File, symbols int) *node {
	role := cmp.Or(string(file.Role), map[record.FileKind]string{record.FileDocument: roleDocs, record.FileData: roleData}[file.Kind])
	n := &node{
		MapNode: record.MapNode{
			ID: file.ID, Kind: record.MapFile, Detail: file.Language, Name: path.Base(file.Path), Path: file.Path, Line: 1,
			Size: 1 + symbols, Files: 1, Children: min(symbols, maxChildren), Role: role,
		},
		sizes: map[string]int{role: 1 + symbols},
	}
	if role != "" {
		n.asides = 1
	}
	return n
}

func newGroup(id, detail, name string, children []*node) *node {
	g := &node{MapNode: record.MapNode{ID: id, Kind: record.MapGroup, Detail: detail, Name: name}, children: children, sizes: map[string]int{}}
	for _, child := range children {
		g.Size, g.Files, g.asides = g.Size+child.Size, g.Files+child.Files, g.asides+child.asides
		for role, size := range child.sizes {
			g.sizes[role] += size
		}
	}
	g.Role = g.mainRole()
	return g
}

// mainRole needs nine tenths of a group, since tests are often several times the size of their
// code. Documents have few symbols, so for them half will do, with three files in four.
func (n *node) mainRole() string {
	if n.own()*2 >= n.Size {
		return ""
	}
	others := maps.Clone(n.sizes)
	delete(others, "")
	if role := commonest(others); n.own()*10 < n.Size || role == roleDocs && n.asides*4 > n.Files*3 {
		return role
	}
	return ""
}

// own is the size of the project's own code in the node.
func (n *node) own() int { return n.sizes[""] }

// group builds the tree, and returns what it is grouped by. Communities keep the names that ids give them.
func (t *tree) group(by string, ids []string) string {
	var top []*node
	if by == byCommunity {
		top = t.communities(ids)
	}
	if len(top) > 0 {
		t.root = newGroup("", "", "", top)
		t.lift(t.root, isOneOfFew)
	} else {
		by, t.root = byFolder, newGroup("", "", "", inFolders(folderPrefix, "", t.files))
		t.lift(t.root, dominates)
	}
	t.root.Open = true
	t.settle(t.root, maxTop)
	return by
}

// find returns the node with an id, or the file at a path.
func (t *tree) find(id string) *node {
	if n := cmp.Or(t.byID[id], t.byPath[id]); n != nil {
		for n.liftedInto != nil {
			n = n.liftedInto
		}
		return n
	}
	// The id of a symbol, or of a group of them, holds that of its file.
	for _, file := range t.files {
		if strings.HasPrefix(id, file.ID+"__") || strings.HasSuffix(id, ":"+file.ID) {
			t.addSymbols(file)
		}
	}
	return t.byID[id]
}

// open opens a node and all that holds it.
func (t *tree) open(n *node) {
	for ; n != nil; n = n.parent {
		if n.Kind == record.MapFile {
			t.addSymbols(n)
		}
		n.Open = len(n.children) > 0
	}
}

// shown returns the node that stands for n in the picture, which is n if that is shown or open.
func (n *node) shown() *node {
	for !n.parent.Open {
		n = n.parent
	}
	return n
}

// holders gives each folder the node that holds most of its files, and lists only what differs from the folder above.
func (t *tree) holders() map[string]string {
	votes := poll[string]{}
	for _, file := range t.files {
		votes.add(file.Path, file.shown().ID)
	}
	winners, holders := votes.winners(), map[string]string{}
	for folder, id := range winners {
		if folder == "" || winners[above(folder)] != id {
			holders[folder] = id
		}
	}
	for _, file := range t.files {
		if id := file.shown().ID; winners[above(file.Path)] != id {
			holders[file.Path] = id
		}
	}
	return holders
}
