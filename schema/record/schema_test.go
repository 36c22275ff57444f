package record

import (
	"bytes"
	"encoding/json"
	"flag"
	"os"
	"path/filepath"
	"reflect"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/invopop/jsonschema"
	validator "github.com/santhosh-tekuri/jsonschema/v6"
)

var update = flag.Bool("update", false, "rewrite the JSON Schemas")

var all = []Record{
	Stream{}, End{}, Diagnostic{}, Progress{},
	File{}, Skipped{}, Removed{}, Touched{}, Base{}, Known{},
	Symbol{}, Chunk{}, Card{},
	Source{}, Document{}, Page{},
	Import{}, Uses{}, Edge{}, Possible{}, Relink{}, Linked{},
	Community{}, Gap{}, Analyzed{}, Validation{}, Endpoint{}, Routing{},
	Watching{}, Changed{}, Installed{}, GitHooks{},
	Note{}, Notes{}, Remembered{},
	Decision{}, Blame{},
	Fact{}, Setting{}, Location{},
	History{}, Commit{},
	Model{}, Written{}, Stats{}, Snapshot{}, Pruned{},
	Memory{}, Tended{}, Association{},
	Resolved{}, Neighbor{},
	Dataset{}, Table{}, Probe{}, Call{}, Refusal{}, Answer{}, Confirmation{},
	Expectation{}, Wanted{}, Exposure{},
	Mapped{}, MapNode{}, MapEdge{}, Exported{},
	Change{}, Risk{}, Drift{},
	Annotation{}, Surveyed{},
	Finding{}, SARIF{}, Scanned{},
	Query{}, Searched{}, Topic{}, Ranked{}, Hit{}, Context{},
	Feedback{}, Branch{},
	Ledger{}, Priced{}, Activity{},
	Audit{}, AuditEntry{}, AuditCopy{}, AuditCheck{},
	Trial{}, Grepped{}, Scored{}, Scores{}, Compared{}, Completion{}, Comment{},
	Hook{}, Event{}, Output{}, Replacement{}, Reply{}, Recap{},
	Transcript{}, Turn{}, Bookmark{}, Passage{}, Rest{},
	Marker{}, Redirect{}, Proposal{}, Ruling{}, Trust{},
	Bundle{}, Merged{}, SharedEdge{}, Forgotten{}, Governance{},
}

func schemaPath(recordType string) string { return filepath.Join("..", "json", recordType+".json") }

func TestEveryRecordIsListed(t *testing.T) {
	sources, _ := filepath.Glob("*.go")
	found := 0
	for _, source := range sources {
		text, _ := os.ReadFile(source)
		for _, match := range regexp.MustCompile(`(?m)^func \((\w+)\) Type\(\)`).FindAllStringSubmatch(string(text), -1) {
			found++
			if !slices.ContainsFunc(all, func(r Record) bool { return reflect.TypeOf(r).Name() == match[1] }) {
				t.Errorf("add %s to the list in this file", match[1])
			}
		}
	}
	if files, _ := filepath.Glob(schemaPath("*")); found != len(all) || !*update && len(files) != len(all) {
		t.Errorf("%d records are declared, %d listed, and %d have a schema", found, len(all), len(files))
	}
}

func TestSchemasMatchTheTypes(t *testing.T) {
	reflector := jsonschema.Reflector{Anonymous: true, DoNotReference: true, AllowAdditionalProperties: true}
	if err := reflector.AddGoComments("neuralmind/schema/record", "."); err != nil {
		t.Fatal(err)
	}
	for _, r := range all {
		schema := reflector.Reflect(r)
		schema.Title = r.Type()
		schema.Properties.Set("type", &jsonschema.Schema{Const: r.Type()})
		schema.Required = append([]string{"type"}, schema.Required...)
		want, err := json.MarshalIndent(schema, "", "  ")
		if err != nil {
			t.Fatal(err)
		}
		want = append(want, '\n')
		if *update {
			if err := os.WriteFile(schemaPath(r.Type()), want, 0o644); err != nil {
				t.Fatal(err)
			}
		}
		if got, _ := os.ReadFile(schemaPath(r.Type())); !bytes.Equal(got, want) {
			t.Errorf("%s is out of date; run go test ./record -update", schemaPath(r.Type()))
		}
	}
}

func TestTheManualHasAValidExampleOfEachRecord(t *testing.T) {
	manual, err := os.ReadFile("../../docs/records.md")
	if err != nil {
		t.Fatal(err)
	}
	for _, r := range all {
		example := regexp.MustCompile(`(?m)^\{"type":"` + r.Type() + `".*$`).FindString(string(manual))
		value, err := validator.UnmarshalJSON(strings.NewReader(example))
		if err != nil {
			t.Errorf("docs/records.md needs an example line of %q: %v", r.Type(), err)
			continue
		}
		if err := validator.NewCompiler().MustCompile(schemaPath(r.Type())).Validate(value); err != nil {
			t.Errorf("%s: %v", example, err)
		}
	}
}
