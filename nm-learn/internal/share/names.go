package share

import (
	"cmp"
	"os"
	"path"
	"path/filepath"
	"strings"

	"neuralmind/nm-learn/internal/bundle"
	"neuralmind/nm-learn/internal/memory"
	"neuralmind/nm-learn/internal/synapse"
	"neuralmind/schema/project"
)

// names translates between a bundle, whose ids and paths are the project's, and
// the memory, whose ids and paths start at the repository's top.
type names struct {
	project project.Project
	// paths and ids are the project's files, by id and by path.
	paths, ids map[string]string
	// prefix starts the memory's id of every file in the project.
	prefix string
}

func newNames(p project.Project) names {
	n := names{project: p, paths: map[string]string{}, ids: map[string]string{}}
	if folder := synapse.FileID(memory.Stored(p, ".")); folder != "" {
		n.prefix = folder + "_"
	}
	return n
}

func (n names) add(path, id string) { n.paths[id], n.ids[path] = path, id }

// isPath tells a path from a node id, which has neither dots nor slashes.
func (n names) isPath(end string) bool { return n.ids[end] != "" || strings.ContainsAny(end, `./\`) }

// split returns the id of the file that holds a node, and the rest of the node's id.
func split(node string) (file, rest string) {
	file, _, _ = strings.Cut(node, "__")
	return file, node[len(file):]
}

// node returns the id of an end, be that an id or a path.
func (n names) node(end string) string {
	if n.isPath(end) {
		return cmp.Or(n.ids[end], synapse.FileID(end))
	}
	return end
}

func (n names) nodes(p bundle.Pair) bundle.Pair {
	return bundle.Pair{Source: n.node(p.Source), Target: n.node(p.Target)}.Sorted()
}

// file returns the path of the file that holds an end, if the project has it.
func (n names) file(end string) string {
	file, _ := split(n.node(end))
	return n.paths[file]
}

// admit respells a pair from elsewhere for this project. It refuses one that
// names a place outside the project or a word of somebody's prompt.
func (n names) admit(kind synapse.Kind, p bundle.Pair) (bundle.Pair, bool) {
	p = n.reroot(bundle.Pair{Source: strings.ReplaceAll(p.Source, `\`, "/"), Target: strings.ReplaceAll(p.Target, `\`, "/")})
	p.Source, p.Target = path.Clean(p.Source), path.Clean(p.Target)
	if !n.public(p.Source) || !n.public(p.Target) {
		return p, false
	}
	if kind == synapse.Edge {
		p = n.nodes(p)
	}
	return p, p.Check() == nil && p.Source != p.Target
}

func (n names) public(end string) bool {
	// The Python NeuralMind makes nodes of a question's words: "query:word", and formerly "query_word".
	word := strings.HasPrefix(end, "query:") ||
		strings.HasPrefix(end, "query_") && !strings.Contains(end, "__") && !n.isPath(end) && n.file(end) == ""
	return !word && !absolute(end) && filepath.IsLocal(end) && end != "."
}

func absolute(end string) bool {
	return strings.HasPrefix(end, "/") || strings.HasPrefix(end, "~/") || strings.Index(end, ":/") == 1
}

// reroot makes absolute paths relative: to this project's root, or to the folder
// that was its root elsewhere, which is one where both ends are files of the project.
func (n names) reroot(p bundle.Pair) bundle.Pair {
	from := func(root string) bundle.Pair {
		return bundle.Pair{Source: strings.TrimPrefix(p.Source, root), Target: strings.TrimPrefix(p.Target, root)}
	}
	p = from(filepath.ToSlash(n.project.Root) + "/")
	for _, end := range []string{p.Source, p.Target} {
		for i := 0; i < len(end) && absolute(end); i++ {
			if moved := from(end[:i+1]); end[i] == '/' && n.ids[moved.Source] != "" && n.ids[moved.Target] != "" {
				return moved
			}
		}
	}
	return p
}

// stored returns the link that the memory keeps for a pair that was admitted.
func (n names) stored(kind synapse.Kind, namespace string, p bundle.Pair) synapse.Link {
	return synapse.Link{Kind: kind, Namespace: namespace, Source: n.storedEnd(kind, p.Source), Target: n.storedEnd(kind, p.Target)}
}

func (n names) storedEnd(kind synapse.Kind, end string) string {
	if kind == synapse.Transition {
		return memory.Stored(n.project, end)
	}
	if file, rest := split(end); n.paths[file] != "" {
		return synapse.FileID(memory.Stored(n.project, n.paths[file])) + rest
	}
	return n.prefix + end
}

// local is the reverse of stored. It refuses a link to another folder of the repository.
func (n names) local(l synapse.Link) (bundle.Pair, bool) {
	source, inSource := n.localEnd(l.Kind, l.Source, l.SourcePath)
	target, inTarget := n.localEnd(l.Kind, l.Target, l.TargetPath)
	pair, admitted := n.admit(l.Kind, bundle.Pair{Source: source, Target: target})
	return pair, inSource && inTarget && admitted
}

func (n names) localEnd(kind synapse.Kind, end, storedPath string) (string, bool) {
	if kind == synapse.Transition {
		return memory.Local(n.project, end), true
	}
	file := memory.Local(n.project, storedPath)
	if _, rest := split(end); n.ids[file] != "" {
		return n.ids[file] + rest, true
	}
	end, inside := strings.CutPrefix(end, n.prefix)
	return end, inside && (file == "" || filepath.IsLocal(file))
}

// ignored reports whether a link touches a file that is there, but that the project does not list.
func (n names) ignored(l synapse.Link) bool {
	for _, stored := range []string{l.SourcePath, l.TargetPath} {
		file := memory.Local(n.project, stored)
		if location, ok := n.project.Abs(file); ok && n.ids[file] == "" {
			if _, err := os.Lstat(location); err == nil {
				return true
			}
		}
	}
	return false
}

// resolve gives a path to every id in the memory that has none and is a file of the project.
func (n names) resolve(store synapse.Store) error {
	unnamed, err := memory.Strings(store.Tx, "SELECT source_file FROM synapses UNION SELECT target_file FROM synapses EXCEPT SELECT id FROM file_ids")
	if err != nil || len(unnamed) == 0 {
		return err
	}
	files := map[string]string{}
	for file := range n.ids {
		stored := memory.Stored(n.project, file)
		id := synapse.FileID(stored)
		files[id] = max(files[id], stored) // of files that share an id, always the same one
	}
	for i, id := range unnamed {
		unnamed[i] = files[id]
	}
	return store.Name(unnamed...)
}

// retracts returns the test of whether a bundle withdraws a pair. Withdrawing
// two files covers their symbols, and the transitions between them.
func (n names) retracts(b *bundle.Bundle) func(bundle.Pair) bool {
	withdrawn := map[bundle.Pair]bool{}
	for pair := range b.Retracted {
		withdrawn[n.nodes(pair)] = true
	}
	return func(p bundle.Pair) bool {
		p = n.nodes(p)
		source, _ := split(p.Source)
		target, _ := split(p.Target)
		return withdrawn[p] || withdrawn[bundle.Pair{Source: source, Target: target}.Sorted()]
	}
}
