package picture

import (
	"cmp"
	"slices"
	"strings"

	"neuralmind/schema/record"
)

// A community's id is this and the id of any file in it, since its number changes with every analysis.
const communityPrefix = "community:"

// communities returns a group for each community that still has files.
func (t *tree) communities(ids []string) (groups []*node) {
	communities := t.snapshot.Communities()
	if len(communities) == 0 {
		return nil
	}
	var names []string
	for _, community := range communities {
		names = append(names, community.Name)
	}
	short, anchors := shorten(names), t.anchors(ids)
	for i, files := range t.members(communities) {
		if len(files) == 0 {
			continue
		}
		id := communityPrefix + anchor(files, anchors).ID
		g := newGroup(id, detailCommunity, short[i], inFolders(id+"/", commonFolder(files), files))
		g.Title = names[i]
		t.lift(g, isWorthLifting)
		for _, other := range anchors {
			if slices.Contains(files, other) {
				t.byID[communityPrefix+other.ID] = g
			}
		}
		groups = append(groups, g)
	}
	return groups
}

// members lists each community's files. One that is newer than the analysis joins most of its folder.
func (t *tree) members(communities []record.Community) [][]*node {
	home, votes := map[string]int{}, poll[int]{}
	for i, community := range communities {
		for _, path := range community.Paths {
			home[path] = i
			votes.add(path, i)
		}
	}
	for folder, i := range votes.winners() {
		home[folder] = i
	}
	members := make([][]*node, len(communities))
	for _, file := range t.files {
		place := file.Path
		for _, known := home[place]; !known && place != ""; _, known = home[place] {
			place = above(place)
		}
		members[home[place]] = append(members[home[place]], file)
	}
	return members
}

// anchors returns the files that some ids know communities by.
func (t *tree) anchors(ids []string) (files []*node) {
	for _, id := range ids {
		_, rest, _ := strings.Cut(id, communityPrefix)
		if fileID, _, _ := strings.Cut(rest, "/"); t.byID[fileID] != nil && t.byID[fileID].Kind == record.MapFile {
			files = append(files, t.byID[fileID])
		}
	}
	return files
}

// anchor is the file that the caller knows a community by, or else its largest.
func anchor(files, known []*node) *node {
	for _, file := range known {
		if slices.Contains(files, file) {
			return file
		}
	}
	return slices.MaxFunc(files, func(a, b *node) int { return cmp.Or(a.own()-b.own(), a.Size-b.Size) })
}
