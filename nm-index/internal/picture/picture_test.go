package picture

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"neuralmind/schema/record"
)

// byFolders groups files that have no symbols.
func byFolders(paths []string) *tree {
	t := &tree{byPath: map[string]*node{}, byID: map[string]*node{}}
	for i, path := range slices.Compact(slices.Sorted(slices.Values(paths))) {
		n := newFile(record.File{Path: path, ID: fmt.Sprint("f", i)}, 0)
		t.files, t.byPath[path] = append(t.files, n), n
	}
	t.group(byFolder, nil)
	return t
}

func randomPaths(random *rand.Rand) (paths []string) {
	width := 1 + random.IntN(60)
	for range 1 + random.IntN(2500) {
		path := fmt.Sprint("x", random.IntN(2000), ".go")
		for range random.IntN(4) {
			path = fmt.Sprint("d", random.IntN(width), "/", path)
		}
		paths = append(paths, path)
	}
	return paths
}

func checkShape(t *testing.T, n *node, limit int) {
	files, names := 0, map[string]bool{}
	for _, child := range n.children {
		files, names[child.Name] = files+child.Files, true
		if child.Kind == record.MapGroup {
			checkShape(t, child, maxChildren)
		}
	}
	if count := len(n.children); count > limit || count != n.Children || len(names) != count || files != n.Files || count < 2 && n.parent != nil {
		t.Fatalf("%q has %d children with %d names, and %d of its %d files", n.ID, count, len(names), files, n.Files)
	}
}

func TestAnyTreeIsBoundedAndLosesNoFile(t *testing.T) {
	for seed := range uint64(12) {
		random := rand.New(rand.NewPCG(seed, 0))
		tree := byFolders(randomPaths(random))
		checkShape(t, tree.root, maxTop)
		revealed := tree.files[random.IntN(len(tree.files))]
		if tree.open(revealed.parent); revealed.shown() != revealed {
			t.Fatalf("seed %d: %s is hidden", seed, revealed.Path)
		}
		holders := tree.holders()
		for _, file := range tree.files {
			place := file.Path
			for holders[place] == "" && place != "" {
				place = above(place)
			}
			if holders[place] != file.shown().ID {
				t.Fatalf("seed %d: %s is in %s, not %s", seed, file.Path, file.shown().ID, holders[place])
			}
		}
	}
}

func TestAHugeFolderStaysShallow(t *testing.T) {
	var paths []string
	for i := range 5000 {
		paths = append(paths, fmt.Sprintf("flat/%d.go", i))
	}
	tree := byFolders(paths)
	checkShape(t, tree.root, maxTop)
	for _, file := range tree.files {
		depth := 0
		for n := file; n != tree.root; n = n.parent {
			depth++
		}
		if depth > 4 {
			t.Fatalf("%s is %d deep", file.Path, depth)
		}
	}
}

func TestADominantFolderGivesWayAndKeepsItsID(t *testing.T) {
	tree := byFolders([]string{"src/app/a/1.go", "src/app/a/2.go", "src/app/b/c/1.go", "src/app/b/c/2.go", "tools/1.go"})
	var names []string
	for _, n := range tree.root.children {
		names = append(names, n.Name)
	}
	if got := strings.Join(names, " "); got != "a b/c tools/1.go" || tree.find("folder:src/app") != tree.root {
		t.Errorf("the top is %q", got)
	}
}

func TestShorten(t *testing.T) {
	got := shorten([]string{
		"shop/{billing,tax}: invoice, rate, vat", "shop/cart: basket, total, discounts, coupons", "shop: app", "web/{pages,templates}: storefront", "docs",
	})
	if want := []string{"billing + tax: invoice", "cart: basket, total", "app", "web/{pages,templates}", "docs"}; !slices.Equal(got, want) {
		t.Errorf("got %q", got)
	}
}

func TestStrongestSparesThePictureAHub(t *testing.T) {
	paths := []string{"a.go", "b.go", "c.go", "d.go", "e.go", "t/1.go", "t/2.go"}
	tree, all := byFolders(paths), sums{}
	tree.find("folder:t").Role = string(record.RoleTest)
	for i, path := range paths[:5] {
		all.add(tree.byPath["t/1.go"], tree.byPath[path], "", 10+i, float64(10+i))
	}
	all.add(tree.byPath["a.go"], tree.byPath["b.go"], "", 1, 1)
	all.add(tree.byPath["b.go"], tree.byPath["a.go"], "", 2, 2)
	var got []string
	for _, e := range strongest(all.edges()) {
		got = append(got, fmt.Sprint(e.source.Name, ">", e.target.Name, " ", e.Count))
	}
	if want := []string{"t>e.go 14", "t>d.go 13", "t>c.go 12", "b.go>a.go 3"}; !slices.Equal(got, want) {
		t.Errorf("got %q", got)
	}
}
