package tree

import (
	"os"
	"strings"
	"testing"

	"neuralmind/nm-graph/internal/scratch"
)

// expect compares a listing, less the dot files at any depth, with entries separated by "|".
func expect(t *testing.T, f scratch.Folder, dir string, withIgnored bool, want string) {
	t.Helper()
	listing, err := List(t.Context(), f.Project(dir), withIgnored)
	f.Must(err)
	var got []string
	for _, entry := range listing.Entries {
		if entry.Skip != nil {
			got = append(got, entry.Path+": "+entry.Skip.Reason)
		} else if !strings.Contains("/"+entry.Path, "/.git") && !strings.HasPrefix(entry.Path, ".neuralmind") {
			got = append(got, entry.Path)
		}
	}
	if strings.Join(got, "|") != want || listing.Diagnostics != nil {
		t.Errorf("got  %s %v\nwant %s", strings.Join(got, "|"), listing.Diagnostics, want)
	}
}

func TestGitAndTheWalkAgree(t *testing.T) {
	for _, test := range []struct {
		name, files, want string
		rules             map[string]string
	}{
		{"allow list", "main.go pkg/a/b.go pkg/a/c.txt", "main.go|pkg/a/b.go", map[string]string{".gitignore": "*\n!*/\n!*.go\n"}},
		{"nested rules", "sub/ignored/x.ts sub/kept/y.ts ignored/z.ts", "ignored/z.ts|sub/kept/y.ts", map[string]string{"sub/.gitignore": "ignored/"}},
		{"byte-order mark", "gen/x.py a.py", "a.py", map[string]string{".gitignore": "\ufeffgen/\r\n"}},
		{"names", "src/中文目录/Bar.cs src/build/plan.py", "a b.py|src/build/plan.py|src/中文目录/Bar.cs", map[string]string{"a b.py": ""}},
		{"patterns", "a/b/c/z a/z b/a/z d/e/f d/keep x1 xa y/top top #h", "b/a/z|d/keep|xa|y/top",
			map[string]string{".gitignore": "a/**/z\nd/**\n!d/keep\nx[![:alpha:]]\n/top  \n\\#h\n"}},
		{"own rules", "a.md docs/b.md c.py", "a.md: ignored by .neuralmindignore|c.py|docs/b.md", map[string]string{".neuralmindignore": "*.md\n!docs/*.md"}},
		{"carriage returns", "a.py b.py c.py", "a.py: ignored by .neuralmindignore|b.py: ignored by .neuralmindignore|c.py", map[string]string{".neuralmindignore": "# mine\ra.py\rb.py\r"}},
		{"settings", "src/a.py src/b/c.js d.py", ".neuralmind.yaml: not in the include setting|d.py: not in the include setting|src/a.py|src/b/c.js: in the exclude setting",
			map[string]string{".neuralmind.yaml": "include: src/*\nexclude: '*.js'"}},
		{"brought back", "gen/api/a.py gen/b.py c.py", "c.py|gen/api/a.py", map[string]string{".gitignore": "gen/", ".neuralmind.yaml": "include_ignored: [gen/api/**]"}},
		{"not respected", "gen/a.py node_modules/b.js", "gen/a.py", map[string]string{".gitignore": "gen/\nnode_modules/", ".neuralmind.yaml": "respect_gitignore: false"}},
	} {
		t.Run(test.name, func(t *testing.T) {
			f := scratch.New(t, test.rules)
			for path := range strings.FieldsSeq(test.files + " .neuralmind/state") {
				f.Write(path, "")
			}
			expect(t, f, ".", false, test.want)
			f.Git("init")
			expect(t, f, ".", false, test.want)
			f.Git("add .")
			expect(t, f, ".", false, test.want)
			t.Setenv("PATH", "")
			expect(t, f, ".", false, test.want)
		})
	}
}

func TestDefaultSkipsApplyOnlyWithoutGit(t *testing.T) {
	f := scratch.New(t, map[string]string{"node_modules/a.js": "", "venv/b.py": "", ".neuralmindignore": "!venv/"})
	expect(t, f, ".", false, "node_modules: dependency or cache folder|venv/b.py")
	f.Git("init", "add .")
	expect(t, f, ".", false, "node_modules/a.js|venv/b.py")
}

func TestIgnoredFilesAndFolders(t *testing.T) {
	f := scratch.New(t, map[string]string{".gitignore": "gen/\n*.log", "gen/a.py": "", "gen/b.py": "", "src/c.py": "", "src/d.log": "", "gone.py": ""})
	f.Git("init", "add -f gen/a.py gone.py")
	f.Must(os.Remove(f.Abs("gone.py")))
	expect(t, f, ".", false, "gen/a.py: tracked but ignored by git|src/c.py")
	expect(t, f, ".", true, "gen/a.py: tracked but ignored by git|gen/b.py: ignored by git|src/c.py|src/d.log: ignored by git")
	expect(t, f, "src", false, "c.py")
	expect(t, f, "gen", false, "a.py|b.py")
	t.Setenv("PATH", "")
	expect(t, f, "src", false, "c.py")
	expect(t, f, "gen", false, "a.py|b.py")
}

