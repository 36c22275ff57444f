package resolve

import (
	"iter"
	"path"
	"strings"

	"neuralmind/nm-graph/internal/facts"
)

// A C file reaches a thousand headers, which is too many to note as its look-ups.
// It notes only those that it includes itself, and [Reaching] follows a change
// from includer to includer.

// reachKey stands for all that a file includes, however indirectly.
func reachKey(path string) facts.Key { return facts.KeyOf("reach", path) }

// includerKey is looked up by the files that include a file directly.
func includerKey(path string) facts.Key { return facts.KeyOf("includer", path) }

// Reaching adds to the keys that changes to some files disturbed those of every file
// that may now include something else. Users lists who looked keys up before the changes.
func Reaching(changed iter.Seq[string], disturbed map[facts.Key]bool, users func(map[facts.Key]bool) []string) {
	keys := map[facts.Key]bool{}
	for file := range changed {
		own := facts.PathKey(file)
		for _, key := range []facts.Key{own, facts.ImportsKey(own), nameKey(path.Base(file))} {
			if disturbed[key] {
				keys[key], keys[includerKey(file)], disturbed[reachKey(file)] = true, true, true
			}
		}
	}
	for len(keys) > 0 {
		files := users(keys)
		keys = map[facts.Key]bool{}
		for _, file := range files {
			if !disturbed[reachKey(file)] {
				keys[includerKey(file)], disturbed[reachKey(file)] = true, true
			}
		}
	}
}

// includeGraph numbers files and holds what each includes directly. It is small
// enough to outlast everything else that a resolver remembers.
type includeGraph struct {
	numbers map[string]int
	nodes   []includeNode
}

type includeNode struct {
	path     string
	known    bool
	includes []int
}

func (g *includeGraph) number(path string) int {
	number, seen := g.numbers[path]
	if !seen {
		number, path = len(g.nodes), strings.Clone(path) // it would keep its whole outline alive
		g.numbers[path], g.nodes = number, append(g.nodes, includeNode{path: path})
	}
	return number
}

// reach is a set of files, with a bit for each number in the graph.
type reach struct {
	graph *includeGraph
	bits  []uint64
}

func (s reach) has(path string) bool {
	number, seen := s.graph.numbers[path]
	return seen && number/64 < len(s.bits) && s.bits[number/64]&(1<<(number%64)) != 0
}

// add reports whether the file is new to the set.
func (s *reach) add(number int) bool {
	for number/64 >= len(s.bits) {
		s.bits = append(s.bits, 0)
	}
	before := s.bits[number/64]
	s.bits[number/64] |= 1 << (number % 64)
	return s.bits[number/64] != before
}

// includedBy returns the files that a file includes, however indirectly.
func (r *Resolver) includedBy(f *file) reach {
	r.depend(reachKey(f.Path))
	reached, known := r.reaches[f]
	if known {
		return reached
	}
	asker := r.current
	r.current, reached.graph = new(work), r.includes // what this reads is not the asker's to note
	for queue := []int{r.includes.number(f.Path)}; len(queue) > 0; queue = queue[1:] {
		for _, included := range r.includesOf(queue[0]) {
			if reached.add(included) {
				queue = append(queue, included)
			}
		}
	}
	r.current, r.reaches[f] = asker, reached
	return reached
}

func (r *Resolver) includesOf(number int) []int {
	if node := r.includes.nodes[number]; !node.known {
		for _, included := range r.directIncludes(r.load(node.path)) {
			node.includes = append(node.includes, r.includes.number(included.Path))
		}
		node.known = true
		r.includes.nodes[number] = node
	}
	return r.includes.nodes[number].includes
}

// directIncludes also notes the look-ups that [Reaching] goes by.
func (r *Resolver) directIncludes(f *file) (files []*file) {
	if !f.family.includes {
		return nil
	}
	for _, one := range r.imports(f) {
		if included := r.findInclude(f, one.Module); included != nil {
			r.depend(includerKey(included.Path))
			files = append(files, included)
		}
	}
	return files
}
