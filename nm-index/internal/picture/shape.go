package picture

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"neuralmind/schema/record"
)

const (
	maxTop      = 25
	maxChildren = 40
	// fewGroups of the project's own code make a picture that says nothing.
	fewGroups = 3
)

// The kinds of group.
const (
	detailCommunity = "community"
	detailFolder    = "folder"
	detailMore      = "more"
)

// lift replaces parent's largest group of own code by that group's children, for as long as a rule says so.
func (t *tree) lift(parent *node, rule func(parent, group *node) bool) {
	for {
		at := -1
		for i, n := range parent.children {
			if n.Kind == record.MapGroup && (at < 0 || inOrderOfNote(n, parent.children[at]) < 0) {
				at = i
			}
		}
		if at < 0 || len(parent.children) > 1 && !rule(parent, parent.children[at]) {
			return
		}
		group := parent.children[at]
		group.liftedInto, t.byID[group.ID] = parent, group
		parent.children = slices.Replace(parent.children, at, at+1, group.children...)
	}
}

// dominates holds for the like of "src".
func dominates(parent, group *node) bool { return group.own()*3 > parent.own()*2 }

func isOneOfFew(parent, group *node) bool {
	own := 0
	for _, n := range parent.children {
		if n.Role == "" {
			own++
		}
	}
	return own <= fewGroups && group.Role == ""
}

// isWorthLifting shows a community's own files at once, where they fit.
func isWorthLifting(parent, group *node) bool {
	return dominates(parent, group) || group.Role == "" && len(parent.children)+len(group.children) <= maxTop
}

// inOrderOfNote puts the largest first, where the project's own code counts most.
func inOrderOfNote(a, b *node) int {
	const ownWeight = 8
	return cmp.Or(b.own()*ownWeight+b.Size-a.own()*ownWeight-a.Size, strings.Compare(a.ID, b.ID))
}

// settle orders, names and bounds the children of every group.
func (t *tree) settle(n *node, limit int) {
	n.gather("tests:", "test files", string(record.RoleTest))
	n.gather("other:", "other files", roleDocs, roleData)
	slices.SortFunc(n.children, inOrderOfNote)
	for _, child := range n.children {
		if child.Kind == record.MapGroup {
			t.settle(child, maxChildren)
		}
	}
	t.bound(n, limit)
}

// bound keeps n's first children, and puts the rest in a group of their own.
func (t *tree) bound(n *node, limit int) {
	tellApart(n.children)
	if len(n.children) > limit {
		rest := slices.Clone(n.children[limit-1:])
		more := newGroup("more:"+n.ID, detailMore, fmt.Sprint(len(rest), " more"), rest)
		t.page(more)
		n.children = append(n.children[:limit-1], more)
	}
	t.adopt(n)
}

// page divides a long list by name, so that nothing lies more than a few openings deep.
func (t *tree) page(n *node) {
	if count := len(n.children); count > maxChildren {
		all, pages := n.children, min(maxChildren, (count+maxChildren-1)/maxChildren)
		slices.SortStableFunc(all, func(a, b *node) int { return strings.Compare(a.Name, b.Name) })
		n.children = nil
		for i := range pages {
			part := all[i*count/pages : (i+1)*count/pages]
			page := newGroup(fmt.Sprint("page", i+1, ":", n.ID), detailMore, part[0].Name+" …", part)
			page.Title = page.Name + " " + part[len(part)-1].Name
			t.page(page)
			n.children = append(n.children, page)
		}
		tellApart(n.children)
	}
	t.adopt(n)
}

func (t *tree) adopt(n *node) {
	n.Children = len(n.children)
	for _, child := range n.children {
		child.parent, t.byID[child.ID] = n, child
	}
}
