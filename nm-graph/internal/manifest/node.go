package manifest

import (
	"path"
	"strings"

	"github.com/tailscale/hujson"
	"github.com/tidwall/gjson"
	"go.yaml.in/yaml/v3"

	"neuralmind/nm-graph/internal/gitignore"
)

// NodePackage is a package.json.
type NodePackage struct {
	Dir, Name string

	json gjson.Result
}

// NodePackageAt returns the package whose folder is dir, or nil.
func (r *Reader) NodePackageAt(dir string) *NodePackage {
	return load(r, path.Join(dir, "package.json"), func(dir, text string) (*NodePackage, error) {
		json, err := parseJSON(text)
		return &NodePackage{Dir: dir, Name: json.Get("name").Str, json: json}, err
	})
}

// NodePackages lists the packages around dir, nearest first.
func (r *Reader) NodePackages(dir string) (packages []*NodePackage) {
	for at := range r.Upward(dir) {
		if found := r.NodePackageAt(at); found != nil {
			packages = append(packages, found)
		}
	}
	return packages
}

// parseJSON accepts comments and trailing commas.
func parseJSON(text string) (gjson.Result, error) {
	if strings.TrimSpace(text) == "" || gjson.Valid(text) {
		return gjson.Parse(text), nil
	}
	standard, err := hujson.Standardize([]byte(text + "\n"))
	return gjson.ParseBytes(standard), err
}

// Entries lists the paths, relative to the package, that a subpath such as ".",
// "./util" or "#internal" may stand for, under any condition.
func (p *NodePackage) Entries(subpath string) []string {
	if strings.HasPrefix(subpath, "#") {
		return substitute(p.json.Get("imports"), subpath)
	}
	exports := p.json.Get("exports")
	entries := substitute(exports, subpath)
	if subpath != "." {
		return append(entries, subpath)
	}
	if entries == nil && !strings.HasPrefix(exports.Get("@keys.0").Str, ".") {
		entries = leaves(exports)
	}
	for _, field := range []string{"source", "module", "main", "types"} {
		entries = append(entries, leaves(p.json.Get(field))...)
	}
	return append(entries, "index")
}

// LinkedDependency returns the folder of a dependency that the package takes from disk.
func (r *Reader) LinkedDependency(p *NodePackage, name string) (string, bool) {
	for _, table := range []string{"dependencies", "devDependencies"} {
		protocol, dir, _ := strings.Cut(p.json.Get(table+"."+gjson.Escape(name)).Str, ":")
		if protocol == "file" || protocol == "link" {
			return r.Join(p.Dir, dir), true
		}
	}
	return "", false
}

// pnpmWorkspace is a pnpm-workspace.yaml.
type pnpmWorkspace struct {
	Packages []string
}

// InWorkspace reports whether the workspace whose root is the folder top includes the folder dir.
func (r *Reader) InWorkspace(top, dir string) bool {
	var globs []string
	if p := r.NodePackageAt(top); p != nil {
		globs = leaves(p.json.Get("workspaces"))
		if listed := p.json.Get("workspaces.packages"); listed.Exists() {
			globs = leaves(listed)
		}
	}
	pnpm := load(r, path.Join(top, "pnpm-workspace.yaml"), func(_, text string) (*pnpmWorkspace, error) {
		workspace := new(pnpmWorkspace)
		return workspace, yaml.Unmarshal([]byte(text), workspace)
	})
	if pnpm != nil {
		globs = append(globs, pnpm.Packages...)
	}
	var members gitignore.Rules
	for _, glob := range globs {
		pattern := strings.TrimPrefix(glob, "!")
		members = members.With("", glob[:len(glob)-len(pattern)]+path.Join("/", pattern))
	}
	inside, ok := strings.CutPrefix(path.Join(r.root, dir), path.Join(r.root, top)+"/")
	return ok && members.Match(inside, true)
}

// substitute looks spec up in an object whose keys may hold one "*". An exact
// key wins, then the one with the longest text before its star.
func substitute(patterns gjson.Result, spec string) (targets []string) {
	best := -1
	patterns.ForEach(func(key, value gjson.Result) bool {
		if key.Str == spec {
			targets = leaves(value)
			return false
		}
		prefix, suffix, starred := strings.Cut(key.Str, "*")
		rest, starts := strings.CutPrefix(spec, prefix)
		if middle, ends := strings.CutSuffix(rest, suffix); starred && starts && ends && len(prefix) > best {
			best, targets = len(prefix), leaves(value)
			for i, target := range targets {
				targets[i] = strings.ReplaceAll(target, "*", middle)
			}
		}
		return true
	})
	return targets
}

// leaves lists the strings in a value, in order.
func leaves(value gjson.Result) (texts []string) {
	switch value.Type {
	case gjson.String:
		return []string{value.Str}
	case gjson.JSON:
		value.ForEach(func(_, inner gjson.Result) bool {
			texts = append(texts, leaves(inner)...)
			return true
		})
	}
	return texts
}
