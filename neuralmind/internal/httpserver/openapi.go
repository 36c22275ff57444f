package httpserver

import (
	"net/http"
	"reflect"
	"strings"

	"github.com/invopop/jsonschema"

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

func describe(routes []route, endpoints []endpoint) document {
	d := document{
		OpenAPI: "3.1.0", Info: info{"NeuralMind", cli.Version}, Paths: map[string]map[string]operation{},
		Security: []map[string][]string{{"token": {}}},
	}
	d.Components = components{
		Schemas:         map[string]*jsonschema.Schema{"Failure": schemaOf(reflect.TypeFor[refusal]())},
		SecuritySchemes: map[string]securityScheme{"token": {"http", "bearer"}},
	}
	for _, r := range routes {
		d.addRoute(r)
	}
	for _, e := range endpoints {
		d.addEndpoint(e)
	}
	return d
}

func (d *document) addRoute(r route) {
	name := nameOf(r.path)
	d.Components.Schemas[name] = schemaOf(r.results...)
	for _, method := range r.methods() {
		op := operation{Summary: r.verb.Summary, Description: strings.TrimSpace(r.verb.Details)}
		if method == http.MethodGet {
			op.Parameters = parametersOf(r.verb).inQuery()
		} else {
			op.RequestBody = new(holding("The parameters", jsonMedia, parametersOf(r.verb).inBody()))
		}
		d.add(method, r.path, op, holding("What the command prints with --json", jsonMedia, reference(name)))
		if r.declines {
			refused := &jsonschema.Schema{AnyOf: []*jsonschema.Schema{reference(name), reference("Failure")}}
			d.Paths[r.path][strings.ToLower(method)].Responses["422"] = holding("A refusal, or a probe that waits to be confirmed", jsonMedia, refused)
		}
	}
}

func (d *document) addEndpoint(e endpoint) {
	op := operation{Summary: e.summary}
	if e.body != nil {
		op.RequestBody = new(holding("The request", jsonMedia, schemaOf(e.body)))
	}
	if e.path == healthPath {
		op.Security = []map[string][]string{}
	}
	d.add(e.method, e.path, op, holding("The answer", e.media, schemaOf(e.result)))
}

func (d *document) add(method, path string, op operation, success payload) {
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

func (ps parameters) inQuery() (listed []queryParameter) {
	for _, p := range ps {
		listed = append(listed, queryParameter{p.name, "query", p.required, p.schema()})
	}
	return listed
}

func (ps parameters) inBody() *jsonschema.Schema {
	body := &jsonschema.Schema{Type: "object", Properties: jsonschema.NewProperties(), AdditionalProperties: jsonschema.FalseSchema}
	for _, p := range ps {
		if body.Properties.Set(p.name, p.schema()); p.required {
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
		schema.Default, _ = p.parse(p.defaults[0]) // the command could not run with a bad one
	}
	if p.list {
		schema = &jsonschema.Schema{Type: "array", Items: schema}
	}
	schema.Description = p.description
	return schema
}
