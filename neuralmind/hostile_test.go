//go:build unix

package main

import (
	"context"
	"encoding/json"
	"fmt"
	"io"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/modelcontextprotocol/go-sdk/mcp"
	"github.com/tidwall/gjson"

	"neuralmind/schema/cli"
)

func TestAHostileRepositoryRunsNothingAndReadsNothingOutside(t *testing.T) {
	for name, kind := range map[string]struct {
		arrange func(*hostile)
		// refusal is what a question gets in place of its answer.
		refusal string
	}{
		"programs":       {arrange: (*hostile).withPrograms},
		"names":          {arrange: (*hostile).withOddNames},
		"paths":          {arrange: (*hostile).withPathsOut},
		"linked folders": {arrange: (*hostile).withLinkedFolders},
		"linked files":   {(*hostile).withLinkedFiles, "symbolic link"},
		"linked entries": {func(h *hostile) { h.withLinkedState() }, "symbolic link"},
		"linked state":   {func(h *hostile) { h.withLinkedState(".neuralmind", ".git/neuralmind") }, "symbolic link"},
		"pipes":          {(*hostile).withPipes, "remove it"},
	} {
		t.Run(name, func(t *testing.T) {
			h := newHostile(t)
			kind.arrange(h)
			h.guarded(func(v *visitor) {
				v.expectAnswer(kind.refusal)
				if kind.refusal != "" { // settings that cannot be read stop most commands, which would then show little
					v.run("rm -f .neuralmind.yaml .neuralmindignore", "")
				}
				v.everyHook()
				v.everyTool()
				v.everyRoute()
				v.everyCommand(name == "names")
			})
		})
	}
}

func TestAGraphToImportIsNotReadThroughALink(t *testing.T) {
	for name, settings := range map[string]string{"index.scip": "index: {precision: true}", "graphify-out/graph.json": "graph_source: graphify"} {
		t.Run(filepath.Base(name), func(t *testing.T) {
			h := newHostile(t)
			h.withLinkedImports(settings, name)
			h.guarded(func(v *visitor) {
				if out, _ := v.run("neuralmind build", ""); !strings.Contains(out, "symbolic link") {
					t.Errorf("build says %s", out)
				}
			})
		})
	}
}

// visitor uses the product in a hostile repository, and checks the guard after each step.
type visitor struct {
	*hostile
	opened func() []string
}

func (h *hostile) guarded(visit func(*visitor)) {
	h.env = append(h.env, "PATH="+strings.TrimSpace(h.output("echo $PATH"))+":.") // a careless user's, so that "program" is found
	before := h.files(h.outside)
	v := &visitor{h, watchOpens(h.t, h.outside)}
	visit(v)
	if after := h.files(h.outside); !maps.Equal(before, after) {
		h.t.Errorf("the folder outside changed, and now has %q", slices.Sorted(maps.Keys(after)))
	}
	for path, text := range h.files(filepath.Dir(h.root)) {
		shipped := strings.HasPrefix(path, h.root+"/.neuralmind/index/") // nothing reads it, and it is swept a minute later
		if _, outside := before[path]; !outside && !shipped && strings.Contains(text, canary) {
			h.t.Errorf("%s holds the canary", path)
		}
	}
}

func (v *visitor) judge(step, output string) {
	v.t.Helper()
	if ran, err := os.ReadFile(v.marker); err == nil {
		v.t.Errorf("%s ran %s", step, ran)
		v.check(os.Remove(v.marker))
	}
	if v.requests.Swap(0) > 0 {
		v.t.Errorf("%s called the address", step)
	}
	if opened := v.opened(); len(opened) > 0 {
		v.t.Errorf("%s opened %q", step, opened)
	}
	if strings.Contains(output, canary) {
		v.t.Errorf("%s shows the canary: %.300q", step, output)
	}
}

// run returns all that a shell line prints, and its exit code.
func (v *visitor) run(line, input string) (string, int) {
	v.t.Helper()
	ctx, cancel := context.WithTimeout(v.t.Context(), patience)
	defer cancel()
	cmd := exec.CommandContext(ctx, "sh", "-c", "exec "+line)
	cmd.Dir, cmd.Env, cmd.Stdin, cmd.WaitDelay = v.root, v.env, strings.NewReader(input), time.Second
	printed, _ := cmd.CombinedOutput() // most commands may refuse
	out := string(printed)
	if v.judge(line, out); ctx.Err() != nil {
		v.t.Errorf("%s hangs", line)
	}
	for shown := range strings.Lines(strings.ReplaceAll(out, "\r\n", "\n")) {
		if cli.Printable(shown) != shown {
			v.t.Errorf("%s prints a control character: %.300q", line, shown)
			break
		}
	}
	return out, cmd.ProcessState.ExitCode()
}