func TestExclusionsAboveTheProject(t *testing.T) {
	f := scratch.New(t, map[string]string{
		".neuralmindignore": "/a/sub/priv.py\n*.key\n!ok.key\n", "a/.neuralmind.yaml": "exclude: sub/gen/*",
		"a/sub/priv.py": "", "a/sub/b.key": "", "a/sub/ok.key": "", "a/sub/gen/c.py": "", "a/sub/d.py": "",
	})
	expect(t, f, "a/sub", false, "b.key|d.py|gen/c.py|ok.key|priv.py") // no repository ties the folders together
	f.Git("init")
	want := "b.key: ignored by ../../.neuralmindignore|d.py|gen/c.py: in the exclude setting of ../|ok.key|priv.py: ignored by ../../.neuralmindignore"
	expect(t, f, "a/sub", false, want)
	for _, whole := range []string{"a/", "sub", "/a/sub/*", "a/**", "*"} {
		f.Write(".neuralmindignore", "/a/sub/priv.py\n*.key\n!ok.key\n"+whole+"\n!/other/x")
		f.Write("a/.neuralmind.yaml", "exclude: [sub/*, sub/gen/*]")
		expect(t, f, "a/sub", false, want)
	}
	f.Write("a/.neuralmind.yaml", "")
	for _, allowList := range []string{"*\n!*/\n!d.py", "/a/sub/*\n!/a/sub/d.py"} {
		f.Write(".neuralmindignore", allowList)
		expect(t, f, "a/sub", false, strings.ReplaceAll("b.key@|d.py|gen/c.py@|ok.key@|priv.py@", "@", ": ignored by ../../.neuralmindignore"))
	}
	f.Write("a/.neuralmind.yaml", "exclude: [")
	if _, err := List(t.Context(), f.Project("a/sub"), false); err == nil {
		t.Error("settings that do not parse were passed over")
	}
}

func TestInnerCheckouts(t *testing.T) {
	f := scratch.New(t, map[string]string{".gitignore": "*.txt", "a.py": "", "lib/.gitignore": "b.py", "lib/b.py": "", "lib/c.txt": ""})
	f.Git("init", "add a.py", "commit -m a", "worktree add .claude/worktrees/a", "-C lib init", "-C lib add .", "-C lib commit -m lib")
	want := ".claude/worktrees/a: linked worktree|a.py|lib/c.txt"
	expect(t, f, ".", false, want)
	f.Git("add lib") // now a submodule
	expect(t, f, ".", false, want)
	expect(t, f, ".claude/worktrees/a", false, "a.py")
	f.Write(".gitignore", ".claude/")
	expect(t, f, ".", true, "a.py|lib/b.py: ignored by git|lib/c.txt")
}

func TestLinksAreNeverFollowed(t *testing.T) {
	f := scratch.New(t, map[string]string{"a.py": "", "zzz.py": "", "sub/.gitkeep": "", "was/x.py": ""})
	f.Git("init", "add .")
	f.Must(os.Rename(f.Abs("was"), f.Abs(".git/moved")))
	for link, target := range map[string]string{"sub/link.py": t.TempDir(), "dangling": "nowhere", "loop": "loop", "was": ".git/moved"} {
		f.Must(os.Symlink(target, f.Abs(link)))
	}
	want := "a.py|dangling: symbolic link|loop: symbolic link|sub/link.py: symbolic link|was: symbolic link|zzz.py"
	expect(t, f, ".", false, want)
	t.Setenv("PATH", "")
	expect(t, f, ".", false, want)
}

func TestNamesThatAreNotUTF8(t *testing.T) {
	f := scratch.New(t, nil)
	if err := os.WriteFile(f.Abs("caf\xe9.py"), nil, 0o600); err != nil {
		t.Skip("this file system refuses such names")
	}
	expect(t, f, ".", false, `caf\xe9.py: name is not UTF-8`)
}

func TestGitIsNotRedirected(t *testing.T) {
	f := scratch.New(t, map[string]string{"a.py": ""})
	f.Git("init", "add .")
	f.Write(".git/config", "[core]\nfsmonitor = touch ran\n")
	t.Setenv("GIT_DIR", t.TempDir())
	t.Setenv("GIT_INDEX_FILE", f.Abs("a.py"))
	expect(t, f, ".", false, "a.py")
	if _, err := os.Stat(f.Abs("ran")); err == nil {
		t.Error("the repository's file monitor was run")
	}
}
