package main

import (
	"bytes"
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"slices"
	"strings"
)

const (
	// keptLicences has the texts that Go modules leave out for the code that they bundle, and Go's own.
	keptLicences = "scripts/dist/licences"
	grammars     = "github.com/smacker/go-tree-sitter"
)

// ownCopies are the licences in this repository: ours, and those of the files that we embed.
var ownCopies = map[string]string{
	docsDir + "/LICENSE":           "LICENSE",
	licencesDir + "/gitleaks.txt":  "nm-graph/internal/secrets/rules/LICENSE",
	licencesDir + "/cytoscape.txt": "neuralmind/internal/page/static/vendor/cytoscape/LICENSE",
	licencesDir + "/inter.txt":     "neuralmind/internal/page/static/vendor/inter/LICENSE",
}

// linked is a package in the programs, as "go list" describes it.
type linked struct {
	ImportPath string
	// Module is nil in the standard library.
	Module *module
}

type module struct {
	Path, Version, Dir string
	Main               bool
}

func (r release) addLicences(t tree) error {
	for name, source := range ownCopies {
		if err := t.addFile(name, source); err != nil {
			return err
		}
	}
	if err := t.addFolder(licencesDir, keptLicences); err != nil {
		return err
	}
	packages, err := r.list()
	if err != nil {
		return err
	}
	for _, p := range packages {
		if err := t.addLicencesOf(p); err != nil {
			return err
		}
	}
	return nil
}

func (r release) list() (packages []linked, err error) {
	list := exec.Command("go", append([]string{"list", "-deps", "-json=ImportPath,Module"}, r.packages...)...)
	list.Env = append(os.Environ(), "GOOS="+r.system, "GOARCH="+r.arch, "CGO_ENABLED=1")
	out, err := output(list)
	for decoder := json.NewDecoder(bytes.NewReader(out)); err == nil && decoder.More(); {
		var p linked
		err = decoder.Decode(&p)
		packages = append(packages, p)
	}
	return packages, err
}

// addLicencesOf takes those in a package's folder and in each above it in its module.
func (t tree) addLicencesOf(p linked) error {
	if p.Module == nil || p.Module.Main {
		return nil
	}
	if inner, ok := strings.CutPrefix(p.ImportPath, grammars+"/"); ok {
		grammar, _, _ := strings.Cut(inner, "/")
		if _, kept := t[licencesDir+"/tree-sitter/"+grammar+".txt"]; !kept {
			return fmt.Errorf("the grammar %s has no licence; add it to %s/tree-sitter", grammar, keptLicences)
		}
	}
	for inner := path.Clean("." + strings.TrimPrefix(p.ImportPath, p.Module.Path)); ; inner = path.Dir(inner) {
		found, err := t.addLicencesIn(path.Join(licencesDir, "modules", p.Module.Path+"@"+p.Module.Version, inner), filepath.Join(p.Module.Dir, inner))
		switch {
		case err == nil && inner == "." && !found:
			return fmt.Errorf("the module %s has no licence file, so it cannot be passed on", p.Module.Path)
		case err != nil || inner == ".":
			return err
		}
	}
}

// addLicencesIn reports whether the folder has a licence proper, and not only notices.
func (t tree) addLicencesIn(name, folder string) (found bool, err error) {
	entries, err := os.ReadDir(folder)
	if err != nil {
		return false, err
	}
	for _, file := range entries {
		licence := named(file.Name(), "license", "licence", "copying")
		if file.IsDir() || !licence && !named(file.Name(), "notice", "patents", "copyright") {
			continue
		}
		if err := t.addFile(path.Join(name, file.Name()), filepath.Join(folder, file.Name())); err != nil {
			return false, err
		}
		found = found || licence
	}
	return found, nil
}

func named(file string, prefixes ...string) bool {
	return path.Ext(file) != ".go" && slices.ContainsFunc(prefixes, func(prefix string) bool { return strings.HasPrefix(strings.ToLower(file), prefix) })
}
