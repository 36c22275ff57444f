package resolve

import (
	"cmp"
	"path"
	"slices"
	"strings"
)

var _ = register(rustFamily, "rust")

func rustFamily() *family {
	f := rustModules().family("rust")
	f.closedModules, f.loopsOverPairs, f.implementsByBlock = true, true, true
	f.keys, f.lookup, f.member = rustKeys, rustLookup, rustMember
	return f
}

func rustModules() moduleSystem {
	submodule := func(spec, name string) string { return strings.TrimPrefix(spec+"::"+name, "::") }
	return moduleSystem{find: findRust, submodule: submodule, wildcardsPassOn: true}
}

// findRust follows a path such as "crate::a::b" through files and inline modules.
func findRust(r *Resolver, from *symbol, spec string) *symbol {
	spec, global := strings.CutPrefix(spec, "::")
	at := from
	for i, segment := range strings.Split(spec, "::") {
		switch {
		case at == nil || segment == "":
			return nil
		case segment == "self":
		case segment == "super":
			at = r.rustParent(at)
		case segment == "crate":
			at = r.rustRoot(at.file).root()
		case i == 0 && global:
			at = r.rustCrate(at.file, segment).root()
		default:
			at = r.rustStep(at, segment, i == 0)
		}
	}
	return at
}

// rustStep finds a child module, another crate, or a module that a "use" brought in.
func (r *Resolver) rustStep(at *symbol, name string, first bool) *symbol {
	next := r.rustChild(at, name)
	if next == nil && first {
		next = r.rustCrate(at.file, name).root()
	}
	if next == nil {
		next = choose(preferring(rustModules().member(r, at, name).candidates, (*symbol).isModule))
	}
	if !next.isModule() {
		return nil
	}
	if !next.isFile() { // "mod name;" stands for its file
		return cmp.Or(r.rustChild(r.parent(next), next.Name), next)
	}
	return next
}

func (r *Resolver) rustChild(parent *symbol, name string) *symbol {
	stem := path.Join(r.rustFolder(parent.file), strings.ReplaceAll(parent.qualified(), ".", "/"), name)
	if f := r.file(stem+".rs", stem+"/mod.rs"); f != nil && f != parent.file && !r.isCrateRoot(f) {
		return f.root()
	}
	return nil
}

// rustFolder returns the folder that holds a file's submodules.
func (r *Resolver) rustFolder(f *file) string {
	if path.Base(f.Path) == "mod.rs" || r.isCrateRoot(f) {
		return f.dir
	}
	return strings.TrimSuffix(f.Path, ".rs")
}

func (r *Resolver) isCrateRoot(f *file) bool {
	return r.modules.get(r, importSite{"rust root", f.Path, ""}, func() *file {
		name, crate := path.Base(f.Path), r.manifests.Crate(f.dir)
		isRoot := name == "main.rs" || name == "lib.rs" && (crate == nil || r.file(crate.Library) == nil)
		if crate != nil && !isRoot && name != "mod.rs" {
			holds := func(folder string) bool { return f.dir == path.Join(crate.Dir, folder) }
			isRoot = f.Path == crate.Library || f.Path == path.Join(crate.Dir, "build.rs") || slices.Contains(crate.Binaries, f.Path) ||
				slices.ContainsFunc([]string{"tests", "examples", "benches", "src/bin"}, holds)
		}
		if isRoot {
			return f
		}
		return nil
	}) != nil
}

func (r *Resolver) rustParent(module *symbol) *symbol {
	f := module.file
	if !module.isFile() {
		return r.parent(module)
	}
	return r.modules.get(r, importSite{"rust", f.Path, "super"}, func() *file {
		if r.isCrateRoot(f) {
			return nil
		}
		folder := r.rustFolder(f)
		dir := path.Dir(folder)
		if parent := r.file(dir+".rs", path.Join(dir, "mod.rs")); parent != nil && parent != f {
			return parent
		}
		return r.rustRootIn(dir, path.Base(folder))
	}).root()
}

// rustRootIn finds the crate root in dir. Where a library and a program share
// the folder, the module belongs to the one that declares it.
func (r *Resolver) rustRootIn(dir, module string) (root *file) {
	candidates := []string{path.Join(dir, "lib.rs"), path.Join(dir, "main.rs")}
	if crate := r.manifests.Crate(dir); crate != nil {
		candidates = slices.Concat([]string{crate.Library}, candidates, crate.Binaries)
	}
	for _, candidate := range candidates {
		f := r.file(candidate)
		if f != nil && f.dir == dir && r.isCrateRoot(f) && (root == nil || !r.declaresModule(root, module) && r.declaresModule(f, module)) {
			root = f
		}
	}
	return root
}

func (r *Resolver) declaresModule(f *file, name string) bool {
	for _, one := range r.imports(f) {
		if one.Module == "self::"+name || one.Module == "self" && len(one.Names) == 1 && one.Names[0].Name == name {
			return true
		}
	}
	return r.named(f, name) != nil
}

func (r *Resolver) rustRoot(f *file) *file {
	return r.modules.get(r, importSite{"rust", f.Path, "crate"}, func() *file {
		at := f.root()
		// A parent is never deeper than its child, so this many steps reach the root.
		for range strings.Count(f.Path, "/") + 2 {
			if at == nil || r.isCrateRoot(at.file) {
				break
			}
			at = r.rustParent(at)
		}
		if crate := r.manifests.Crate(f.dir); at == nil && crate != nil && strings.HasPrefix(f.Path, path.Dir(crate.Library)+"/") {
			return r.file(crate.Library) // a parent is declared inline, or by a macro
		}
		if at == nil {
			return nil
		}
		return at.file
	})
}

func (r *Resolver) rustCrate(from *file, name string) *file {
	return r.modules.get(r, importSite{"rust crate", from.dir, name}, func() *file {
		if own := r.manifests.Crate(from.dir); own != nil {
			if crate := r.manifests.Dependency(own, name); crate != nil {
				return r.file(crate.Library)
			}
		}
		return nil
	})
}
