package main

import (
	"cmp"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"
	"github.com/santhosh-tekuri/jsonschema/v6"
)

// fromCheckout returns a folder that "make test" fills.
func fromCheckout(t *testing.T, variable, fallback string) string {
	path, err := filepath.Abs(cmp.Or(os.Getenv(variable), fallback))
	if err == nil {
		_, err = os.Stat(path)
	}
	if err != nil {
		t.Fatalf(`%v; run "make test" once`, err)
	}
	return path
}

// TestScripts runs the real programs, with the real model, offline and in a home of their own.
func TestScripts(t *testing.T) {
	bin, model := fromCheckout(t, "NEURALMIND_TEST_BIN", "../bin"), fromCheckout(t, "NEURALMIND_TEST_MODEL", "../.cache/model")
	cache, imports := t.TempDir(), fromCheckout(t, "", "../nm-graph/internal/importing/testdata")
	legacy := fromCheckout(t, "", "../nm-learn/internal/legacy/testdata")
	memories := fromCheckout(t, "", "../nm-learn/internal/memory/testdata")
	testscript.Run(t, testscript.Params{
		Dir:                 "testdata/script",
		RequireExplicitExec: true,
		Setup: func(env *testscript.Env) error {
			env.Vars = append(env.Vars,
				"PATH="+bin+string(os.PathListSeparator)+os.Getenv("PATH"), "BIN="+bin,
				"STORED="+fromCheckout(t, "", "testdata/stored"), "AUDITS="+fromCheckout(t, "", "../schema/audit/testdata"),
				"IMPORTS="+imports, "LEGACY="+legacy, "MEMORIES="+memories, "HOME="+filepath.Join(env.WorkDir, ".home"), "XDG_CACHE_HOME="+cache,
				"NEURALMIND_ONNX_MODEL_DIR="+model, "HF_HUB_OFFLINE=1", "NEURALMIND_VECTORS=off",
				"GIT_CONFIG_NOSYSTEM=1", "GIT_AUTHOR_NAME=test", "GIT_AUTHOR_EMAIL=test@example.com",
				"GIT_COMMITTER_NAME=test", "GIT_COMMITTER_EMAIL=test@example.com",
			)
			return nil
		},
		Cmds: map[string]func(*testscript.TestScript, bool, []string){"shop": shop, "valid": valid, "json": jsonHolds, "exits": exits, "sarif": validSARIF},
	})
}

// shop adds the sample project to the folder "shop", commits it, and goes there.
func shop(ts *testscript.TestScript, _ bool, _ []string) {
	ts.Check(os.CopyFS(ts.MkAbs("shop"), os.DirFS("testdata/shop")))
	ts.Check(ts.Chdir("shop"))
	ts.Check(ts.Exec("sh", "-c", "git init -q -b main && git add -A && git commit -q -m start"))
}

// json FILTER checks that a jq filter is true of the last output, which stays in place.
func jsonHolds(ts *testscript.TestScript, _ bool, args []string) {
	output := ts.ReadFile("stdout")
	jq := exec.Command("jq", "--exit-status", args[0])
	jq.Stdin = strings.NewReader(output)
	if result, err := jq.CombinedOutput(); err != nil {
		ts.Fatalf("%s is %s", args[0], result)
	}
}

// exits CODE COMMAND... runs a command that must end with that exit code.
func exits(ts *testscript.TestScript, _ bool, args []string) {
	err := ts.Exec(args[1], args[2:]...)
	if want := "exit status " + args[0]; err == nil || err.Error() != want {
		ts.Fatalf("got %v, want %s", err, want)
	}
}

// valid checks each line of the last output against its record's JSON Schema.
func valid(ts *testscript.TestScript, _ bool, _ []string) {
	compiler := jsonschema.NewCompiler()
	for line := range strings.Lines(ts.ReadFile("stdout")) {
		value, err := jsonschema.UnmarshalJSON(strings.NewReader(line))
		ts.Check(err)
		schema, err := compiler.Compile("../schema/json/" + value.(map[string]any)["type"].(string) + ".json")
		ts.Check(err)
		ts.Check(schema.Validate(value))
	}
}

// validSARIF, "sarif" in scripts, checks the last output against the schema of SARIF 2.1.0.
func validSARIF(ts *testscript.TestScript, _ bool, _ []string) {
	log, err := jsonschema.UnmarshalJSON(strings.NewReader(ts.ReadFile("stdout")))
	ts.Check(err)
	compiler := jsonschema.NewCompiler()
	compiler.AssertFormat()
	schema, err := compiler.Compile("testdata/sarif/sarif-schema-2.1.0.json")
	ts.Check(err)
	ts.Check(schema.Validate(log))
}
