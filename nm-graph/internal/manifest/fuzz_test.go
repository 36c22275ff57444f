package manifest

import (
	"fmt"
	"os"
	"path/filepath"
	"testing"

	"neuralmind/schema/project"
)

// samples holds one of each kind of manifest.
var samples = [][2]string{
	{"go.mod", "module \"shop\" // ours\nreplace (\n\tlib v1.0.0 => ./lib\n)\n"},
	{"go.work", "go 1.26\nuse (\n\t.\n\t../other\n)\n"},
	{"Cargo.toml", "[package]\nname = 'a-b'\n[[bin]]\npath = 'x.rs'\n[dependencies]\nlib.workspace = true\n[workspace.dependencies]\nlib = { path = '.' }\n"},
	{"package.json", `{"name":"shop","workspaces":["lib/*","!x"],"exports":{".":{"import":"./a.js"},"./*":"./src/*.js"},"imports":{"#a":"./a"},"dependencies":{"lib":"file:lib"}}`},
	{"pnpm-workspace.yaml", "packages:\n  - 'lib/**'\n"},
	{"tsconfig.json", `{"extends":["./tsconfig","lib"],"references":[{"path":"./tsconfig.json"}], /* c */ "compilerOptions":{"baseUrl":".","paths":{"@/*":["${configDir}/src/*"],}}}`},
	{"Package.swift", `targets: [.target(name: "lib", dependencies: [.target(name: "b")], path: "Lib"), .testTarget(name: "b")]`},
}

// everything asks each question that the resolver has.
func everything(r *Reader) string {
	answers := []any{r.GoModules("src"), r.InWorkspace(".", "lib/a")}
	answers = append(answers, r.Aliases("src", "@/a", func(string) (string, string, bool) { return ".", "", true }))
	answers = append(answers, fmt.Sprint(r.SwiftTarget("src", "lib")))
	if c := r.Crate("src"); c != nil {
		answers = append(answers, c.Name, c.Library, c.Binaries, r.Dependency(c, "lib") != nil)
	}
	for _, p := range r.NodePackages("src") {
		answers = append(answers, p.Name, p.Entries("."), p.Entries("./a"), p.Entries("#a"), fmt.Sprint(r.LinkedDependency(p, "lib")))
	}
	return fmt.Sprint(answers)
}

func FuzzAManifestIsReadAlikeOrCountsAsMissing(f *testing.F) {
	root := f.TempDir()
	write := func(t testing.TB, name, text string) {
		if err := os.WriteFile(filepath.Join(root, name), []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	for kind, sample := range samples {
		write(f, sample[0], sample[1])
		f.Add(uint8(kind), sample[1])
		f.Add(uint8(kind), sample[1][:len(sample[1])/2])
	}
	reader := func() *Reader { return NewReader(project.Project{Root: root, Git: &project.Repository{Top: root}}) }
	f.Fuzz(func(t *testing.T, kind uint8, text string) {
		sample := samples[int(kind)%len(samples)]
		defer write(t, sample[0], sample[1])
		write(t, sample[0], text)
		first, second := reader(), reader()
		got := everything(first)
		if !second.Resume(first.Snapshot()) || everything(second) != got {
			t.Errorf("got %s, and then %s", got, everything(second))
		}
		if len(first.Diagnostics) == 0 {
			return
		}
		if err := os.Remove(filepath.Join(root, sample[0])); err != nil {
			t.Fatal(err)
		}
		if want := everything(reader()); got != want || text == sample[1] || first.Diagnostics[0].Path != sample[0] {
			t.Errorf("got %s with %v, want %s", got, first.Diagnostics, want)
		}
	})
}
