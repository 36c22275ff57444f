package main

import (
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/tidwall/gjson"
)

const (
	judgingQuestion = "how are overdue invoices chased by email"
	helpfulComment  = "Remind customers about overdue invoices."
)

// undocumented holds one function in each comment form, and what the file must become.
var undocumented = map[string][2]string{
	"a.py":   {"\ufeffclass A:\r\n\tdef zq(self,\r\n\t\t\tx):  # why\r\n\t\treturn x", "\ufeffclass A:\r\n\tdef zq(self,\r\n\t\t\tx):  # why\r\n\t\t\"\"\"%s\"\"\"\r\n\t\treturn x"},
	"a.go":   {"package a\n\nfunc Zq() {}\n", "package a\n\n// Zq %s\nfunc Zq() {}\n"},
	"A.java": {"// caf\xe9\n\nclass A {\n  @Override\n  void zq() {}\n}\n", "// caf\xe9\n\nclass A {\n  /**\n   * %s\n   */\n  @Override\n  void zq() {}\n}\n"},
	"a.rs":   {"#[inline]\nfn zq() {}\n", "/// %s\n#[inline]\nfn zq() {}\n"},
	"a.rb":   {"def zq\n  1\nend\n", "# %s\ndef zq\n  1\nend\n"},
	"a.lua":  {"function zq()\nend\n", "--- %s\nfunction zq()\nend\n"},
	"a.ex":   {"defmodule A do\n  def zq, do: 1\nend\n", "defmodule A do\n  @doc \"\"\"\n  %s\n  \"\"\"\n  def zq, do: 1\nend\n"},
	"A.cs":   {"class A {\r\n  void zq() {}\r\n}\r\n", "class A {\r\n  /// <summary>\r\n  /// %s\r\n  /// </summary>\r\n  void zq() {}\r\n}\r\n"},
	// Above this definition, a comment would be printed as part of the page.
	"a.php": {"<?php function zq() {}\n", ""},
}

// saved stores C# as UTF-16, as Visual Studio may.
func saved(name, text string) string {
	if name != "A.cs" {
		return text
	}
	return "\xff\xfe" + strings.Join(strings.Split(text, ""), "\x00") + "\x00"
}

// docsProject is a built project of one file, with a mock model that is not yet configured.
type docsProject struct {
	t               *testing.T
	home, root, url string
	requests        atomic.Int64
}

func newDocsProject(t *testing.T, name, comments string) *docsProject {
	p := &docsProject{t: t, home: t.TempDir(), root: t.TempDir()}
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		p.requests.Add(1)
		body, _ := io.ReadAll(r.Body)
		reply := comments
		if strings.Contains(string(body), "different questions") {
			reply = "1. " + judgingQuestion
		}
		if r.URL.Path != "/v1/chat/completions" || strings.Contains(string(body), judgingQuestion) {
			t.Errorf("unexpected request to %s: %s", r.URL.Path, body)
		}
		quoted, _ := json.Marshal(reply)
		fmt.Fprintf(w, `{"choices":[{"message":{"content":%s}}]}`, quoted)
	}))
	t.Cleanup(server.Close)
	p.url = server.URL
	p.write(filepath.Join(p.root, name), saved(name, undocumented[name][0]))
	p.write(filepath.Join(p.home, "spots.json"), fmt.Sprintf(`[{"name":"zq","file":%q},{"name":"Zq","file":%[1]q}]`, name))
	p.run("build")
	return p
}

func (p *docsProject) write(path, text string) {
	if err := os.WriteFile(path, []byte(text), 0o755); err != nil {
		p.t.Fatal(err)
	}
}

func (p *docsProject) configure(folder string) {
	folder = filepath.Join(folder, ".config", "neuralmind")
	if err := os.MkdirAll(folder, 0o700); err != nil {
		p.t.Fatal(err)
	}
	p.write(filepath.Join(folder, "config.toml"), fmt.Sprintf("[local_models]\nenabled = true\nendpoint = %q\nmodel = \"mock\"\n", p.url))
}

func (p *docsProject) run(args ...string) gjson.Result {
	command := exec.Command(filepath.Join(fromCheckout(p.t, "NEURALMIND_TEST_BIN", "../bin"), "neuralmind"), append(args, "--json")...)
	command.Dir, command.Stderr = p.root, p.t.Output()
	command.Env = []string{"HOME=" + p.home, "PATH=" + os.Getenv("PATH"), "NEURALMIND_VECTORS=off", "GORACE=" + os.Getenv("GORACE")}
	out, err := command.Output()
	if err != nil {
		p.t.Fatalf("%v: %v", args, err)
	}
	return gjson.ParseBytes(out)
}

func (p *docsProject) optimize(flags ...string) gjson.Result {
	return p.run(append([]string{"optimize-docs", "--blind-spots", filepath.Join(p.home, "spots.json")}, flags...)...)
}

func (p *docsProject) expect(name, want string, report gjson.Result) {
	p.t.Helper()
	got, _ := os.ReadFile(filepath.Join(p.root, name))
	info, err := os.Stat(filepath.Join(p.root, name))
	if string(got) != saved(name, want) || err != nil || info.Mode()&0o100 == 0 {
		p.t.Errorf("%s holds %q, want %q, still executable\n%s", name, got, want, report)
	}
}

func TestOptimizeDocsWritesEachLanguagesComment(t *testing.T) {
	for name, texts := range undocumented {
		p := newDocsProject(t, name, "Does what it should.\n"+helpfulComment)
		p.configure(p.home)
		want := strings.Replace(strings.Replace(texts[1], "%s", helpfulComment, 1), "Zq R", "Zq r", 1)
		if want == "" {
			want = texts[0]
		}
		p.expect(name, want, p.optimize())
	}
}

func TestOptimizeDocsKeepsOnlySafeCommentsThatHelp(t *testing.T) {
	for comment, reason := range map[string]string{
		"Does what it should.": "no comment helped",
		judgingQuestion:        "only repeats a question",
		"Chase overdue invoices */ int x; /* and more": "not a plain sentence",
		`Chase overdue invoices \u002a\u002f int x;`:   "not a plain sentence",
	} {
		p := newDocsProject(t, "A.java", comment)
		p.configure(p.home)
		report := p.optimize()
		if p.expect("A.java", undocumented["A.java"][0], report); !strings.Contains(report.Get("results.0.reason").Str, reason) {
			t.Errorf("%q: want the reason %q in %s", comment, reason, report)
		}
	}
}

func TestOptimizeDocsAsksOnlyTheUsersModel(t *testing.T) {
	p := newDocsProject(t, "a.go", helpfulComment)
	p.configure(p.root)
	p.write(filepath.Join(p.root, ".neuralmind.yaml"), fmt.Sprintf("local_models: {enabled: true, endpoint: %q, model: mock}", p.url))
	unconfigured := p.optimize()
	p.configure(p.home)
	dry := p.optimize("--dry-run")
	p.expect("a.go", undocumented["a.go"][0], dry)
	if unconfigured.Get("status").Str != "no_model" || dry.Get("results.0.name").Str != "Zq()" || p.requests.Load() != 0 {
		t.Errorf("%d requests after\n%s\n%s", p.requests.Load(), unconfigured, dry)
	}
}
