package picture

import (
	"fmt"
	"path"
	"strings"

	"neuralmind/schema/record"
)

// labelWidth is how long a name may grow by words that it could do without.
const labelWidth = 26

// shorten fits communities' names, such as "shop/{billing,tax}: invoice, rate, vat", to a label.
// A first folder that many of them share tells none apart.
func shorten(names []string) []string {
	firstFolder := func(name string) string { return name[:max(0, strings.IndexAny(name, "/:"))] }
	place := func(name string) string { return name[:max(0, strings.Index(name, ": "))] }
	shared, places := map[string]int{}, map[string]int{}
	for _, name := range names {
		shared[firstFolder(name)]++
		places[place(name)]++
	}
	short := make([]string, len(names))
	for i, name := range names {
		placeSuffices := strings.Contains(place(name), "{") && places[place(name)] == 1
		if first := firstFolder(name); first != "" && shared[first] > max(2, len(names)/3) {
			name = strings.TrimLeft(name[len(first):], "/: ")
		}
		for len(name) > labelWidth && strings.Contains(name, ", ") {
			name = name[:strings.LastIndex(name, ", ")]
		}
		if placeSuffices && len(name) > labelWidth {
			name = place(name)
		}
		if strings.HasPrefix(name, "{") {
			name = strings.NewReplacer("{", "", "}", "", ", ", ", ", ",", " + ").Replace(name)
		}
		short[i] = name
	}
	return short
}

// tail keeps as many of a path's last names as fit a label.
func tail(path string) string {
	for len(path) > labelWidth && strings.Contains(path, "/") {
		_, path, _ = strings.Cut(path, "/")
	}
	return path
}

// tellApart gives siblings of one name more of their paths or titles, and numbers those that are still alike.
func tellApart(siblings []*node) {
	for grew := true; grew; {
		grew = false
		counts := map[string]int{}
		for _, n := range siblings {
			counts[n.Name]++
		}
		for _, n := range siblings {
			if longer := n.longerName(); counts[n.Name] > 1 && longer != n.Name {
				n.Name, grew = longer, true
			}
		}
	}
	seen := map[string]int{}
	for _, n := range siblings {
		if seen[n.Name]++; seen[n.Name] > 1 && n.Kind != record.MapSymbol {
			n.Name = fmt.Sprintf("%s (%d)", n.Name, seen[n.Name])
		}
	}
}

func (n *node) longerName() string {
	if n.Title != "" {
		return n.Title
	}
	if folder, ok := strings.CutSuffix(n.Path, "/"+n.Name); ok {
		return path.Base(folder) + "/" + n.Name
	}
	return n.Name
}
