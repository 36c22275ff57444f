package manifest

import (
	"cmp"
	"path"
	"strings"

	"github.com/tidwall/gjson"
)

// tsConfig is a tsconfig.json or jsconfig.json, by itself.
type tsConfig struct {
	dir                 string
	baseURL, paths      gjson.Result
	extends, references []string
}

// aliases is what a configuration says about imports, through all that it extends.
type aliases struct {
	baseURL, pathsDir string
	paths             gjson.Result
}

// PackageFinder returns the folder of the package that a bare specifier names, and the rest of it.
type PackageFinder func(spec string) (dir, subpath string, found bool)

// Aliases lists the paths that a specifier may stand for under the nearest
// tsconfig.json or jsconfig.json above dir.
func (r *Reader) Aliases(dir, spec string, findPackage PackageFinder) (paths []string) {
	config := nearest(r, dir, func(dir string) *tsConfig {
		if config := r.tsConfig(path.Join(dir, "tsconfig.json")); config != nil {
			return config
		}
		return r.tsConfig(path.Join(dir, "jsconfig.json"))
	})
	if config == nil {
		return nil
	}
	// A configuration may only point at its neighbours, such as tsconfig.app.json.
	configs := []*tsConfig{config}
	for _, reference := range config.references {
		if file := r.Join(config.dir, reference); path.Dir(file) == config.dir && path.Ext(file) == ".json" {
			configs = append(configs, r.tsConfig(file))
		}
	}
	for _, one := range configs {
		var found aliases
		r.inherit(&found, one, findPackage, map[*tsConfig]bool{})
		for _, target := range substitute(found.paths, spec) {
			base := cmp.Or(found.baseURL, found.pathsDir)
			if rest, anchored := strings.CutPrefix(target, "${configDir}"); anchored {
				base, target = one.dir, rest
			}
			paths = append(paths, r.Join(base, target))
		}
		if found.baseURL != "" {
			paths = append(paths, r.Join(found.baseURL, spec))
		}
	}
	return paths
}

// inherit applies what config extends, then config itself.
func (r *Reader) inherit(into *aliases, config *tsConfig, findPackage PackageFinder, seen map[*tsConfig]bool) {
	if config == nil || seen[config] {
		return
	}
	seen[config] = true
	for _, parent := range config.extends {
		dir, found := config.dir, true
		if !strings.HasPrefix(parent, ".") {
			dir, parent, found = findPackage(parent)
		}
		if !found {
			continue
		}
		for _, suffix := range []string{"", ".json", "/tsconfig.json"} {
			if file := r.Join(dir, parent+suffix); r.Exists(file) {
				r.inherit(into, r.tsConfig(file), findPackage, seen)
				break
			}
		}
	}
	if config.baseURL.Type == gjson.String {
		into.baseURL = r.Join(config.dir, config.baseURL.Str)
	}
	if config.paths.Exists() {
		into.paths, into.pathsDir = config.paths, config.dir
	}
}

func (r *Reader) tsConfig(file string) *tsConfig {
	return load(r, file, func(dir, text string) (*tsConfig, error) {
		json, err := parseJSON(text)
		return &tsConfig{
			dir: dir, baseURL: json.Get("compilerOptions.baseUrl"), paths: json.Get("compilerOptions.paths"),
			extends: leaves(json.Get("extends")), references: leaves(json.Get("references.#.path")),
		}, err
	})
}
