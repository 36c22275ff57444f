package main

import (
	"encoding/json"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"neuralmind/schema/cli"
)

type unrunnable struct {
	lines *regexp.Regexp
	why   string
}

// unrun lists the lines of examples that cannot run here.
var unrun = []unrunnable{
	{regexp.MustCompile(`nm-index-pg|neuralmind snapshot`), "it needs PostgreSQL; scripts/conformance runs it"},
	{regexp.MustCompile(`nm-embed complete|--blind-spots`), "it needs a language model's server"},
	{regexp.MustCompile(`\| dot `), "it needs Graphviz"},
	{regexp.MustCompile(`completion (zsh|fish)`), "it is for another shell"},
	{regexp.MustCompile(`daemon start|daemon status`), "it leaves a server running"},
	{regexp.MustCompile(`neuralmind.serve|mcp --http|neuralmind watch|nm-graph watch|--watch|--follow`), "it runs until it is interrupted"},
}

// standIns are the arguments with which commands that never end by themselves meet a closed pipe and a full disk.
var standIns = map[string]string{
	"neuralmind serve":  "--port 0 --no-browser",
	"neuralmind-serve":  "--port 0 --no-browser",
	"neuralmind watch":  "",
	"nm-graph watch":    "",
	"nm-learn activity": "--follow",
}

func runnable(example string) string {
	lines := slices.DeleteFunc(strings.Split(strings.ReplaceAll(example, "|\n", "|"), "\n"), func(line string) bool {
		return slices.ContainsFunc(unrun, func(u unrunnable) bool { return u.lines.MatchString(line) })
	})
	return strings.Join(lines, "\n")
}

// TestExamplesRunAndOutputIsWellMannered types each example at a terminal. It then gives the
// command the same arguments and input again, with a closed pipe, with a full disk and with --json.
func TestExamplesRunAndOutputIsWellMannered(t *testing.T) {
	const shares = 2
	t.Parallel()
	for share := range shares {
		t.Run(fmt.Sprint(share), func(t *testing.T) {
			f := furnish(t)
			for i, d := range declared(f.programs...) {
				if i%shares != share {
					continue
				}
				t.Run(d.Name, func(t *testing.T) {
					c := f.typeExample(t, d)
					if !d.Runs || t.Failed() {
						return
					}
					f.expectQuietOnClosedPipe(t, c)
					f.expectFailureOnFullDisk(t, c)
					if _, lasts := standIns[d.Name]; takes(d, "json") && !lasts {
						f.expectOnlyJSON(t, c)
					}
				})
			}
		})
	}
}

// recorder defines a shell function that keeps the arguments and input of a command's first use.
const recorder = `
set -eo pipefail
jq() { command jq --monochrome-output "$@"; }
PROGRAM() {
  if [[ "PROGRAM $* " == "$NAME "* ]] && (set -C; printf '%s\0' PROGRAM "$@" >"$KEPT/args") 2>/dev/null; then
    cat >"$KEPT/input"
    command PROGRAM "$@" <"$KEPT/input"
  else
    command PROGRAM "$@"
  fi
}
`

// typeExample runs an example, and returns how it called its command.
func (f *furnished) typeExample(t *testing.T, d cli.Declaration) call {
	words, kept := strings.Fields(d.Name), t.TempDir()
	script := strings.ReplaceAll(recorder, "PROGRAM", words[0]) + runnable(d.Example)
	var o ending
	shown := onTerminal(t, func(terminal *os.File) {
		o = f.fresh(t, call{
			args:   []string{"TERM=xterm-256color", "NO_COLOR=1", "NAME=" + d.Name, "KEPT=" + kept, "bash", "-c", script},
			stdout: terminal, stderr: terminal,
		})
	})
	if o.code != 0 || strings.Contains(shown, "\x1b") {
		t.Errorf("exit %d, or an escape code:\n%s\n%s", o.code, d.Example, shown[max(0, len(shown)-600):])
	}
	if args, stands := standIns[d.Name]; stands {
		return call{args: append(words, strings.Fields(args)...)}
	}
	args, err := os.ReadFile(filepath.Join(kept, "args"))
	if err != nil {
		return call{args: append(words, "--help")}
	}
	input, err := os.ReadFile(filepath.Join(kept, "input"))
	must(t, err)
	return call{args: strings.Split(strings.TrimSuffix(string(args), "\x00"), "\x00"), stdin: string(input)}
}

func complains(o ending) bool {
	return regexp.MustCompile(`(?m)^(neuralmind|nm)[\w-]*: `).MatchString(o.stderr)
}

func (f *furnished) expectQuietOnClosedPipe(t *testing.T, c call) {
	reader, writer, err := os.Pipe()
	must(t, err)
	defer writer.Close()
	reader.Close()
	c.stdout = writer
	if o := f.fresh(t, c); o.code > 0 || complains(o) {
		t.Errorf("exit %d on a closed pipe: %v", o.code, o)
	}
}

func (f *furnished) expectFailureOnFullDisk(t *testing.T, c call) {
	full, err := os.OpenFile("/dev/full", os.O_WRONLY, 0)
	must(t, err)
	defer full.Close()
	o := f.fresh(t, call{args: c.args, stdin: c.stdin, stdout: full})
	if o.code == 0 && f.fresh(t, c).stdout == "" {
		return // nothing was lost
	}
	if o.code != cli.ExitFailure || strings.Count(o.stderr, "cannot write the output: no space left on device; ") != 1 {
		t.Errorf("exit %d on a full disk: %v", o.code, o)
	}
}

func (f *furnished) expectOnlyJSON(t *testing.T, c call) {
	c.args = append(slices.Clip(c.args), "--json")
	o := f.fresh(t, c)
	values, decoder := 0, json.NewDecoder(strings.NewReader(o.stdout))
	for ; ; values++ {
		if err := decoder.Decode(new(any)); err == io.EOF && values > 0 && o.code == 0 {
			return
		} else if err != nil {
			t.Errorf("exit %d, %d JSON values and then %v: %v", o.code, values, err, o)
			return
		}
	}
}

func TestEveryExampleThatIsNotRunExists(t *testing.T) {
	all := declared(newHome(t).programs...)
	for _, u := range unrun {
		if !slices.ContainsFunc(all, func(d cli.Declaration) bool { return u.lines.MatchString(d.Example) }) {
			t.Errorf("no example matches %s, which is left out because %s", u.lines, u.why)
		}
	}
}

func TestProgressNeedsNoEscapeCodes(t *testing.T) {
	h := newHome(t)
	for i := range 1000 { // fewer are built in silence
		must(t, os.WriteFile(filepath.Join(h.project(), fmt.Sprint("f", i, ".c")), fmt.Appendf(nil, "int f%d;\n", i), 0o600))
	}
	build := []string{"neuralmind", "build", "--force"}
	for variables, redraws := range map[string]bool{"TERM=xterm-256color NO_COLOR=1": true, "TERM=dumb": false} {
		shown := onTerminal(t, func(terminal *os.File) {
			h.run(t, call{args: append(strings.Fields(variables), build...), stdout: terminal, stderr: terminal}).must(t)
		})
		if !strings.Contains(shown, "#] 1,0") || strings.Contains(shown, "\x1b") || strings.Contains(shown, "\r") != redraws {
			t.Errorf("%s shows %q", variables, shown)
		}
	}
	if o := h.run(t, call{args: append([]string{"TERM=xterm-256color"}, build...)}).must(t); strings.Contains(o.stdout+o.stderr, "\r") {
		t.Errorf("a line is redrawn in a pipe: %v", o)
	}
}
