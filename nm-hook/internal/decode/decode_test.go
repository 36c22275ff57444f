package decode

import (
	"bytes"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"neuralmind/schema/cli"
	"neuralmind/schema/record"
	"neuralmind/schema/stream"
)

// workIn makes a project the working directory, reached through a symbolic link, and returns that.
func workIn(t *testing.T) string {
	root, link := t.TempDir(), filepath.Join(t.TempDir(), "link")
	if err := os.Symlink(root, link); err != nil {
		t.Fatal(err)
	}
	os.WriteFile(filepath.Join(root, "cart.go"), []byte("package shop\r\n\r\nfunc Total() int {\r\n\treturn a-b\r\n}\r\n"), 0o600)
	t.Setenv("HOME", t.TempDir())
	t.Setenv("XDG_DATA_HOME", "")
	t.Setenv("CLAUDE_PROJECT_DIR", "")
	t.Chdir(root)
	return link
}

// summary runs the command and puts the agent and what it did on one line.
func summary(t *testing.T, args, payload string) string {
	var out, complaint bytes.Buffer
	tool := cli.Tool{Verbs: []cli.Verb{Verb}}
	if tool.Run(t.Context(), strings.Fields("decode "+args), cli.IO{In: strings.NewReader(payload), Out: &out, Err: &complaint}) != 0 {
		return complaint.String()
	}
	var parts []string
	reader := stream.NewReader(&out)
	for line, err := reader.Next(); err == nil; line, err = reader.Next() {
		switch line.Type {
		case record.TypeHook:
			hook, _ := stream.Decode[record.Hook](line)
			parts = append(parts, hook.Agent)
		case record.TypeEvent:
			e, _ := stream.Decode[record.Event](line)
			text := fmt.Sprintln(e.Kind, e.Session, e.Subagent, e.Source, e.Path, e.Lines, e.Text, e.ExitCode, e.Error, e.Machine)
			parts = append(parts, strings.Join(strings.Fields(strings.NewReplacer("[]", "", " 0 ", " ", "false", "", "true", "machine").Replace(text)), " "))
		case record.TypeOutput:
			output, _ := stream.Decode[record.Output](line)
			parts = append(parts, strings.TrimSpace("output "+output.Stdout+output.Stderr))
		}
	}
	return strings.Join(parts, "; ")
}

func TestEachAgentsPayloads(t *testing.T) {
	cases, err := os.ReadFile("testdata/payloads.txt")
	if err != nil {
		t.Fatal(err)
	}
	root := workIn(t)
	for block := range strings.SplitSeq(strings.TrimSpace(string(cases)), "\n\n") {
		lines := strings.Split(strings.ReplaceAll(block, "ROOT", root), "\n")
		lines = lines[len(lines)-3:] // after any comment
		if got := summary(t, lines[0], lines[1]); got != lines[2] {
			t.Errorf("%s\n got %s", block, got)
		}
	}
}

func TestAPayloadMayBeSavedInAnyWay(t *testing.T) {
	workIn(t)
	const payload = "{\r\n\"prompt\": \"où\"\r\n}"
	wide, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(payload)
	for _, saved := range []string{payload + "\r\n", "\ufeff" + payload, wide} {
		if got := summary(t, "prompt-submit", saved); got != "claude; prompt où" {
			t.Errorf("%q gave %s", saved, got)
		}
	}
	for _, bad := range []string{"", "[]", "null", payload[:9], "\x00\xff"} {
		if got := summary(t, "prompt-submit", bad); !strings.Contains(got, "must be one JSON object") {
			t.Errorf("%q gave %s", bad, got)
		}
	}
}

func TestCursorDoesTheWorkOnce(t *testing.T) {
	root := workIn(t)
	payload := fmt.Sprintf(`{"cursor_version":"2","conversation_id":"u","workspace_roots":[%q]}`, root)
	expect := func(args, want string) {
		t.Helper()
		if got := summary(t, args, payload); got != want {
			t.Errorf("%s gave %s, want %s", args, got, want)
		}
	}
	expect("stop", "cursor; stop u")
	for _, dir := range []string{root, os.Getenv("HOME")} {
		os.Mkdir(filepath.Join(dir, ".cursor"), 0o700)
		os.WriteFile(filepath.Join(dir, ".cursor", "hooks.json"),
			[]byte(`{"hooks":{"x":[{"command":"lint"}],"stop":[{"command":"neuralmind _hook stop --agent cursor"}]}}`), 0o600)
		expect("stop", "cursor")
		expect("stop --agent cursor", "cursor; stop u")
		expect("session-end", "cursor; end u")
		os.RemoveAll(filepath.Join(dir, ".cursor"))
	}
}
