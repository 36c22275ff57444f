package gitignore

import (
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
)

// starsAfterName finds "a**/", where git's manual says that the stars are one, and git may let them cross folders.
var starsAfterName = regexp.MustCompile(`[^/*\n!]\*\*+/|/.*[^/*\n]\*\*`)

func FuzzRulesAgreeWithGit(f *testing.F) {
	for _, seed := range [][2]string{
		{"*.log\n!keep.log\n/build/\n", "a/keep.log"}, {"a/**/b\r\n", "a/x/y/b/c"}, {"\\#a\\  \n", "#a "}, {"**/[!a-c]?", "x/de"},
		{"[[:punct:]]", "+"}, {"[a-c-e]", "-"}, {"a-][b]", "a-]b"}, {"[z-a]", "z"}, {"??", "é"}, {"a/***/b", "a/b"}, {`a\/b`, "a/b"},
		{"[a/]", "a"}, {"[^]a]", "b"}, {"[[:nothing:]a]", "a"},
	} {
		f.Add(seed[0], seed[1])
	}
	dir := f.TempDir()
	git := func(args ...string) *exec.Cmd {
		command := exec.Command("git", append([]string{"-C", dir, "-c", "core.ignoreCase=false", "-c", "core.precomposeUnicode=false"}, args...)...)
		command.Env = []string{"HOME=" + dir, "GIT_CONFIG_NOSYSTEM=1"}
		return command
	}
	if err := git("init").Run(); err != nil {
		f.Fatal(err)
	}
	f.Fuzz(func(t *testing.T, text, name string) {
		// Unlike git, we end a line at a lone CR; and callers decode the text.
		if strings.ContainsAny(strings.ReplaceAll(text, "\r\n", ""), "\r\x00\ufeff") || !fs.ValidPath(name) || name[0] == '.' || strings.Contains(name, "\x00") {
			t.Skip()
		}
		if starsAfterName.MatchString(text) {
			t.Skip()
		}
		if err := os.WriteFile(filepath.Join(dir, ".gitignore"), []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
		check := git("check-ignore", "--quiet", "--no-index", "./"+name)
		if err := check.Run(); err != nil && check.ProcessState.ExitCode() != 1 {
			t.Fatal(err)
		}
		if got := (Rules{}).With("", text).Ignores(name, false); got != check.ProcessState.Success() {
			t.Errorf("%q ignores %q: %v, unlike in git", text, name, got)
		}
	})
}
