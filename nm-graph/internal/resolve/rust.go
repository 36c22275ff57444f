package resolve

import (
	"path"
	"slices"
	"strings"
)

func rustModules() moduleSystem {
	submodule := func(spec, name string) string { return strings.TrimPrefix(spec+"::"+name, "::") }
	return moduleSystem{find: findRust, submodule: submodule, wildcardsPassOn: true}
}

// findRust follows a path such as "crate::a::b" through files and inline modules.
func findRust(r *Resolver, from target, spec string) target {
	spec, global := strings.CutPrefix(spec, "::")
	at := from
	for i, segment := range strings.Split(spec, "::") {
		switch {
		case at.file == nil || segment == "":
			return target{}
		case segment == "self":
		case segment == "super":
			at = r.rustParent(at)
		case segment == "crate":
			at = r.rustRoot(at.file)
		case i == 0 && global:
			at = r.rustCrate(at.file, segment)
		default:
			at = r.rustStep(at, segment, i == 0)
		}
	}
	return at
}

// rustStep finds a child module, another crate, or a module that a "use" brought in.
func (r *Resolver) rustStep(at target, name string, first bool) target {
	next := r.rustChild(at, name)
	if next.file == nil && first {
		next = r.rustCrate(at.file, name)
	}
	if next.file == nil {
		next = choose(rustModules().member(r, at, name))
	}
	if next.isModule() && next.definition != nil { // "mod name;" stands for its file
		if inFile := r.rustChild(next.file.module(next.definition.Scope), next.definition.Name); inFile.file != nil {
			return inFile
		}
	}
	if !next.isModule() {
		return target{}
	}
	return next
}

func (r *Resolver) rustChild(parent target, name string) target {
	stem := path.Join(r.rustFolder(parent.file), strings.ReplaceAll(parent.inside(), ".", "/"), name)
	if f := r.file(stem+".rs", stem+"/mod.rs"); f != nil && f != parent.file && !r.isCrateRoot(f) {
		return target{file: f}
	}
	return target{}
}

// rustFolder returns the folder that holds a file's submodules.
func (r *Resolver) rustFolder(f *file) string {
	if path.Base(f.Path) == "mod.rs" || r.isCrateRoot(f) {
		return f.dir
	}
	return strings.TrimSuffix(f.Path, ".rs")
}

func (r *Resolver) isCrateRoot(f *file) bool {
	return r.modules.get(r, importSite{"rust root", f.Path, ""}, func() target {
		name, crate := path.Base(f.Path), r.manifests.Crate(f.dir)
		isRoot := name == "main.rs" || name == "lib.rs" && (crate == nil || r.file(crate.Library) == nil)
		if crate != nil && !isRoot && name != "mod.rs" {
			holds := func(folder string) bool { return f.dir == path.Join(crate.Dir, folder) }
			isRoot = f.Path == crate.Library || f.Path == path.Join(crate.Dir, "build.rs") || slices.Contains(crate.Binaries, f.Path) ||
				slices.ContainsFunc([]string{"tests", "examples", "benches", "src/bin"}, holds)
		}
		if isRoot {
			return target{file: f}
		}
		return target{}
	}).file != nil
}

func (r *Resolver) rustParent(module target) target {
	f := module.file
	if module.definition != nil {
		return f.module(module.definition.Scope)
	}
	return r.modules.get(r, importSite{"rust", f.Path, "super"}, func() target {
		if r.isCrateRoot(f) {
			return target{}
		}
		folder := r.rustFolder(f)
		dir := path.Dir(folder)
		if parent := r.file(dir+".rs", path.Join(dir, "mod.rs")); parent != nil && parent != f {
			return target{file: parent}
		}
		return target{file: r.rustRootIn(dir, path.Base(folder))}
	})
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
		if f != nil && f.dir == dir && r.isCrateRoot(f) && (root == nil || !root.declaresModule(module) && f.declaresModule(module)) {
			root = f
		}
	}
	return root
}

func (f *file) declaresModule(name string) bool {
	for _, one := range f.Imports {
		if one.Module == "self::"+name || one.Module == "self" && len(one.Names) == 1 && one.Names[0].Name == name {
			return true
		}
	}
	return f.defines[name] != nil
}

func (r *Resolver) rustRoot(f *file) target {
	return r.modules.get(r, importSite{"rust", f.Path, "crate"}, func() target {
		at := target{file: f}
		// A parent is never deeper than its child, so this many steps reach the root.
		for range strings.Count(f.Path, "/") + 2 {
			if at.file == nil || r.isCrateRoot(at.file) {
				break
			}
			at = r.rustParent(at)
		}
		if crate := r.manifests.Crate(f.dir); at.file == nil && crate != nil && strings.HasPrefix(f.Path, path.Dir(crate.Library)+"/") {
			return target{file: r.file(crate.Library)} // a parent is declared inline, or by a macro
		}
		return at
	})
}

func (r *Resolver) rustCrate(from *file, name string) target {
	return r.modules.get(r, importSite{"rust crate", from.dir, name}, func() target {
		if own := r.manifests.Crate(from.dir); own != nil {
			if crate := r.manifests.Dependency(own, name); crate != nil {
				return target{file: r.file(crate.Library)}
			}
		}
		return target{}
	})
}
