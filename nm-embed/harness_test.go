package main

import (
	"bytes"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"strings"
	"sync/atomic"
	"testing"

	"neuralmind/nm-embed/internal/fixture"
	"neuralmind/schema/record"
	"neuralmind/schema/stream"
)

const asTool = "NEURALMIND_TEST_AS_TOOL"

// TestMain lets the test binary stand in for the tool, so that every run is a cold process.
func TestMain(m *testing.M) {
	if os.Getenv(asTool) != "" {
		main()
	}
	os.Exit(m.Run())
}

// machine is a new user's home, with a hub of its own that serves the real model.
type machine struct {
	*testing.T
	program, home string
	env           []string
	downloads     atomic.Int32
}

func newMachine(t *testing.T, env ...string) *machine {
	t.Parallel()
	program, err := os.Executable()
	if err != nil {
		t.Fatal(err)
	}
	m, model := &machine{T: t, program: program, home: t.TempDir()}, fixture.Model(t)
	hub := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		m.downloads.Add(1)
		http.ServeFile(w, r, filepath.Join(model, path.Base(r.URL.Path)))
	}))
	t.Cleanup(hub.Close)
	m.env = append([]string{asTool + "=1", "HOME=" + m.home, "GORACE=" + os.Getenv("GORACE"), "HF_ENDPOINT=" + hub.URL + "/", "NEURALMIND_ORT_LIBRARY=" + fixture.Library(t)}, env...)
	return m
}

func (m *machine) set(env ...string) { m.env = append(m.env, env...) }

func (m *machine) check(err error) {
	m.Helper()
	if err != nil {
		m.Fatal(err)
	}
}

// cached returns the one file of the user's cache that matches a pattern.
func (m *machine) cached(pattern string) string {
	m.Helper()
	paths, _ := filepath.Glob(filepath.Join(m.home, ".cache/neuralmind", pattern))
	if len(paths) != 1 {
		m.Fatalf("%s matches %v", pattern, paths)
	}
	return paths[0]
}

// reply is the keys that tests read from any record.
type reply struct {
	Type string `json:"type"`
	record.Embedding
	record.Diagnostic
	Name       string `json:"name"`
	Dimensions int    `json:"dimensions"`
}

func (m *machine) run(input string, args ...string) (replies []reply, stderr string, err error) {
	var messages strings.Builder
	command := exec.Command(m.program, args...)
	command.Env, command.Stdin, command.Stderr = m.env, strings.NewReader(input), &messages
	output, err := command.Output()
	for line := range bytes.Lines(output) {
		decoded, err := stream.Decode[reply](stream.Line{Raw: line})
		m.check(err)
		replies = append(replies, decoded)
	}
	return replies, messages.String(), err
}

// succeed runs the tool, which must exit 0 in silence.
func (m *machine) succeed(input string, args ...string) []reply {
	m.Helper()
	replies, stderr, err := m.run(input, args...)
	if err != nil || stderr != "" {
		m.Fatalf("%v: %s", err, stderr)
	}
	return replies
}

const question = `{"type":"query","text":"Where are retries limited?"}` + "\n"

// embed expects the question to get its reference vector.
func (m *machine) embed() record.Embedding {
	m.Helper()
	replies := m.succeed(question)
	if len(replies) != 1 || fixture.Cosine(replies[0].Vector, fixture.Reference(m)[0].Vector) < sameVector {
		m.Fatalf("got %+v", replies)
	}
	return replies[0].Embedding
}

// degrade expects the question to pass without a vector, and "model" to fail, both naming a cause.
func (m *machine) degrade(cause string) {
	m.Helper()
	replies := m.succeed(question)
	if len(replies) != 2 || replies[0].Vector != nil || replies[1].Code != record.CodeNoModel ||
		!strings.Contains(replies[1].Reason, cause) || replies[1].Remedy == "" {
		m.Fatalf("expected a diagnostic about %q, got %+v", cause, replies)
	}
	if replies, stderr, err := m.run("", "model"); err == nil || replies != nil || !strings.Contains(stderr, cause) {
		m.Fatalf("model gave %+v, %v: %s", replies, err, stderr)
	}
}

// edit rewrites a file in place.
func (m *machine) edit(path string, change func([]byte) []byte) {
	data, err := os.ReadFile(path)
	m.check(err)
	m.check(os.WriteFile(path, change(data), 0o600))
}

func (m *machine) copy(from, to string) {
	data, err := os.ReadFile(from)
	m.check(err)
	m.check(os.MkdirAll(filepath.Dir(to), 0o700))
	m.check(os.WriteFile(to, data, 0o600))
}

func truncate(data []byte) []byte { return data[:len(data)/2] }

func flipByte(data []byte) []byte {
	data[len(data)/2]++
	return data
}
