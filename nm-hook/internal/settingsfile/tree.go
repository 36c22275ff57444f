package settingsfile

import (
	"fmt"
	"maps"
	"slices"
	"strconv"
)

func find(value any, at Path) (any, bool) {
	for _, step := range at {
		found := false
		switch step := step.(type) {
		case string:
			mapping, _ := value.(map[string]any)
			value, found = mapping[step]
		case int:
			if list, _ := value.([]any); step < len(list) {
				value, found = list[step], true
			}
		}
		if !found {
			return nil, false
		}
	}
	return value, true
}

// with returns a copy of tree that has value at the path. A nil value leaves its list.
func with(tree any, at Path, value any) any {
	if len(at) == 0 {
		return value
	}
	if key, keyed := at[0].(string); keyed {
		mapping := maps.Clone(tree.(map[string]any))
		mapping[key] = with(mapping[key], at[1:], value)
		return mapping
	}
	list, i := slices.Clone(tree.([]any)), at[0].(int)
	switch {
	case i == len(list):
		return append(list, value)
	case len(at) == 1 && value == nil:
		return slices.Delete(list, i, i+1)
	}
	list[i] = with(list[i], at[1:], value)
	return list
}

// leaves lists a tree's scalars with their paths. Formats differ on whether an emptied mapping
// is null, empty or gone, so none of those count.
func leaves(at Path, tree any) (all []string) {
	switch tree := tree.(type) {
	case nil:
	case map[string]any:
		for _, key := range slices.Sorted(maps.Keys(tree)) {
			all = append(all, leaves(at.To(key), tree[key])...)
		}
	case []any:
		for i, item := range tree {
			all = append(all, leaves(at.To(i), item)...)
		}
	case float64: // spelled as a parser's whole number is
		all = append(all, fmt.Sprint(at, "=", strconv.FormatFloat(tree, 'f', -1, 64)))
	default:
		all = append(all, fmt.Sprint(at, "=", tree))
	}
	return all
}
