package settingsfile

import (
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"

	"neuralmind/schema/record"
)

// entry is one server of the given name.
type entry string

func (e entry) Install(d *Document)   { d.Set(Path{"servers", string(e)}, server) }
func (e entry) Uninstall(d *Document) { d.Remove(Path{"servers", string(e)}) }

func projectFile(t *testing.T, format Format) File {
	t.Setenv("XDG_STATE_HOME", t.TempDir())
	root, _ := filepath.EvalSymlinks(t.TempDir())
	return File{Path: filepath.Join(root, "settings"), Within: root, Format: format, Entries: []Entries{entry("ours")}}
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func apply(t *testing.T, f File, request Request, want record.Outcome) Result {
	t.Helper()
	result, err := f.Apply(t.Context(), request)
	if err != nil || result.Outcome != want {
		t.Fatalf("%+v gave %q and %v, want %q", request, result.Outcome, err, want)
	}
	return result
}

func content(path string) string {
	data, _ := os.ReadFile(path)
	return string(data)
}

func TestUninstallingRestoresTheBytesAndTheMode(t *testing.T) {
	for format, originals := range map[Format][]string{
		JSON: {"", " \n", "{}", "{ }\n", "// later", "\ufeff{\r\n\"a\": 1}", "{\"a\": \"\xe9\"}", `{"servers": null}`, "{\n  \"servers\": {\n  }\n}",
			"\xff\xfe{\x00}\x00", "\xfe\xff\x00{\x00}", `{"servers":{"a":1},"servers":{"b":2}}`},
		TOML: {"", "\n", "[servers]\n", "\ufeffa = 1\r\n\r\n"},
		YAML: {"", "servers:\n", "servers: {} # none\n", "\ufeffa: 1", "---\n"},
	} {
		for _, original := range originals {
			f := projectFile(t, format)
			t.Logf("%q", original)
			must(t, os.WriteFile(f.Path, []byte(original), 0o640))
			apply(t, f, Request{DryRun: true}, record.OutcomeUpdated)
			if backup := apply(t, f, Request{}, record.OutcomeUpdated).Backup; content(backup) != original {
				t.Errorf("the backup of %q is %q", original, content(backup))
			}
			apply(t, f, Request{}, record.OutcomeUnchanged)
			apply(t, f, Request{Uninstall: true}, record.OutcomeUpdated)
			apply(t, f, Request{Uninstall: true}, record.OutcomeUnchanged)
			if info, err := os.Stat(f.Path); err != nil || content(f.Path) != original || info.Mode().Perm() != 0o640 {
				t.Errorf("%q came back as %q (%v)", original, content(f.Path), err)
			}
		}
	}
}

func TestUninstallingKeepsLaterEdits(t *testing.T) {
	f := projectFile(t, JSON)
	must(t, os.WriteFile(f.Path, []byte("{\n  \"a\": 1\n}\n"), 0o644))
	apply(t, f, Request{}, record.OutcomeUpdated)
	must(t, os.WriteFile(f.Path, []byte(strings.Replace(content(f.Path), "1,", "2, // two", 1)), 0o644))
	apply(t, f, Request{Uninstall: true}, record.OutcomeUpdated)
	if got := content(f.Path); got != "{\n  \"a\": 2 // two\n}\n" {
		t.Errorf("got %q", got)
	}
}

func TestOnlyTheFoldersThatWeMadeAreDeleted(t *testing.T) {
	first := projectFile(t, JSON)
	theirs := filepath.Join(first.Within, "theirs")
	must(t, os.Mkdir(theirs, 0o755))
	second := first
	first.Path, second.Path = filepath.Join(theirs, "a", "b", "first"), filepath.Join(theirs, "a", "second")
	apply(t, first, Request{}, record.OutcomeCreated)
	apply(t, second, Request{}, record.OutcomeCreated)
	apply(t, first, Request{Uninstall: true}, record.OutcomeDeleted)
	apply(t, second, Request{Uninstall: true}, record.OutcomeDeleted)
	if left, err := os.ReadDir(theirs); err != nil || len(left) > 0 {
		t.Errorf("left %v, %v", left, err)
	}
}

func TestLinksAreFollowedOnlyForTheUsersOwnFiles(t *testing.T) {
	f := projectFile(t, JSON)
	dotfiles := t.TempDir()
	target := filepath.Join(dotfiles, "settings")
	must(t, os.WriteFile(target, []byte("{}"), 0o644))
	must(t, os.Symlink(target, f.Path))
	must(t, os.Symlink(dotfiles, f.Path+".d"))
	must(t, os.Symlink("missing", f.Path+".dangling"))
	for _, path := range []string{f.Path, filepath.Join(f.Path+".d", "new"), f.Path + ".dangling"} {
		linked := f
		linked.Path = path
		if _, err := linked.Apply(t.Context(), Request{}); err == nil || !strings.Contains(err.Error(), "symbolic link") {
			t.Errorf("%s gave %v", path, err)
		}
	}
	f.Within = ""
	apply(t, f, Request{}, record.OutcomeUpdated)
	if link, _ := os.Readlink(f.Path); link != target || !strings.Contains(content(target), "ours") {
		t.Errorf("the link leads to %q, and its file holds %q", link, content(target))
	}
}

func TestAReadOnlyFileIsRefused(t *testing.T) {
	f := projectFile(t, JSON)
	must(t, os.WriteFile(f.Path, []byte("{}"), 0o444))
	if _, err := f.Apply(t.Context(), Request{}); err == nil || content(f.Path) != "{}" {
		t.Errorf("got %v and %q", err, content(f.Path))
	}
}

func TestInstallsAtOnceLoseNothingAndKeepTheFirstBackup(t *testing.T) {
	f := projectFile(t, JSON)
	must(t, os.WriteFile(f.Path, []byte(`{"first":1}`), 0o644))
	const names = "abcdefghijklmn"
	var group sync.WaitGroup
	for _, name := range names {
		group.Go(func() {
			own := f
			own.Entries = []Entries{entry(name)}
			if _, err := own.Apply(t.Context(), Request{}); err != nil {
				t.Error(err)
			}
		})
	}
	group.Wait()
	if got := strings.Join(f.Document().Keys(Path{"servers"}), ""); got != names {
		t.Errorf("installed %q", got)
	}
	if kept := historyOf(f.Path).backups(); len(kept) != maxBackups || content(kept[0]) != `{"first":1}` {
		t.Errorf("kept %v", kept)
	}
}