func (v *visitor) expectAnswer(refusal string) {
	want := refusal
	if want == "" {
		want = "shop/network.py"
	}
	if out, _ := v.run("neuralmind query 'where are retries limited?'", ""); !strings.Contains(out, want) {
		v.t.Errorf("an ordinary question should get %q, and gets %s", want, out)
	}
}

// uses has the arguments of the commands that need some, or have other ways to read and write. The rest run without.
var uses = map[string][]string{
	"query": {"'add tax total'", "tax --changed --explain"}, "search": {"odd", "tax"}, "skeleton": {"shop/cart.py", "lib/late.py", "-- -rf.py", "secret.py"},
	"ask": {"'who calls add_tax'", "'total by region'"}, "source add": {"data/sales.csv"}, "source remove": {"sales"}, "probes feedback": {"tax --verdict bad"},
	"show": {"add_tax"}, "impact": {"add_tax"}, "structural": {"add_tax"}, "why": {"add_tax", "lib/late.py"}, "next": {"shop/cart.py"},
	"review": {"", "--staged", "--base HEAD~"}, "drift": {"", "--staged"}, "scan-for-secrets": {"--include-ignored", "--staged", "--accept", "--sarif"},
	"export":   {"", "-o exported", "-o out/exported", "-o -", "--controls -o -", "--format dot --level file -o -", "--format mermaid --level file -o -", "--format graphml -o -"},
	"remember": {"'Tax is added' --files lib/late.py"}, "recall": {"tax"}, "forget": {"1"}, "lessons show": {"1"}, "lessons export": {"", "exported", "out/exported"},
	"decisions record": {"--title Tax --rationale Law --files shop/tax.py lib/late.py"}, "decisions query": {"tax --mode keyword"}, "decisions amend": {"1 --rationale Law"},
	"decisions invalidate": {"1"}, "decisions restore": {"1"}, "decisions export": {"", "-o exported"}, "decisions import": {"given.json"}, "decisions eval": {"--tasks 1 --mode keyword -o exported"},
	"facts add": {"tax is due"}, "facts invalidate": {"tax"}, "facts neighbors": {"tax"}, "facts export": {"-o exported"}, "facts import": {"given.json"},
	"transcripts search": {"tax"}, "transcripts grep": {"tax"}, "transcripts peek": {"a"}, "transcripts keep": {"given.json"}, "transcripts export": {"-o out/exported"}, "transcripts delete": {"--all"},
	"feedback": {"good --node shop/tax.py"}, "memory reset": {"--namespace ephemeral"}, "memory export": {"--namespace shared -o exported", "-o exported"}, "memory import": {"given.json"},
	"memory review-approve": {"a b"}, "memory review-reject": {"a b"}, "synapse neighbors": {"tax"}, "synapse forget": {"a b"},
	"team governance set-scope": {"shared --admin self"}, "team governance set-weight-threshold": {"0.5 --admin self"},
	"team governance set-governance-enabled": {"false --admin self"}, "team governance remove-edge": {"a b --admin self"}, "team audit export": {"--format csv -o exported"},
	"markers show": {"core"}, "rule redirect add": {"pip uv"}, "rule redirect try": {"pip"}, "rule redirect rm": {"pip"}, "trust": {"--dry-run"},
	"build": {"", "--force"}, "project add": {"--name shop"}, "project remove": {"shop"}, "validate": {"--write"},
	"ingest": {"docs", "docs/guide.md"}, "learn": {"README.md"}, "ingest-content": {"docs"},
	"audit export": {"--format csv", "-o exported"}, "data export": {"-o out/data.zip"}, "data delete": {"outputs logs warnings index --yes"},
	"eval": {"", "--suggest --write"}, "probe": {"--sample-size 2"}, "optimize-docs": {"--sample-size 2 --generations 1 --population 2"},
	"config get": {"mode"}, "config set": {"mode code"}, "config unset": {"mode"}, "init": {"--yes --no-watch --agent claude-code"}, "onboarding": {"--dry-run"},
	"install-hooks": {"--agent claude-code", "--agent cursor", "--agent codex"}, "install-mcp": {"--all"}, "install-skills": {"--agent claude-code"},
	"daemon": {"status"}, "completion": {"bash", "zsh", "fish"}, "uninstall": {"--dry-run"},
	"serve": nil, "mcp": nil, "watch": {"--print-pipeline"}, // these do not end
}

