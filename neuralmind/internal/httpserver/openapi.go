package httpserver

import (
	"cmp"
	"encoding/json"
	"net/http"
	"reflect"
	"strings"

	"github.com/google/jsonschema-go/jsonschema"

	"neuralmind/schema/cli"
)

// The parts of OpenAPI 3.1 that are used.
type (
	document struct {
		OpenAPI    string                          `json:"openapi"`
		Info       info                            `json:"info"`
		Paths      map[string]map[string]operation `json:"paths"`
		Security   []map[string][]string           `json:"security"`
		Components components                      `json:"components"`
	}
	info struct {
		Title   string `json:"title"`
		Version string `json:"version"`
	}
	components struct {
		Schemas         map[string]*jsonschema.Schema `json:"schemas"`
		SecuritySchemes map[string]securityScheme     `json:"securitySchemes"`
	}
	securityScheme struct {
		Type   string `json:"type"`
		Scheme string `json:"scheme"`
	}
	operation struct {
		ID          string             `json:"operationId"`
		Summary     string             `json:"summary"`
		Description string             `json:"description,omitempty"`
		Parameters  []queryParameter   `json:"parameters,omitempty"`
		RequestBody *payload           `json:"requestBody,omitempty"`
		Responses   map[string]payload `json:"responses"`
		// Security, when empty and not nil, waives the token.
		Security []map[string][]string `json:"security,omitzero"`
	}
	queryParameter struct {
		Name     string             `json:"name"`
		In       string             `json:"in"`
		Required bool               `json:"required,omitempty"`
		Schema   *jsonschema.Schema `json:"schema"`
	}
	payload struct {
		Description string               `json:"description"`
		Content     map[string]mediaType `json:"content"`
	}
	mediaType struct {
		Schema *jsonschema.Schema `json:"schema"`
	}
)

// describer collects the first error from deriving schemas.
type describer struct {
	document
	err error
}

func describe(routes []route, endpoints []endpoint) (document, error) {
	d := describer{document: document{
		OpenAPI: "3.1.0", Info: info{"NeuralMind", cli.Version}, Paths: map[string]map[string]operation{},
		Security: []map[string][]string{{"token": {}}},
	}}
	d.Components = components{
		Schemas:         map[string]*jsonschema.Schema{"Failure": d.schemaOf(reflect.TypeFor[refusal]())},
		SecuritySchemes: map[string]securityScheme{"token": {"http", "bearer"}},
	}
	for _, r := range routes {
		d.addRoute(r)
	}
	for _, e := range endpoints {
		d.addEndpoint(e)
	}
	return d.document, d.err
}

func (d *describer) addRoute(r route) {
	name := nameOf(r.path)
	d.Components.Schemas[name] = d.schemaOf(r.results...)
	for _, method := range r.methods() {
		op := operation{Summary: r.verb.Summary, Description: strings.TrimSpace(r.verb.Details)}
		if method == http.MethodGet {
			op.Parameters = parametersOf(r.verb).inQuery()
		} else {
			op.RequestBody = new(holding("The parameters", jsonMedia, parametersOf(r.verb).inBody()))
		}
		d.add(method, r.path, op, holding("What the command prints with --json", jsonMedia, reference(name)))
	}
}

func (d *describer) addEndpoint(e endpoint) {
	op := operation{Summary: e.summary}
	if e.body != nil {
		op.RequestBody = new(holding("The request", jsonMedia, d.schemaOf(e.body)))
	}
	if e.path == healthPath {
		op.Security = []map[string][]string{}
	}
	d.add(e.method, e.path, op, holding("The answer", e.media, d.schemaOf(e.result)))
}

func (d *describer) add(method, path string, op operation, success payload) {
	method = strings.ToLower(method)
	op.ID = method + "_" + nameOf(path)
	op.Responses = map[string]payload{"200": success, "default": holding("A failure", jsonMedia, reference("Failure"))}
	if d.Paths[path] == nil {
		d.Paths[path] = map[string]operation{}
	}
	d.Paths[path][method] = op
}

func nameOf(path string) string {
	return strings.NewReplacer("/", "_", "-", "_", ".", "_").Replace(path[1:])
}

func reference(name string) *jsonschema.Schema {
	return &jsonschema.Schema{Ref: "#/components/schemas/" + name}
}

func holding(description, media string, schema *jsonschema.Schema) payload {
	return payload{description, map[string]mediaType{media: {schema}}}
}

func (d *describer) schemaOf(types ...reflect.Type) *jsonschema.Schema {
	var schemas []*jsonschema.Schema
	for _, t := range types {
		schema, err := schemaOf(t)
		d.err = cmp.Or(d.err, err)
		schemas = append(schemas, schema)
	}
	if len(schemas) == 1 {
		return schemas[0]
	}
	return &jsonschema.Schema{AnyOf: schemas}
}

func (ps parameters) inQuery() (listed []queryParameter) {
	for _, p := range ps {
		listed = append(listed, queryParameter{p.name, "query", p.required, p.schema()})
	}
	return listed
}

func (ps parameters) inBody() *jsonschema.Schema {
	body := &jsonschema.Schema{Type: "object", Properties: map[string]*jsonschema.Schema{}, AdditionalProperties: &jsonschema.Schema{Not: &jsonschema.Schema{}}}
	for _, p := range ps {
		if body.Properties[p.name] = p.schema(); p.required {
			body.Required = append(body.Required, p.name)
		}
	}
	return body
}

func (p parameter) schema() *jsonschema.Schema {
	schema := &jsonschema.Schema{Type: p.kind}
	for _, choice := range p.choices {
		schema.Enum = append(schema.Enum, choice)
	}
	if len(p.defaults) == 1 {
		value, _ := p.parse(p.defaults[0]) // the command could not run with a bad one
		schema.Default, _ = json.Marshal(value)
	}
	if p.list {
		schema = &jsonschema.Schema{Type: "array", Items: schema}
	}
	schema.Description = p.description
	return schema
}
