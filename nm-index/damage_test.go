package main

import (
	"encoding/binary"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"neuralmind/nm-index/internal/pack"
	"neuralmind/nm-index/internal/segment"
	"neuralmind/nm-index/internal/store"
	"neuralmind/schema/cli"
	"neuralmind/schema/project"
	"neuralmind/schema/record"
	"neuralmind/schema/stream"
)

func (x index) segments() []string {
	paths, err := filepath.Glob(filepath.Join(x.root, ".neuralmind", "index", "*.seg"))
	if err != nil || len(paths) == 0 {
		x.t.Fatal("no segments", err)
	}
	return paths
}

func TestDamageIsNeverServed(t *testing.T) {
	x := newIndex(t)
	x.run(file("a.py", "retry limit", "other words"), "write")
	for _, path := range append(x.segments(), filepath.Join(x.root, ".neuralmind", "manifest.json")) {
		whole, _ := os.ReadFile(path)
		for at := 20; at < len(whole)-2; at += 7 {
			damaged := slices.Clone(whole)
			damaged[at] ^= 0x01
			os.WriteFile(path, damaged, 0o600)
			if output, code := x.try(x.framed(ask("retry")...), "search"); code != cli.ExitDamaged || !strings.Contains(output, "neuralmind build") {
				t.Fatalf("%s, byte %d: exit %d: %s", path, at, code, output)
			}
		}
		os.WriteFile(path, whole, 0o600)
	}
}

func sectionsOf(t *testing.T, path string) (sections [][]byte) {
	s, err := segment.OpenWith(func(count int) (*pack.File, error) {
		sections = make([][]byte, count)
		return pack.Open(path, count)
	})
	if err != nil {
		t.Fatal(err)
	}
	defer s.Close()
	for i := range sections {
		sections[i] = slices.Clone(s.Pack().Section(i))
	}
	return sections
}

// The checksums are made after the damage, so that the verbs meet it.
func TestAWrongRowNumberIsDamageAndNoPanic(t *testing.T) {
	x := newIndex(t)
	call := record.Edge{Path: "b.py", Line: 1, Relation: record.Calls, Source: "b.py__0", Target: "a.py__0", TargetPath: "a.py", Confidence: 1}
	x.run(slices.Concat(file("a.py", "retry limit", "other words", "limit retry"), file("b.py", "caller retry"), []record.Record{call}), "write")
	asking, refused := x.framed(ask("retry")...), map[string]bool{}
	readAll := func() {
		for _, args := range [][]string{{"search"}, {"search", "--names"}, {"walk"}, {"grep"}, {"map"}, {"dump", "--overview", x.root}, {"check", x.root}} {
			if output, code := x.try(asking, args...); code == cli.ExitDamaged && strings.Contains(output, "a row number is wrong") {
				refused[args[0]] = true
			}
		}
	}
	for _, path := range x.segments() {
		sections := sectionsOf(t, path)
		save := func() {
			if err := pack.Write(path, sections...); err != nil {
				t.Fatal(err)
			}
		}
		for _, section := range sections {
			for word := range slices.Chunk(section[:len(section)&^3], 4) {
				sound := binary.LittleEndian.Uint32(word)
				for _, wrong := range []uint32{sound + 2, sound + 100} {
					binary.LittleEndian.PutUint32(word, wrong)
					save()
					readAll()
				}
				binary.LittleEndian.PutUint32(word, sound)
			}
		}
		save()
	}
	for _, verb := range []string{"search", "grep", "check"} {
		if !refused[verb] {
			t.Errorf("%s never met a wrong row number", verb)
		}
	}
}

func TestABugIsNotCalledDamage(t *testing.T) {
	x := newIndex(t)
	x.run(file("a.py", "retry limit", "other words"), "write")
	p, err := project.Find(x.root)
	if err != nil {
		t.Fatal(err)
	}
	defer func() {
		if recover() == nil {
			t.Errorf("the panic became %v", err)
		}
	}()
	err = store.Read(stream.Begin(io.Discard, p), 0, func(snapshot *store.Snapshot) error {
		snapshot.Content[len(snapshot.Content)].Close()
		return nil
	})
}
