package main

import (
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"slices"
)

// The folders of an installation, from its prefix. The programs find each other and the library beside their real paths.
const (
	programsDir = "libexec/neuralmind"
	docsDir     = "share/doc/neuralmind"
	licencesDir = docsDir + "/licences"
	manualDir   = "share/man/man1"
)

// completions is where each shell looks under a prefix.
var completions = map[string]string{
	"bash": "share/bash-completion/completions/neuralmind",
	"zsh":  "share/zsh/site-functions/_neuralmind",
	"fish": "share/fish/vendor_completions.d/neuralmind.fish",
}

// entry is a file, or a symbolic link to target.
type entry struct {
	data       []byte
	executable bool
	target     string
}

func (e entry) mode() fs.FileMode {
	if e.executable {
		return 0o755
	}
	return 0o644
}

// tree is an installation's files, by their slash-separated paths from its prefix.
type tree map[string]entry

func (t tree) paths() []string { return slices.Sorted(maps.Keys(t)) }

func (t tree) addFile(name, source string) error {
	data, err := os.ReadFile(source)
	t[name] = entry{data: data, executable: path.Dir(name) == programsDir}
	return err
}

func (t tree) addFolder(name, source string) error {
	return fs.WalkDir(os.DirFS(source), ".", func(inner string, found fs.DirEntry, err error) error {
		if err != nil {
			return fmt.Errorf("%s: %w", source, err)
		}
		if found.IsDir() {
			return nil
		}
		return t.addFile(path.Join(name, inner), filepath.Join(source, inner))
	})
}

func (r release) gather() (tree, error) {
	t := tree{}
	for _, add := range []func(tree) error{r.addPrograms, r.addLibrary, r.addCompletions, r.addManual, r.addLicences} {
		if err := add(t); err != nil {
			return nil, err
		}
	}
	return t, errors.Join(t.addFile(docsDir+"/README.md", "README.md"), t.addFolder(docsDir+"/docs", "docs"))
}

func (r release) addPrograms(t tree) error {
	for _, main := range r.packages {
		name := path.Base(main)
		t["bin/"+name] = entry{target: path.Join("..", programsDir, name)}
		if err := t.addFile(path.Join(programsDir, name), filepath.Join(r.bin, name)); err != nil {
			return err
		}
	}
	return nil
}

func (r release) addLibrary(t tree) error {
	name := "libonnxruntime.so"
	if r.system == "darwin" {
		name = "libonnxruntime.dylib"
	}
	library := filepath.Join(r.bin, name)
	switch {
	case !exists(library) && r.packing && !r.wordsAlone:
		return fmt.Errorf("%s is missing; DISTFLAGS=--words-alone packs without it", library)
	case !exists(library):
		return nil
	case exists(library + ".licence"):
		if err := t.addFile(licencesDir+"/onnxruntime.txt", library+".licence"); err != nil {
			return err
		}
	case r.packing:
		return fmt.Errorf("%s cannot be passed on without its licence, which comes with the wheel; install pip, delete the library and try again", library)
	}
	return t.addFile(path.Join(programsDir, name), library)
}

func exists(file string) bool {
	_, err := os.Stat(file)
	return err == nil
}

func (r release) addCompletions(t tree) error {
	for shell, name := range completions {
		script, err := output(exec.Command(filepath.Join(r.hostBin, "neuralmind"), "completion", shell))
		if err != nil {
			return err
		}
		t[name] = entry{data: script}
	}
	return nil
}

func (r release) addManual(t tree) error {
	folder, err := os.MkdirTemp("", "manual")
	if err != nil {
		return err
	}
	defer os.RemoveAll(folder)
	if _, err := output(exec.Command("go", "run", "./scripts/manual", "--bin", r.hostBin, "--man", folder)); err != nil {
		return err
	}
	return t.addFolder(manualDir, folder)
}

func output(cmd *exec.Cmd) ([]byte, error) {
	cmd.Stderr = os.Stderr
	out, err := cmd.Output()
	if err != nil {
		return nil, fmt.Errorf("%s: %w", cmd, err)
	}
	return out, nil
}
