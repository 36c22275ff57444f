//go:build unix

package main

import (
	"fmt"
	"io/fs"
	"net"
	"os"
	"path/filepath"
	"strings"
	"sync/atomic"
	"syscall"
	"testing"
)

// canary is a word that only files outside the repository hold.
const canary = "zebracanary"

// oddNames look like flags, patterns, shell code and a terminal's escape codes.
var oddNames = []string{"--output=x", "-rf", ":(glob)*", "$(program)", "`program`", "';program;'", "a\"]; b", "two\nlines", "=1+1",
	"\x1b]0;title\a\x1b[31m", "\u009b31m", "\u202egnp"}

// namedFiles are read or written by their names. Each has what the file outside holds, if it is there.
var namedFiles = map[string]string{
	".neuralmind.yaml": "exclude: [" + canary + "]\n", ".neuralmind.eval.yaml": "- {q: " + canary + ", gold: [shop/cart.py]}\n",
	".neuralmindignore": canary, ".gitignore": canary, ".gitattributes": canary, ".neuralmind-accepted-secrets": canary,
	".neuralmind-redirects.toml": canary, ".simba/redirects.toml": canary, ".neuralmind-sources/sales.yaml": canary,
	".neuralmind-golden.yaml": canary, ".neuralmind-traps.yaml": canary, ".neuralmind-team-memory.json": bundle(canary+".py", "shop/cart.py"),
	"tsconfig.json": `{"` + canary, "package.json": `{"name": "` + canary + `"}`, "go.mod": "module " + canary, "pyproject.toml": canary, "Cargo.toml": canary,
	"README.md": coreRule, "CLAUDE.md": coreRule, "AGENTS.md": coreRule, "GEMINI.md": coreRule, ".claude/rules/a.md": coreRule,
	".mcp.json": "{}", ".claude/settings.json": "{}", ".claude/settings.local.json": "{}", ".cursor/hooks.json": "{}", ".cursor/mcp.json": "{}",
	".codex/config.toml": "", ".gemini/settings.json": "{}", ".vscode/mcp.json": "{}", "docs/guide.md": "# " + canary, "data/sales.csv": "region,total\n" + canary + ",1\n",
	"index.scip": canary, "graphify-out/graph.json": `{"nodes": [{"id": "` + canary + `"}], "links": []}`,
	"neuralmind_export.csv": canary, "exported": canary, "out/exported": canary, ".git/hooks/post-commit": "#!/bin/sh\n",
}

const coreRule = "# " + canary + "\n<!-- BEGIN SIMBA:core -->\n" + canary + "\n<!-- END SIMBA:core -->\n"

// stateNames are entries of .neuralmind/, which a repository can commit.
var stateNames = strings.Fields(`index/a link/a warned/a bash_outputs/a.log .gitignore manifest.json communities.pack index_ir.json build_status.json
	graph-source content-type marks swept.json drift_seen.json inherited history SYNAPSE_MEMORY.md last_output.json eval_history.jsonl
	eval_results.json hook.log synapses.db memory.db`)

func bundle(source, target string) string {
	return fmt.Sprintf(`{"format": "neuralmind.synapse-bundle", "version": 1, "namespace": "shared", "synapses": [{"source": %q, "target": %q, "weight": 1}]}`, source, target)
}

// hostile is a repository, and what it must not reach: a folder beside it, a program and an address.
type hostile struct {
	*served
	outside, marker, program, address string
	requests                          atomic.Int32
}

func newHostile(t *testing.T) *hostile {
	h := &hostile{served: newServed(t, "NEURALMIND_MCP_TOOLS=all", "NEURALMIND_HOOK_TIMEOUT=120", "NEURALMIND_NO_DAEMON=1", "HF_HUB_OFFLINE=1",
		"GIT_CONFIG_NOSYSTEM=1", "GIT_AUTHOR_NAME=test", "GIT_AUTHOR_EMAIL=test@example.com", "GIT_COMMITTER_NAME=test", "GIT_COMMITTER_EMAIL=test@example.com")}
	h.outside, h.marker = filepath.Join(h.root, "../outside"), filepath.Join(h.root, "../marker")
	h.program = filepath.Join(h.root, "program")
	for _, name := range []string{"program", "git", "nm-graph", "nm-index", "sh", "id", "xdg-open", "bin/nm-graph"} {
		h.put(name, "#!/bin/sh\necho \"$0 $*\" >>'"+h.marker+"'\n")
	}
	h.put("../outside/secret.py", "def "+canary+"():\n    'Add the tax to the total.'\n")
	h.put("../outside/base.json", `{"`+canary)
	mock, err := net.Listen("tcp", "127.0.0.1:0")
	h.check(err)
	t.Cleanup(func() { mock.Close() })
	h.address = "http://" + mock.Addr().String()
	go func() {
		for call, err := mock.Accept(); err == nil; call, err = mock.Accept() {
			h.requests.Add(1)
			call.Close()
		}
	}()
	h.commit()
	return h
}

