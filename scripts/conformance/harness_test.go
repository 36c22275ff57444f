package conformance

import (
	"bytes"
	"cmp"
	"encoding/json"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"neuralmind/schema/record"
	"neuralmind/schema/stream"
)

// backEnd is a program that keeps an index.
type backEnd struct {
	program string
	// prepare makes an empty store, and returns the variables that lead to it.
	prepare func(t *testing.T) []string
}

var local = backEnd{"nm-index", func(*testing.T) []string { return nil }}

// backEnds gains nm-index-pg when there is a server.
var backEnds = []backEnd{local}

func fromCheckout(variable, fallback string) string {
	path, _ := filepath.Abs(cmp.Or(os.Getenv(variable), fallback)) // a wrong path fails the first command
	return path
}

var bin = fromCheckout("NEURALMIND_TEST_BIN", "../../bin")

// checkout is a git repository on a machine of its own: it shares no home and no variable with another.
type checkout struct {
	t    *testing.T
	root string
	env  []string
}

func emptyCheckout(t *testing.T, env ...string) checkout {
	folder, err := filepath.EvalSymlinks(t.TempDir())
	if err != nil {
		t.Fatal(err)
	}
	c := checkout{t, filepath.Join(folder, "shop"), slices.Concat([]string{
		"PATH=" + bin + string(os.PathListSeparator) + os.Getenv("PATH"), "HOME=" + folder, "GORACE=" + os.Getenv("GORACE"),
		"NEURALMIND_ONNX_MODEL_DIR=" + fromCheckout("NEURALMIND_TEST_MODEL", "../../.cache/model"),
		"NEURALMIND_VECTORS=off", "NEURALMIND_DOWNLOAD=0", "NEURALMIND_NO_DAEMON=1", "GIT_CONFIG_NOSYSTEM=1",
		"GIT_AUTHOR_NAME=test", "GIT_AUTHOR_EMAIL=test@example.com", "GIT_COMMITTER_NAME=test", "GIT_COMMITTER_EMAIL=test@example.com",
	}, env)}
	if err := os.Mkdir(c.root, 0o700); err != nil {
		t.Fatal(err)
	}
	return c
}

// newShop commits the sample project.
func newShop(t *testing.T, env ...string) checkout {
	c := emptyCheckout(t, env...)
	if err := os.CopyFS(c.root, os.DirFS("../../neuralmind/testdata/shop")); err != nil {
		t.Fatal(err)
	}
	c.sh("git init -q -b main && git remote add origin https://example.com/team/shop.git && git add -A && git commit -q -m start")
	return c
}

func (c checkout) with(env ...string) checkout {
	c.env = slices.Concat(c.env, env)
	return c
}

// outcome is how a shell line ended.
type outcome struct {
	out, problems string
	code          int
}

func (c checkout) command(line string) *exec.Cmd {
	command := exec.CommandContext(c.t.Context(), "bash", "-e", "-o", "pipefail", "-c", line)
	command.Dir, command.Env = c.root, c.env
	return command
}

func (c checkout) try(line, input string) outcome {
	var out, problems bytes.Buffer
	command := c.command(line)
	command.Stdin, command.Stdout, command.Stderr = strings.NewReader(input), &out, &problems
	if err := command.Run(); command.ProcessState == nil {
		problems.WriteString(err.Error())
	}
	return outcome{out.String(), problems.String(), command.ProcessState.ExitCode()}
}

// feed runs a line that must succeed, and returns its output.
func (c checkout) feed(line, input string) string {
	c.t.Helper()
	got := c.try(line, input)
	if got.code != 0 {
		c.t.Fatalf("%s exited %d: %s", line, got.code, got.problems)
	}
	return got.out
}

func (c checkout) sh(line string) string {
	c.t.Helper()
	return c.feed(line, "")
}

func (c checkout) lines(records ...record.Record) string {
	var data []byte
	for _, r := range records {
		var err error
		if data, err = stream.Append(data, r); err != nil {
			c.t.Fatal(err)
		}
	}
	return string(data)
}

func (c checkout) header() string {
	return c.lines(record.Stream{Version: record.Version, Root: c.root})
}

func (c checkout) framed(records ...record.Record) string {
	return c.header() + c.lines(records...) + c.lines(record.End{})
}

// all decodes the records of type R in a stream.
func all[R record.Record](t *testing.T, output string) (found []R) {
	t.Helper()
	for line := range strings.Lines(output) {
		var r R
		if !strings.HasPrefix(line, `{"type":"`+r.Type()+`"`) {
			continue
		}
		if err := json.Unmarshal([]byte(line), &r); err != nil {
			t.Fatal(err)
		}
		found = append(found, r)
	}
	return found
}

func only[R record.Record](t *testing.T, output string) R {
	t.Helper()
	found := all[R](t, output)
	if len(found) != 1 {
		t.Fatalf("got %d records of type %T, want one:\n%s", len(found), found, output)
	}
	return found[0]
}

var (
	bookkeeping = regexp.MustCompile(`(?m)^\{"type":"(stream|base|progress|snapshot|end|diagnostic","code":"(behind|stale))".*\n`)
	incidental  = regexp.MustCompile(`,"(generation|disk_bytes|modified)":[-+.e\d]+|,"(built_at|stat)":"[^"]*"`)
)

// substance leaves out what depends on where and when an index was written.
func substance(output string) string {
	return incidental.ReplaceAllString(bookkeeping.ReplaceAllString(output, ""), "")
}

func wantEqual(t *testing.T, what, got, want string) {
	t.Helper()
	a, b := strings.Split(got+"\n(the end)", "\n"), strings.Split(want+"\n(the end)", "\n")
	for i := range min(len(a), len(b)) {
		if a[i] != b[i] {
			t.Errorf("%s differs at line %d:\n got %.700s\nwant %.700s", what, i+1, a[i], b[i])
			return
		}
	}
}

func wantIn(t *testing.T, got string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if !strings.Contains(got, part) {
			t.Errorf("%q is missing from:\n%.2000s", part, got)
		}
	}
}
