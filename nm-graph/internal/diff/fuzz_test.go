package diff

import (
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"neuralmind/schema/record"
)

func FuzzGitsPatchGivesTheNameAndTheAddedLines(f *testing.F) {
	f.Add("a b", "diff --git x x\n@@ -1 +7 @@\nrename to y")
	f.Add("é\t\"\\", "\r\n")
	f.Fuzz(func(t *testing.T, name, added string) {
		dir := t.TempDir()
		git := func(args ...string) string {
			command := exec.Command("git", append([]string{"-C", dir, "-c", "core.precomposeUnicode=false"}, args...)...)
			command.Env = []string{"HOME=" + dir, "GIT_CONFIG_NOSYSTEM=1"}
			out, err := command.Output()
			if err != nil {
				t.Fatal(args, err)
			}
			return string(out)
		}
		const kept = "\x01kept\n"
		write := func(text string) error { return os.WriteFile(filepath.Join(dir, name), []byte(text), 0o600) }
		if strings.Contains(name, "/") || strings.Contains(strings.ToLower(name), "git") || strings.ContainsAny(added, "\x00\x01") || write(kept) != nil {
			t.Skip()
		}
		git("init", "--template=")
		git("add", ".")
		if err := write(kept + added + "\n"); err != nil {
			t.Fatal(err)
		}
		got, want := parsePatch(git("diff-files", "--patch", "--unified=0", "--no-prefix")), []record.Span{{2, 2 + strings.Count(added, "\n")}}
		if len(got) != 1 || got[0].Path != name || got[0].Status != record.ChangeModified || !slices.Equal(got[0].Lines, want) {
			t.Errorf("got %+v, want %q at %v", got, name, want)
		}
	})
}
