package main

import (
	"bytes"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

func sample() tree {
	return tree{
		"bin/tool":            {target: "../" + programsDir + "/tool"},
		programsDir + "/tool": {data: []byte("program"), executable: true},
		manualDir + "/tool.1": {data: []byte("page")},
	}
}

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func read(t *testing.T, path ...string) []byte {
	t.Helper()
	data, err := os.ReadFile(filepath.Join(path...))
	check(t, err)
	return data
}

func TestPackingTwiceGivesTheSameBytes(t *testing.T) {
	first, err := sample().pack(t.TempDir(), "name")
	check(t, err)
	second, err := sample().pack(t.TempDir(), "name")
	check(t, err)
	if !bytes.Equal(read(t, first), read(t, second)) {
		t.Error("the tarballs differ")
	}
}

func TestUpgradeDeletesOnlyTheOldVersionsFiles(t *testing.T) {
	prefix, old := t.TempDir(), sample()
	old[manualDir+"/dropped.1"], old[licencesDir+"/dropped.txt"] = entry{}, entry{}
	check(t, old.install(prefix))
	check(t, entry{}.write(filepath.Join(prefix, manualDir, "nm-online.1")))
	check(t, sample().install(prefix))
	for name, want := range map[string]bool{
		"bin/tool": true, manualDir + "/tool.1": true, manualDir + "/nm-online.1": true,
		manualDir + "/dropped.1": false, licencesDir + "/dropped.txt": false,
	} {
		if exists(filepath.Join(prefix, name)) != want {
			t.Errorf("%s should exist: %v", name, want)
		}
	}
}

func TestLicencesOfAModule(t *testing.T) {
	m := &module{Path: "example.org/m", Version: "v1.0.0", Dir: t.TempDir()}
	for _, name := range []string{"NOTICE", "license.go", "used/LICENSE.txt", "unused/LICENSE"} {
		check(t, entry{}.write(filepath.Join(m.Dir, name)))
	}
	used := linked{ImportPath: m.Path + "/used", Module: m}
	if err := (tree{}).addLicencesOf(used); err == nil || !strings.Contains(err.Error(), "example.org/m has no licence") {
		t.Errorf("a module with no licence gave %v", err)
	}
	check(t, entry{}.write(filepath.Join(m.Dir, "COPYING")))
	got, folder := tree{}, licencesDir+"/modules/example.org/m@v1.0.0/"
	check(t, got.addLicencesOf(used))
	if want := []string{folder + "COPYING", folder + "NOTICE", folder + "used/LICENSE.txt"}; !slices.Equal(got.paths(), want) {
		t.Errorf("got %v, want %v", got.paths(), want)
	}
	if err := got.addLicencesOf(linked{ImportPath: grammars + "/cobol", Module: m}); err == nil || !strings.Contains(err.Error(), "grammar cobol") {
		t.Errorf("a grammar with no licence gave %v", err)
	}
}
