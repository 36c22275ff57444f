package extract

import (
	"bytes"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/tidwall/gjson"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"

	"neuralmind/schema/cli"
)

type files map[string]string

func (f files) write(t *testing.T) string {
	root := t.TempDir()
	for path, text := range f {
		path = filepath.Join(root, path)
		if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(path, []byte(text), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	return root
}

// run extracts the paths, each followed by a record that must pass through.
func run(t *testing.T, root string, paths ...string) string {
	t.Helper()
	in := fmt.Sprintf(`{"type":"stream","version":1,"root":%q}`+"\n", root)
	for _, path := range paths {
		in += fmt.Sprintf(`{"type":"file","path":%q,"stat":"s"}`+"\n"+`{"type":"other","path":%[1]q}`+"\n", path)
	}
	var out bytes.Buffer
	if err := Verb.New().Run(t.Context(), cli.IO{In: strings.NewReader(in + `{"type":"end"}`), Out: &out}); err != nil {
		t.Fatal(err)
	}
	return out.String()
}

// pick returns a key of every record of one type.
func pick(out, recordType, key string) (values []string) {
	for line := range strings.Lines(out) {
		if gjson.Get(line, "type").Str == recordType {
			values = append(values, gjson.Get(line, key).String())
		}
	}
	return values
}

func expect(t *testing.T, got []string, want ...string) {
	t.Helper()
	if !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestOrderIsKept(t *testing.T) {
	tree, paths, want := files{}, []string{}, []string{}
	for i := range 40 {
		path := fmt.Sprintf("中文 目录/%d.py", i)
		tree[path], paths = strings.Repeat("x = 1\n", 1+i%2*500), append(paths, path)
		want = append(want, "file "+path, "symbol "+path, "uses "+path, "card "+path, "chunk "+path, "other "+path)
	}
	var got []string
	for line := range strings.Lines(run(t, tree.write(t), paths...)) {
		got = append(got, gjson.Get(line, "type").Str+" "+gjson.Get(line, "path").Str)
	}
	expect(t, slices.Compact(got[1:len(got)-1]), want...)
}

func TestEncodingsReadAlike(t *testing.T) {
	const clean = "// Café\nclass Crème {\n  void Run() {}\n}\n"
	little, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(clean)
	big, _ := unicode.UTF16(unicode.BigEndian, unicode.UseBOM).NewEncoder().String(clean)
	latin, _ := charmap.ISO8859_1.NewEncoder().String(clean)
	for _, text := range []string{little, big, latin, "\ufeff" + clean, strings.TrimSpace(clean),
		strings.ReplaceAll(clean, "\n", "\r\n"), strings.ReplaceAll(clean, "\n", "\r")} {
		out := run(t, files{"a.cs": text}.write(t), "a.cs")
		expect(t, pick(out, "chunk", "text"), clean)
		expect(t, pick(out, "symbol", "[qualified,lines]"), `["Crème",[2,4]]`, `["Crème.Run",[3,3]]`)
	}
}

func TestSkips(t *testing.T) {
	root := files{
		"a.bin": "a\x00b", "app.js": strings.Repeat("function a(){b();}", 200000), "yarn.lock": "", "id_rsa": "",
		"big.json": strings.Repeat("1,\n", 400000), "src/build/plan.py": "", "sum.js": "x = 1" + strings.Repeat(" + term", 1000),
	}.write(t)
	if err := os.Symlink("src", filepath.Join(root, "link")); err != nil {
		t.Fatal(err)
	}
	out := run(t, root, "a.bin", "app.js", "yarn.lock", "id_rsa", "big.json", "link/build/plan.py", "src", "../x", "gone", "src/build/plan.py", "sum.js")
	expect(t, pick(out, "skipped", "reason"), "binary", "minified", "lock file", "key or credentials file", "too large",
		"symbolic link", "not a regular file", "outside the project", "unreadable")
	expect(t, slices.Compact(pick(out, "skipped", "[stat,extractor]")), `["s","`+Version+`"]`)
	expect(t, pick(out, "file", "path"), "src/build/plan.py", "sum.js")
	expect(t, pick(out, "chunk", "path"), "sum.js")
}

func TestSecretsAreMaskedEverywhere(t *testing.T) {
	secret := "ghp_" + "q7Lm2XvR9tKd4WbN8c" + "Zy1HsP6fGj3UeA5oTi"
	out := run(t, files{"config.py": "# Use " + secret + "\nTOKEN = \"" + secret + "\"\n"}.write(t), "config.py")
	if strings.Contains(out, secret) {
		t.Errorf("the secret is in:\n%s", out)
	}
	expect(t, pick(out, "symbol", "name"), "TOKEN")
}

func TestChunksCoverTheFileAndKeepDefinitionsWhole(t *testing.T) {
	text := "package p\n\n"
	for i := range 60 {
		text += fmt.Sprintf("// F%d works.\nfunc F%[1]d() {\n%s}\n\n", i, strings.Repeat("\tdoSomething(1, 2)\n", i%23))
	}
	chunks := pick(run(t, files{"a.go": text}.write(t), "a.go"), "chunk", "text")
	expect(t, []string{strings.Join(chunks, "")}, text)
	for _, chunk := range chunks[1:] {
		if !strings.HasPrefix(chunk, "// F") || len(chunk) > 1400 {
			t.Errorf("a chunk is cut badly:\n%s", chunk)
		}
	}
}

func TestMarkdownSections(t *testing.T) {
	text := "---\ntitle: x\n---\n# The *Shop*\n\nSells [things](x).\n\n```sh\n# no\n```\n## `add`\n\nNext\n====\n"
	out := run(t, files{"README.md": text}.write(t), "README.md")
	expect(t, pick(out, "symbol", "[id,name,lines,parent]"), `["readme_md__h4","The Shop",[4,12]]`,
		`["readme_md__h11","add",[11,12],"readme_md__h4"]`, `["readme_md__h13","Next",[13,14]]`)
	expect(t, pick(out, "card", "text"), "Sells things.\nThe Shop, Next, add")
}

func TestCardSkipsTheLicence(t *testing.T) {
	text := "// Copyright 2020. All rights reserved.\n\n// Package p sells.\npackage p\n\nvar v int\n\nfunc F() {}\n\ntype T int\n"
	expect(t, pick(run(t, files{"a.go": text}.write(t), "a.go"), "card", "text"), "Package p sells.\nT, F, v")
}

func TestOnlyLostDefinitionsAreReported(t *testing.T) {
	root := files{"lost.py": "def (a, b:\n    return 1\n", "kept.py": "def f():\n    x = = 1\n"}.write(t)
	expect(t, pick(run(t, root, "lost.py", "kept.py"), "diagnostic", "path"), "lost.py")
}
