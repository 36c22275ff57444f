package settings

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"neuralmind/schema/project"
)

func loadProjectFrom(t *testing.T, text string) (Project, error) {
	t.Helper()
	root := t.TempDir()
	if err := os.WriteFile(filepath.Join(root, ".neuralmind.yml"), []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
	return LoadProject(project.Project{Root: root})
}

func TestProjectSettings(t *testing.T) {
	s, err := loadProjectFrom(t, "\ufeffmode: Code\r\ngraph_source: built-in\r\nrespect_gitignore: no\r\nstale_after: 1.5h\r\nother: 1\r\n"+
		"include: src/*\r\nexclude: ['*.[!p]y', 'é?[']")
	if err != nil || s.Mode != "code" || s.GraphSource != "builtin" || s.RespectGitignore || s.StaleAfter != 90*time.Minute || s.Diagnostics != nil {
		t.Fatalf("got %+v, %v", s, err)
	}
	for path, want := range map[string]bool{"src/a/b.py": true, "src/a/b.hy": false, "lib/src/b.py": false} {
		if got := s.Include.Match(path) && !s.Exclude.Match(path); got != want {
			t.Errorf("%s: kept is %v", path, got)
		}
	}
	if !s.Exclude.Match("éx[") {
		t.Error("an unclosed bracket should match itself")
	}
}

func TestBadProjectValuesFallBack(t *testing.T) {
	s, err := loadProjectFrom(t, "mode: fast\nstale_after: 30\nrespect_gitignore: maybe\ninclude: {a: b}\nexclude:\n")
	if err != nil || s.Mode != "auto" || s.StaleAfter != 0 || !s.RespectGitignore || s.Include != nil || len(s.Diagnostics) != 4 {
		t.Fatalf("got %+v, %v", s, err)
	}
}

func TestUnparsableProjectSettingsNameTheLine(t *testing.T) {
	for _, text := range []string{"mode: code\nexclude: *.py\n", "mode: code\nexclude: *private\n", "exclude: a\nexclude: b\n"} {
		if _, err := loadProjectFrom(t, text); err == nil || !strings.Contains(err.Error(), "line 2") {
			t.Errorf("%q: got %v", text, err)
		}
	}
}

func TestLinkedProjectSettingsAreRefused(t *testing.T) {
	root := t.TempDir()
	if err := os.Symlink("elsewhere", filepath.Join(root, ".neuralmind.yaml")); err != nil {
		t.Skip(err)
	}
	if _, err := LoadProject(project.Project{Root: root}); err == nil || !strings.Contains(err.Error(), "symbolic link") {
		t.Errorf("got %v", err)
	}
}
