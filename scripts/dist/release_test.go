//go:build install

package main

import (
	"debug/buildinfo"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
)

// TestRelease packs and installs a clone of the last commit, deletes the clone, and uses what is left.
func TestRelease(t *testing.T) {
	top, err := filepath.EvalSymlinks(t.TempDir())
	check(t, err)
	checkout, packed, prefix, staged := filepath.Join(top, "checkout"), filepath.Join(top, "packed"), filepath.Join(top, "my prefix"), filepath.Join(top, "staged")
	builder := user{T: t, dir: top, env: os.Environ()}
	builder.run("git", "clone", "--quiet", "file://"+filepath.Join(absolute(t, "../.."), ".git"), checkout)
	builder.dir = checkout
	builder.run("make", "install", "dist", "PREFIX="+prefix, "DISTDIR="+packed)
	if changed, _ := builder.run("git", "status", "--porcelain"); changed != "" {
		t.Errorf("building changed the checkout:\n%s", changed)
	}
	makefile := read(t, checkout, "Makefile")
	check(t, os.RemoveAll(checkout))
	check(t, entry{data: makefile}.write(filepath.Join(top, "Makefile")))

	name := release{system: runtime.GOOS, arch: runtime.GOARCH}.name()
	builder.dir = packed
	builder.run("shasum", "-a", "256", "--check", name+".tar.gz.sha256")
	builder.run("tar", "xzf", name+".tar.gz")
	unpacked := filepath.Join(top, "it's anywhere")
	check(t, os.Rename(filepath.Join(packed, name), unpacked))
	builder.dir = unpacked
	builder.run("shasum", "-a", "256", "--check", "SHA256SUMS")
	driver := filepath.Join(unpacked, "bin", "neuralmind")

	t.Run("contents", func(t *testing.T) { checkContents(t, unpacked); checkContents(t, prefix) })
	t.Run("by its path", func(t *testing.T) { newUser(t, driver).withModel().doMainJob() })
	t.Run("through one link", func(t *testing.T) {
		u := newUser(t, "neuralmind").withModel()
		check(t, os.Symlink(driver, filepath.Join(u.tools, "neuralmind")))
		u.doMainJob()
	})
	t.Run("no network", func(t *testing.T) { newUser(t, driver).doWithout("model") })
	t.Run("no git", func(t *testing.T) {
		u := newUser(t, driver).withModel()
		check(t, os.Remove(filepath.Join(u.tools, "git")))
		u.doWithout("git")
	})
	t.Run("no ONNX Runtime", func(t *testing.T) {
		libraries, _ := filepath.Glob(filepath.Join(unpacked, programsDir, "libonnxruntime.*"))
		check(t, os.Remove(libraries[0]))
		newUser(t, driver).withModel().doWithout("ONNX Runtime")
	})
	t.Run("installed", func(t *testing.T) {
		u := newUser(t, "neuralmind").withModel()
		u.env = append(u.env, "PATH="+filepath.Join(prefix, "bin")+":"+u.tools)
		u.doMainJob()
		u.env = append(u.env, "PATH="+os.Getenv("PATH"))
		u.run("cp", "-R", prefix, staged)
		u.checkUninstall(top, staged, false, "DESTDIR="+top, "PREFIX=/staged")
		u.checkUninstall(top, prefix, true, "PREFIX="+prefix)
	})
}

func absolute(t *testing.T, path string) string {
	path, err := filepath.Abs(path)
	check(t, err)
	return path
}

// checkContents asks the programs themselves which modules are in them.
func checkContents(t *testing.T, root string) {
	wanted := []string{licencesDir + "/onnxruntime.txt", licencesDir + "/pdfium/pdfium.txt", licencesDir + "/go.txt", docsDir + "/LICENSE"}
	for _, script := range completions {
		wanted = append(wanted, script)
	}
	programs, err := os.ReadDir(filepath.Join(root, "bin"))
	check(t, err)
	for _, program := range programs {
		info, err := buildinfo.ReadFile(filepath.Join(root, "bin", program.Name()))
		check(t, err)
		for _, dep := range info.Deps {
			if !strings.HasPrefix(dep.Path, "neuralmind/") {
				wanted = append(wanted, licencesDir+"/modules/"+dep.Path+"@"+dep.Version)
			}
		}
	}
	for _, name := range append(wanted, manualDir+"/neuralmind.1", manualDir+"/nm-graph.1") {
		if !exists(filepath.Join(root, name)) {
			t.Errorf("%s has no %s", root, name)
		}
	}
}

func (u user) checkUninstall(makefileDir, root string, undoes bool, variables ...string) {
	theirs := filepath.Join(root, manualDir, "nm-online.1")
	check(u.T, entry{}.write(theirs))
	said, _ := u.run("make", append([]string{"-C", makefileDir, "uninstall"}, variables...)...)
	if exists(filepath.Join(u.dir, ".mcp.json")) == undoes || strings.Contains(said, ".git/neuralmind") != undoes {
		u.Errorf("with %v, settings should be undone and data listed: %v\n%s", variables, undoes, said)
	}
	check(u.T, os.Remove(theirs))
	check(u.T, filepath.WalkDir(root, func(path string, found fs.DirEntry, err error) error {
		if err == nil && !found.IsDir() {
			u.Errorf("%s was left", path)
		}
		return err
	}))
}
