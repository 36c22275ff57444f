package resolve

import (
	"path"
	"slices"
	"strings"

	"neuralmind/nm-graph/internal/manifest"
)

var _ = register(scriptFamily, "javascript", "typescript", "tsx")

func scriptFamily() *family {
	f := moduleSystem{find: findScript, hasDefault: true}.family("script")
	f.constructors, f.loopsOverPairs, f.rebindsMethods = []string{"constructor"}, true, true
	return f
}

// findScript resolves a JavaScript or TypeScript specifier.
func findScript(r *Resolver, from *symbol, spec string) *symbol {
	dir := from.file.dir
	return r.modules.get(r, importSite{"script", dir, spec}, func() *file {
		spec, _, _ := strings.Cut(spec, "?") // a bundler's option, as in "./icon.svg?raw"
		if first, _, _ := strings.Cut(spec, "/"); first == "." || first == ".." {
			return r.scriptAt(r.manifests.Join(dir, spec), first == spec || strings.HasSuffix(spec, "/"))
		}
		findPackage := func(spec string) (string, string, bool) { return r.nodePackage(dir, spec) }
		for _, alias := range r.manifests.Aliases(dir, spec, findPackage) {
			if f := r.scriptAt(alias, false); f != nil {
				return f
			}
		}
		if packageDir, subpath, found := findPackage(spec); found {
			return r.packageEntry(r.manifests.NodePackageAt(packageDir), subpath)
		}
		return nil
	}).root()
}

// scriptAt finds the file that a path means, or the entry of the folder.
func (r *Resolver) scriptAt(location string, folderOnly bool) *file {
	if !folderOnly {
		if f := r.scriptFile(location); f != nil {
			return f
		}
	}
	if f := r.scriptFile(path.Join(location, "index")); f != nil || r.file(path.Join(location, "package.json")) == nil {
		return f
	}
	return r.packageEntry(r.manifests.NodePackageAt(location), ".")
}

// scriptFile supplies a missing extension, and reads ".js" as the TypeScript it is compiled from.
func (r *Resolver) scriptFile(location string) *file {
	extension := path.Ext(location)
	stem := strings.TrimSuffix(location, extension)
	switch extension {
	case ".js", ".jsx":
		return r.file(stem+".ts", stem+".tsx", location, stem+".jsx", stem+".d.ts")
	case ".mjs", ".cjs":
		typed := extension[:2] + "ts"
		return r.file(stem+typed, location, stem+".d"+typed)
	}
	for _, suffix := range []string{".ts", ".tsx", ".js", ".jsx", "", ".d.ts", ".mjs", ".cjs", ".json", ".vue"} {
		if f := r.file(location + suffix); f != nil && (suffix != "" || extension != "") {
			return f
		}
	}
	return nil
}

// nodePackage finds the folder of the package that a bare specifier names: the
// importer's own, one that it links to, or a member of its workspace.
func (r *Resolver) nodePackage(dir, spec string) (packageDir, subpath string, found bool) {
	name, subpath := splitSpecifier(spec)
	around := r.manifests.NodePackages(dir)
	for _, p := range around {
		if strings.HasPrefix(spec, "#") {
			return p.Dir, spec, true
		}
		if p.Name == name {
			return p.Dir, subpath, true
		}
		if linked, ok := r.manifests.LinkedDependency(p, name); ok {
			return linked, subpath, true
		}
	}
	var members []string
	for _, file := range r.group(nameKey("package.json")) {
		if p := r.manifests.NodePackageAt(path.Dir(file)); p != nil && p.Name == name && r.shareWorkspace(dir, p.Dir) {
			members = append(members, p.Dir)
		}
	}
	if len(members) != 1 {
		return "", "", false
	}
	return members[0], subpath, true
}

func (r *Resolver) shareWorkspace(dir, member string) bool {
	for top := range r.manifests.Upward(dir) {
		if r.manifests.InWorkspace(top, member) {
			return true
		}
	}
	return false
}

// splitSpecifier turns "@scope/name/util" into "@scope/name" and "./util".
func splitSpecifier(spec string) (name, subpath string) {
	parts := strings.Split(spec, "/")
	length := 1
	if strings.HasPrefix(spec, "@") && len(parts) > 1 {
		length = 2
	}
	name = strings.Join(parts[:length], "/")
	return name, "." + spec[len(name):]
}

// packageEntry finds the source of one of a package's entry points. Manifests
// mostly name build output, which is not in the project.
func (r *Resolver) packageEntry(p *manifest.NodePackage, subpath string) *file {
	if p == nil {
		return nil
	}
	for _, entry := range p.Entries(subpath) {
		for _, candidate := range []string{entry, sourceOf(entry)} {
			location := r.manifests.Join(p.Dir, candidate)
			if f := r.scriptFile(location); f != nil {
				return f
			}
			if f := r.scriptFile(path.Join(location, "index")); f != nil {
				return f
			}
		}
	}
	return nil
}

// sourceOf turns "./dist/esm/a.d.ts" into "src/a".
func sourceOf(entry string) string {
	output := []string{"dist", "build", "lib", "out", "esm", "cjs", "es", "types", "src"}
	parts := strings.Split(path.Clean(entry), "/")
	for len(parts) > 1 && slices.Contains(output, parts[0]) {
		parts = parts[1:]
	}
	stem := strings.Join(parts, "/")
	return "src/" + strings.TrimSuffix(strings.TrimSuffix(stem, path.Ext(stem)), ".d")
}
