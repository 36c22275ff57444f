package manifest

import (
	"cmp"
	"path"
	"strings"

	"github.com/BurntSushi/toml"
)

// Crate is a Rust package, or the root of a workspace.
type Crate struct {
	Dir string
	// Name is the library's name in code, and Library its root file.
	Name, Library string
	// Binaries holds the root files that the manifest names for other targets.
	Binaries []string

	dependencies, shared map[string]dependency
	isWorkspace          bool
}

// dependency has neither field set when it comes from a registry.
type dependency struct {
	path      string
	inherited bool
}

// UnmarshalTOML accepts a version string or a table.
func (d *dependency) UnmarshalTOML(value any) error {
	table, _ := value.(map[string]any)
	d.path, _ = table["path"].(string)
	d.inherited, _ = table["workspace"].(bool)
	return nil
}

type cargoDependencies struct {
	Normal map[string]dependency `toml:"dependencies"`
	Dev    map[string]dependency `toml:"dev-dependencies"`
	Build  map[string]dependency `toml:"build-dependencies"`
}

func (d cargoDependencies) addTo(all map[string]dependency) {
	for _, table := range []map[string]dependency{d.Dev, d.Build, d.Normal} {
		for name, one := range table {
			if name = codeName(name); all[name] == (dependency{}) {
				all[name] = one
			}
		}
	}
}

func codeName(name string) string { return strings.ReplaceAll(name, "-", "_") }

// Crate returns the crate that holds dir, or nil.
func (r *Reader) Crate(dir string) *Crate { return nearest(r, dir, r.crateAt) }

func (r *Reader) crateAt(dir string) *Crate {
	return load(r, path.Join(dir, "Cargo.toml"), r.parseCargo)
}

// Dependency returns the crate on disk that code in c knows by name, or nil.
func (r *Reader) Dependency(c *Crate, name string) *Crate {
	wanted, from := c.dependencies[name], c
	if wanted.inherited {
		from = nearest(r, c.Dir, func(dir string) *Crate {
			if found := r.crateAt(dir); found != nil && found.isWorkspace {
				return found
			}
			return nil
		})
		if from != nil {
			wanted = from.shared[name]
		}
	}
	switch {
	case wanted.path != "":
		return r.crateAt(r.Join(from.Dir, wanted.path))
	case name == c.Name:
		return c
	}
	return nil
}

func (r *Reader) parseCargo(dir, text string) (*Crate, error) {
	type target struct{ Name, Path string }
	var file struct {
		cargoDependencies
		Package, Lib target
		Bin          []target
		Target       map[string]cargoDependencies
		Workspace    *cargoDependencies
	}
	_, err := toml.Decode(text, &file)
	crate := &Crate{
		Dir: dir, Name: codeName(cmp.Or(file.Lib.Name, file.Package.Name)), Library: r.Join(dir, cmp.Or(file.Lib.Path, "src/lib.rs")),
		dependencies: map[string]dependency{}, shared: map[string]dependency{}, isWorkspace: file.Workspace != nil,
	}
	for _, binary := range file.Bin {
		crate.Binaries = append(crate.Binaries, r.Join(dir, binary.Path))
	}
	file.addTo(crate.dependencies)
	for _, platform := range file.Target {
		platform.addTo(crate.dependencies)
	}
	if crate.isWorkspace {
		file.Workspace.addTo(crate.shared)
	}
	return crate, err
}