var listedCommand = regexp.MustCompile(`(?m)^  ([a-z][a-z-]*)  `)

// commands walks the help, so that a new command is tried too.
func (v *visitor) commands(family string) (names []string) {
	help := v.output("neuralmind " + family + " --help")
	if !strings.Contains(help, family+" COMMAND") {
		return []string{family}
	}
	for _, listed := range listedCommand.FindAllStringSubmatch(help, -1) {
		names = append(names, v.commands(strings.TrimSpace(family+" "+listed[1]))...)
	}
	return names
}

// everyCommand runs each, and with allViews also for its JSON and its pipeline.
func (v *visitor) everyCommand(allViews bool) {
	names, views := v.commands(""), []string{""}
	if allViews {
		views = append(views, "--json", "--print-pipeline")
	}
	if len(names) < 100 {
		v.t.Fatalf("help lists only %q", names)
	}
	for _, name := range names {
		ways, listed := uses[name]
		if !listed {
			ways = []string{""}
		}
		for _, way := range ways {
			for _, view := range views {
				if out, _ := v.run(fmt.Sprint("neuralmind ", name, " ", view, " ", way), ""); view == "" && strings.Contains(out, `; see "neuralmind `+name+` --help"`) {
					v.t.Errorf("%q needs other arguments among the uses: %s", name, out)
				}
			}
		}
	}
	v.run(`sh -c 'neuralmind query tax --print-pipeline | sh >/dev/null'`, "")
	if allViews {
		v.run("sh .git/hooks/pre-commit", "")
	}
}

func (v *visitor) everyHook() {
	for _, file := range []string{"shop/cart.py", "lib/late.py", "secret.py", oddNames[9] + ".py"} {
		payload, err := json.Marshal(arguments{"session_id": file, "cwd": v.root, "prompt": "where is tax added to the total?",
			"tool_input": arguments{"file_path": filepath.Join(v.root, file), "command": "pip install a", "old_string": "a", "new_string": "tax"}, "tool_response": arguments{"stdout": "done"}})
		v.check(err)
		for _, action := range hookActions {
			v.run("neuralmind _hook "+action, string(payload))
		}
	}
}

// valueFor fills a parameter of a tool or a route.
func valueFor(name, kind string) any {
	value := "add_tax"
	if strings.Contains(name, "file") || strings.Contains(name, "path") {
		value = "lib/late.py"
	}
	if kind == "array" {
		return []string{value}
	}
	return value
}

func required(schema gjson.Result) arguments {
	args := arguments{}
	for _, name := range schema.Get("required").Array() {
		args[name.Str] = valueFor(name.Str, schema.Get("properties."+name.Str+".type").Str)
	}
	return args
}

func (v *visitor) everyTool() {
	defer v.overStdio().Close()
	ctx, cancel := context.WithTimeout(v.t.Context(), 3*patience)
	defer cancel()
	for tool, err := range v.Tools(ctx, nil) {
		v.check(err)
		schema, _ := json.Marshal(tool.InputSchema) // it was just decoded
		result, err := v.CallTool(ctx, &mcp.CallToolParams{Name: tool.Name, Arguments: required(gjson.ParseBytes(schema))})
		v.check(err)
		v.judge(tool.Name, result.Content[0].(*mcp.TextContent).Text)
	}
}

func (v *visitor) everyRoute() {
	w := v.listen("")
	defer w.stop()
	routes := gjson.Get(w.call("/openapi.json", nil, 200), "paths").Map()
	if len(routes) < 40 {
		v.t.Fatalf("the server lists only %d routes", len(routes))
	}
	for _, path := range slices.Sorted(maps.Keys(routes)) {
		var body any
		if post := routes[path].Get("post"); post.Exists() {
			body = required(post.Get(`requestBody.content.application/json.schema`))
		}
		if path != "/api/events" { // which does not end
			reply, err := io.ReadAll(w.send(w.request(path, body)).Body)
			v.check(err)
			v.judge(path, string(reply))
		}
	}
}
