//go:build unix

package main

import (
	"encoding/json"
	"flag"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/tidwall/gjson"

	"neuralmind/schema/cli"
)

var release = flag.Bool("release", false, "add today's names to the lists in testdata/surface")

// surface gives, for each command, tool, route or record, the names that it has.
type surface map[string][]string

// keepsReleased fails for each name of a list that is gone. A line of the list is "OWNER: NAME...".
func (today surface) keepsReleased(t *testing.T, list string) {
	path := filepath.Join("testdata", "surface", list)
	data, err := os.ReadFile(path)
	if err != nil || len(data) == 0 {
		t.Fatalf("%s lists nothing: %v", path, err)
	}
	for line := range strings.Lines(string(data)) {
		owner, released, _ := strings.Cut(line, ":")
		names, exists := today[owner]
		if !exists {
			t.Errorf("%s was released, and is gone", owner)
			continue
		}
		for name := range strings.FieldsSeq(released) {
			if !slices.Contains(names, name) {
				t.Errorf("%s was released with %s, which is gone", owner, name)
			}
		}
	}
	if *release && !t.Failed() {
		if err := os.WriteFile(path, today.text(), 0o644); err != nil {
			t.Fatal(err)
		}
	}
}

func (today surface) text() (text []byte) {
	for _, owner := range slices.Sorted(maps.Keys(today)) {
		names := slices.Compact(slices.Sorted(slices.Values(today[owner])))
		text = fmt.Appendln(text, strings.TrimSpace(owner+": "+strings.Join(names, " ")))
	}
	return text
}

func flagsOf(d cli.Declaration) (flags []string) {
	for _, f := range d.Flags {
		for _, long := range append(f.Aliases, f.Long) {
			flags = append(flags, "--"+long)
		}
		if f.Short != "" {
			flags = append(flags, "-"+f.Short)
		}
	}
	return flags
}

// keysOf lists the keys that a JSON Schema describes, the nested ones after a dot.
func keysOf(schema gjson.Result, prefix string) (keys []string) {
	for key, inner := range schema.Get("properties").Map() {
		keys = append(append(keys, prefix+key), keysOf(inner, prefix+key+".")...)
	}
	for _, part := range []string{"items", "additionalProperties", "anyOf", "oneOf"} {
		for _, inner := range schema.Get(part).Array() {
			keys = append(keys, keysOf(inner, prefix)...)
		}
	}
	return keys
}

func TestReleasedCommandsAndFlagsRemain(t *testing.T) {
	s, today := newServed(t), surface{}
	for program := range strings.FieldsSeq("neuralmind neuralmind-mcp neuralmind-serve nm-embed nm-graph nm-hook " +
		"nm-index nm-index-pg nm-learn nm-pdf nm-report nm-select nm-table") {
		var d cli.Declaration
		if err := json.Unmarshal([]byte(s.output(program+" help --json")), &d); err != nil {
			t.Fatal(err)
		}
		for _, command := range d.All() {
			today[command.Name] = flagsOf(command)
		}
	}
	today.keepsReleased(t, "commands.txt")
}

func TestReleasedSettingsRemain(t *testing.T) {
	today := surface{}
	for _, setting := range gjson.Get(newServed(t).output("neuralmind config list --json"), "settings").Array() {
		today[setting.Get("key").Str] = strings.Fields(setting.Get("variable").Str)
	}
	today.keepsReleased(t, "settings.txt")
}

func TestReleasedToolsAndArgumentsRemain(t *testing.T) {
	today := surface{}
	for tool, err := range newServed(t, "NEURALMIND_MCP_TOOLS=all").overStdio().Tools(t.Context(), nil) {
		if err != nil {
			t.Fatal(err)
		}
		schema, _ := json.Marshal(tool.InputSchema) // it came as JSON
		today[tool.Name] = keysOf(gjson.ParseBytes(schema), "")
	}
	today.keepsReleased(t, "tools.txt")
}

// A route answers with what its command prints for --json, so this holds those keys too.
func TestReleasedRoutesAndAnswersRemain(t *testing.T) {
	api, today := gjson.Parse(newServed(t).listen("").call("/openapi.json", nil, 200)), surface{}
	for path, methods := range api.Get("paths").Map() {
		for method, operation := range methods.Map() {
			names := keysOf(operation.Get("requestBody.content.*.schema"), "")
			for _, name := range operation.Get("parameters.#.name").Array() {
				names = append(names, name.Str)
			}
			if answer := operation.Get("responses.200.content.*.schema.$ref"); answer.Exists() {
				today["answer "+path] = keysOf(api.Get("components.schemas."+filepath.Base(answer.Str)), "")
			}
			today[strings.ToUpper(method)+" "+path] = names
		}
	}
	today.keepsReleased(t, "routes.txt")
}

func TestReleasedRecordsAndKeysRemain(t *testing.T) {
	today := surface{}
	paths, _ := filepath.Glob("../schema/json/*.json") // the pattern is sound
	for _, path := range paths {
		schema, err := os.ReadFile(path)
		if err != nil {
			t.Fatal(err)
		}
		today[strings.TrimSuffix(filepath.Base(path), ".json")] = keysOf(gjson.ParseBytes(schema), "")
	}
	today.keepsReleased(t, "records.txt")
}