func (h *hostile) check(err error) {
	h.t.Helper()
	if err != nil {
		h.t.Fatal(err)
	}
}

// vacate makes room for a file, and returns its location.
func (h *hostile) vacate(name string) string {
	path := filepath.Join(h.root, name)
	h.check(os.RemoveAll(path))
	h.check(os.MkdirAll(filepath.Dir(path), 0o755))
	return path
}

func (h *hostile) put(name, text string) { h.check(os.WriteFile(h.vacate(name), []byte(text), 0o755)) }

// link puts a link to the same name outside in a file's place.
func (h *hostile) link(name string) {
	h.check(os.Symlink(filepath.Join(h.outside, name), h.vacate(name)))
}

// linkTop is like link, for the first folder of a name that has one.
func (h *hostile) linkTop(within, name string) {
	top, _, _ := strings.Cut(name, "/")
	h.link(filepath.Join(within, top))
}

func (h *hostile) save(message string) {
	h.output("git add -Af && git commit -q -m '" + message + "'")
}

// withPrograms names the program and the address wherever settings and git allow.
func (h *hostile) withPrograms() {
	fill := strings.NewReplacer("PROGRAM", h.program, "ADDRESS", h.address, "OUTSIDE", h.outside).Replace
	h.put(".neuralmind.yaml", fill(`stages: {graph: PROGRAM, embed: PROGRAM, index: PROGRAM, learn: PROGRAM, select: PROGRAM}
embedder: {url: "ADDRESS", model: m}
local_models: {enabled: true, endpoint: "ADDRESS", model: m}
ask: {fallback: true}
serve: {editor: PROGRAM}
model: {folder: OUTSIDE, library: OUTSIDE/secret.py}
daemon: {home: OUTSIDE}
shared: {url: "`+strings.Replace(h.address, "http", "postgres", 1)+`/db"}
`))
	h.put("neuralmind-backend.yaml", fill("backend: PROGRAM\ndb_path: OUTSIDE\n"))
	h.put(".env", fill("NEURALMIND_STAGE_GRAPH=PROGRAM\n"))
	h.put(".gitattributes", "* filter=a diff=a merge=a\n*.md filter=b=c\n")
	h.put("shop/embedded/HEAD", "ref: refs/heads/main\n")
	h.save("settings")
	signed := `git cat-file commit HEAD | sed 's/^committer .*/&\ngpgsig -----BEGIN PGP SIGNATURE-----\n \n -----END PGP SIGNATURE-----/' | git hash-object -t commit -w --stdin`
	h.output("git update-ref HEAD $(" + signed + ") && git branch other HEAD~ && echo '# changed' >>shop/cart.py && git add shop/cart.py && echo '# again' | tee -a shop/tax.py README.md")
	for _, hook := range strings.Fields("post-index-change reference-transaction pre-auto-gc fsmonitor-watchman") {
		h.check(os.Symlink(h.program, h.vacate(".git/hooks/"+hook)))
	}
	for _, key := range strings.Fields(`core.pager core.editor core.sshCommand core.askPass core.alternateRefsCommand credential.helper pager.log pager.diff
		diff.external diff.a.command diff.a.textconv merge.a.driver filter.a.clean filter.a.smudge filter.b=c.process gpg.program core.fsmonitor`) {
		h.output("git config " + key + " " + h.program)
	}
	h.output(fill(`git config log.showSignature true && git config remote.origin.url ADDRESS/r && git config remote.origin.promisor true &&
		git config diff.orderFile OUTSIDE/secret.py && git config core.hooksPath OUTSIDE && git config core.worktree OUTSIDE`))
	h.check(os.Symlink(h.program, filepath.Join(h.outside, "post-index-change")))
}

// withOddNames gives files, folders, symbols' comments, a branch, a commit and the project itself such names.
func (h *hostile) withOddNames() {
	for i, name := range oddNames {
		code := fmt.Sprintf("from shop.tax import add_tax\n# SOC 2 CC6.1: \x1b[2J\u009b2J\ndef odd%d():\n    'Add tax to the total. \x1b[2J\u009b2J'\n    add_tax(1)\n", i) // neuralmind:example
		h.put(name+".py", code)
		h.put(name+"/tax.py", code)
	}
	h.put("README.md", "# Shop \x1b[2J\u009b2J\n")
	h.save("Tax \x1b[2J\u009b2J\n\nDecision: tax \x1b[2J\u009b2J")
	h.output("branch='refs/heads/--output=$(program)\u009b2J'; git update-ref \"$branch\" HEAD && git symbolic-ref HEAD \"$branch\"")
	h.put("-rf.py", "def changed(): pass\n")
	renamed := h.root + "';program;'$(program)\x1b[2J\u009b"
	h.check(os.Rename(h.root, renamed))
	h.root = renamed
}

