// Package scratch makes throwaway projects for tests.
package scratch

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"neuralmind/schema/cli"
	"neuralmind/schema/project"
)

// Folder is a temporary project folder.
type Folder struct {
	t    *testing.T
	Root string
}

// New returns a folder with the files, and gives the test a home of its own.
func New(t *testing.T, files map[string]string) Folder {
	t.Helper()
	home := t.TempDir()
	for _, variable := range []string{"HOME", "XDG_CONFIG_HOME", "XDG_DATA_HOME", "XDG_CACHE_HOME"} {
		t.Setenv(variable, home)
	}
	t.Setenv("GIT_CONFIG_NOSYSTEM", "1")
	f := Folder{t, t.TempDir()}
	for path, text := range files {
		f.Write(path, text)
	}
	return f
}

// Must ends the test on an error.
func (f Folder) Must(err error) {
	f.t.Helper()
	if err != nil {
		f.t.Fatal(err)
	}
}

// Abs returns the location of a path in the folder.
func (f Folder) Abs(path string) string { return filepath.Join(f.Root, path) }

// Write creates or replaces a file.
func (f Folder) Write(path, text string) {
	f.t.Helper()
	f.Must(os.MkdirAll(filepath.Dir(f.Abs(path)), 0o700))
	f.Must(os.WriteFile(f.Abs(path), []byte(text), 0o600))
}

// Git runs git commands, whose arguments are separated by spaces.
func (f Folder) Git(commands ...string) {
	f.t.Helper()
	for _, command := range commands {
		git := exec.Command("git", strings.Fields("-c user.name=test -c user.email=test@example.test "+command)...)
		git.Dir = f.Root
		git.Env = []string{"HOME=" + os.Getenv("HOME"), "PATH=" + os.Getenv("PATH"), "GIT_CONFIG_NOSYSTEM=1"}
		if out, err := git.CombinedOutput(); err != nil {
			f.t.Fatalf("git %s: %v\n%s", command, err, out)
		}
	}
}

// Project returns the project at a path in the folder.
func (f Folder) Project(path string) project.Project {
	f.t.Helper()
	p, err := project.Find(f.Abs(path))
	f.Must(err)
	return p
}

// Run runs a verb on some input, and returns its output, its complaints and its exit code.
func (f Folder) Run(verb cli.Verb, input string, args ...string) (out, complaints string, code int) {
	var stdout, stderr strings.Builder
	std := cli.IO{In: strings.NewReader(input), Out: &stdout, Err: &stderr}
	code = cli.Tool{Verbs: []cli.Verb{verb}}.Run(f.t.Context(), append([]string{verb.Name}, args...), std)
	return stdout.String(), stderr.String(), code
}

// Output is like [Folder.Run] for a verb that must succeed.
func (f Folder) Output(verb cli.Verb, input string, args ...string) string {
	f.t.Helper()
	out, complaints, code := f.Run(verb, input, args...)
	if code != 0 {
		f.t.Fatalf("%s exited with %d: %s", verb.Name, code, complaints)
	}
	return out
}
