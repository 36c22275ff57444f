package mcpserver

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"strings"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"neuralmind/neuralmind/internal/command"
	"neuralmind/neuralmind/internal/policy"
	"neuralmind/neuralmind/internal/serving"
	"neuralmind/schema/project"
)

// maxNotes is how many diagnostics an answer repeats.
const maxNotes = 3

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
