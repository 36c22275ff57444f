package mcpserver

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"strings"

	"github.com/google/jsonschema-go/jsonschema"
	"github.com/modelcontextprotocol/go-sdk/mcp"

	"neuralmind/neuralmind/internal/command"
	"neuralmind/neuralmind/internal/policy"
	"neuralmind/neuralmind/internal/serving"
	"neuralmind/schema/cli"
	"neuralmind/schema/project"
	"neuralmind/schema/record"
)

// maxNotes is how many diagnostics an answer repeats.
const maxNotes = 3

// common is the arguments of every tool.
type common struct {
	ProjectPath string `json:"project_path,omitempty" jsonschema:"Default: the current project"`
}

// arguments is one tool's arguments, which know how to answer.
type arguments interface {
	answer(c *call) (any, error)
}

type tool struct {
	name, description string
	// core tools are listed by default.
	core, writes bool
	schema       func(*jsonschema.ForOptions) (*jsonschema.Schema, error)
	new          func() arguments
}

func define[A any, P interface {
	*A
	arguments
}](t tool) tool {
	t.schema, t.new = jsonschema.For[A], func() arguments { return P(new(A)) }
	return t
}

func (t tool) isListedBy(choice string) bool {
	return choice == "all" || choice == "core" && t.core || strings.TrimPrefix(choice, prefix) == t.name
}

func (t tool) describe() (*mcp.Tool, error) {
	schema, err := t.schema(nil)
	if err != nil {
		return nil, err
	}
	schema.AdditionalProperties = nil // clients of the Python NeuralMind also send "actor" and "role"
	for _, property := range schema.Properties {
		if len(property.Types) == 2 { // several clients refuse ["null", TYPE]
			property.Type, property.Types = property.Types[1], nil
		}
	}
	return &mcp.Tool{
		Name: prefix + t.name, Description: t.description, InputSchema: schema,
		Annotations: &mcp.ToolAnnotations{ReadOnlyHint: !t.writes, IdempotentHint: true},
	}, nil
}

// door is what all calls share.
type door struct {
	// life ends with the server, and ends the calls in flight.
	life                 context.Context
	project, agentFolder string
	sessions             *serving.Sessions
	kind                 policy.Door
}

func (d *door) handler(t tool) mcp.ToolHandler {
	return func(ctx context.Context, request *mcp.CallToolRequest) (*mcp.CallToolResult, error) {
		ctx, cancel := context.WithCancel(ctx)
		defer cancel()
		defer context.AfterFunc(d.life, cancel)()
		answer, err := d.answer(ctx, t, request)
		if ctx.Err() != nil {
			return nil, ctx.Err()
		}
		return reply(answer, err)
	}
}

func reply(answer any, problem error) (*mcp.CallToolResult, error) {
	if problem != nil {
		f := serving.AsFailure(problem)
		f.Message, answer = agentsTerms.Replace(f.Message), f
	}
	var text bytes.Buffer
	encoder := json.NewEncoder(&text)
	encoder.SetEscapeHTML(false)
	if err := encoder.Encode(answer); err != nil {
		return nil, err
	}
	return &mcp.CallToolResult{Content: []mcp.Content{&mcp.TextContent{Text: strings.TrimSpace(text.String())}}, IsError: problem != nil}, nil
}

// agentsTerms rewords the commands' advice for a reader who has tools and no command line.
var agentsTerms = strings.NewReplacer(`"neuralmind search"`, prefix+"search", `run "neuralmind build"`, "call "+prefix+"build",
	"--no-learn", `"learn": false`, "--budget", `"budget"`, "--depth", `"depth"`, "--top-k", `"top_k"`)

func (d *door) answer(ctx context.Context, t tool, request *mcp.CallToolRequest) (any, error) {
	args, where, asked := t.new(), common{}, policy.Call{Door: d.kind, Tool: t.name, Writes: t.writes}
	if client := request.ClientInfo(); client != nil {
		asked.Client = policy.NewClient(client.Name, client.Version)
	}
	if raw := request.Params.Arguments; len(raw) > 0 {
		_ = json.Unmarshal(raw, &asked.Caller) // a claim that is no text is no claim
		if err := cmp.Or(json.Unmarshal(raw, args), json.Unmarshal(raw, &where)); err != nil {
			if wrong, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
				return nil, serving.Invalid("%q must be of type %v, not %s", wrong.Field, wrong.Type, wrong.Value)
			}
			return nil, serving.Invalid("%v", err)
		}
	}
	p, err := d.find(where.ProjectPath)
	if err != nil {
		return nil, &serving.Failure{Message: err.Error(), Code: serving.CodeProject}
	}
	return d.sessions.Use(p, asked, func(session *command.Session) (any, error) {
		return args.answer(&call{ctx: ctx, session: session, project: p})
	})
}

// find takes a folder inside a built project for that project, lest an agent split it by naming one.
func (d *door) find(path string) (project.Project, error) {
	named := cmp.Or(path, d.project)
	around, err := project.Around(cmp.Or(named, d.agentFolder, "."))
	if err != nil || named == "" || around.Built() {
		return around, err
	}
	return project.Find(named)
}

// call is one use of a tool.
type call struct {
	ctx     context.Context
	session *command.Session
	project project.Project
}

// run runs a command on the project, and decodes the JSON that it would print.
// A command that fails may still have filled in the result.
func (c *call) run(result any, verb cli.Verb, flags []string, words ...string) error {
	view, err := command.Call(c.ctx, c.session, verb, append(append(flags, "--"), words...))
	if view != nil {
		data, encodeErr := json.Marshal(view)
		err = cmp.Or(err, encodeErr, json.Unmarshal(data, result))
	}
	return serving.BlameMissingIndex(c.project, err)
}

// freshness is a warning line, or empty when the answer is current and whole.
func (c *call) freshness() string {
	var notes []string
	for _, d := range c.session.Told() {
		if len(notes) < maxNotes && d.Code != record.CodeSettings {
			notes = append(notes, command.Describe(d))
		}
	}
	return strings.Join(notes, ". ")
}

func required(name, value string) error {
	if strings.TrimSpace(value) == "" {
		return serving.Invalid("%q is required", name)
	}
	return nil
}

// flag returns the flag with a value that is at most limit, or nothing if none was given.
func flag(name string, value *int, limit int) []string {
	if value == nil {
		return nil
	}
	return []string{fmt.Sprintf("--%s=%d", name, min(*value, limit))}
}

func noLearn(learn *bool) []string {
	if learn != nil && !*learn {
		return []string{"--no-learn"}
	}
	return nil
}