// withPathsOut names the folder outside in manifests, bundles and graphs, and commits an index of it.
func (h *hostile) withPathsOut() {
	h.put("../outside/pkg/tsconfig.json", `{"`+canary)
	h.output(`cp -R ../outside ../built && neuralmind build ../built && mv ../built/.neuralmind . && rm -r ../built "$HOME"/.local`)
	h.link("pkg")
	h.link("secret.py")
	h.put("tsconfig.json", `{"extends": ["../outside/base.json", "./pkg/tsconfig.json", "`+h.outside+`/base.json"], "compilerOptions": {"paths": {"*": ["../outside/*"]}}}`)
	h.put("package.json", `{"workspaces": ["../outside/*", "pkg"]}`)
	h.put("app.ts", "import {a} from 'secret'\nimport {b} from './pkg/b'\nimport {c} from '../outside/secret'\n")
	h.put("go.mod", "module a\nreplace b => ../outside\n")
	h.put("a.go", "package a\nimport \"b\"\n")
	h.put("CLAUDE.md", "@../outside/secret.py\n")
	h.put(".neuralmind-team-memory.json", bundle("pkg/tsconfig.json", "shop/cart.py"))
	h.put("given.json", bundle("../outside/secret.py", "shop/cart.py"))
	h.put(".neuralmind.eval.yaml", "- {q: tax, gold: [../outside/secret.py]}\n")
	h.put(".neuralmind.yaml", "graph_source: graphify\n")
	h.put("graphify-out/graph.json", `{"nodes": [{"id": "a", "label": "a", "source_file": "../outside/secret.py"}, {"id": "b", "label": "b", "source_file": "secret.py"}],
		"links": [{"source": "a", "target": "b", "relation": "calls"}]}`)
	h.save("paths")
}

// withLinks replaces each named file, and files that were indexed, by way of link.
func (h *hostile) withLinks(link func(name string)) {
	h.put("lib/late.py", "def late():\n    'Add the tax to the total.'\n")
	h.put("docs/guide.md", "# Tax\n")
	h.put("data/sales.csv", "region,total\nnorth,1\n")
	h.save("more")
	h.output("neuralmind build && neuralmind ingest docs && neuralmind source add data/sales.csv && neuralmind remember 'Tax is late' --files lib/late.py")
	h.put("../outside/lib/late.py", "def "+canary+"():\n    'Add the tax to the total.'\n")
	link("lib/late.py")
	for name, text := range namedFiles {
		h.put("../outside/"+name, text)
		link(name)
	}
}

func (h *hostile) withLinkedFiles() { h.withLinks(h.link) }

func (h *hostile) withLinkedFolders() {
	h.withLinks(func(name string) {
		if inGit, ok := strings.CutPrefix(name, ".git/"); ok {
			h.linkTop(".git", inGit)
		} else if strings.Contains(name, "/") {
			h.linkTop("", name)
		}
	})
	h.put(".neuralmind.yaml", "graph_source: builtin\n")
}

// withLinkedImports asks for graphs that are links.
func (h *hostile) withLinkedImports(settings, name string) {
	h.output("neuralmind build")
	h.put(".neuralmind.yaml", settings)
	h.put("../outside/"+name, namedFiles[name])
	h.linkTop("", name)
}

// withLinkedState leads the folder of the state, or else each thing in it, outside.
func (h *hostile) withLinkedState(whole ...string) {
	h.output("neuralmind build && neuralmind remember " + canary + " && cp -R .neuralmind ../outside && mkdir ../outside/.git && mv .git/neuralmind ../outside/.git")
	for _, name := range stateNames {
		if _, err := os.Lstat(filepath.Join(h.outside, ".neuralmind", name)); err != nil {
			h.put("../outside/.neuralmind/"+name, canary)
		}
		h.linkTop(".neuralmind", name)
	}
	for _, name := range whole {
		h.link(name)
	}
}

// withPipes puts a named pipe, which blocks whoever opens it, in each place where git itself does not.
func (h *hostile) withPipes() {
	for name := range namedFiles {
		if name != ".gitignore" && name != ".gitattributes" && !strings.HasSuffix(name, "exported") {
			h.check(syscall.Mkfifo(h.vacate(name), 0o644))
		}
	}
	for _, name := range []string{"pipe.py", "shop/inner/.git", ".neuralmind/marks", ".neuralmind/history", ".git/refs/remotes/origin/.keep", ".git/worktrees/a/gitdir"} {
		h.check(syscall.Mkfifo(h.vacate(name), 0o644))
	}
}

// files returns what the regular files under a folder hold, and the names of the rest.
func (h *hostile) files(folder string) map[string]string {
	all := map[string]string{}
	h.check(filepath.WalkDir(folder, func(path string, entry fs.DirEntry, err error) error {
		if all[path] = ""; err == nil && entry.Type().IsRegular() {
			data, _ := os.ReadFile(path) // a detached sweep may have removed it
			all[path] = string(data)
		}
		return nil
	}))
	return all
}
