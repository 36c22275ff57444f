// Package mcpserver is the door by which agents call the driver's commands.
//
// A tool turns its arguments into a command line, runs that command's own
// declaration, and trims the command's JSON to what an agent should read.
package mcpserver

import (
	"cmp"
	"context"
	"errors"
	"os"
	"os/signal"
	"slices"
	"strings"
	"syscall"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"neuralmind/neuralmind/internal/launch"
	"neuralmind/neuralmind/internal/policy"
	"neuralmind/neuralmind/internal/serving"
	"neuralmind/schema/cli"
	"neuralmind/schema/settings"
)

const (
	prefix       = policy.ToolPrefix
	instructions = `Search this repository with these tools before grep or reading whole files: one call returns the few lines that matter, with exact places. ` +
		`The index updates itself, so answers include edits made a moment ago.`
)

// Command runs the server.
type Command struct{ launch.MCPOptions }

// Run serves until the client goes or the process is interrupted.
func (c *Command) Run(ctx context.Context, std cli.IO) error {
	parent := os.Getppid()
	ctx, stop := signal.NotifyContext(ctx, os.Interrupt, syscall.SIGTERM, syscall.SIGHUP)
	defer stop()
	door := &door{life: ctx, kind: policy.MCP, project: c.Project, agentFolder: os.Getenv("CLAUDE_PROJECT_DIR"), sessions: serving.NewSessions()}
	defer door.sessions.Close()
	if home, err := door.find(""); err == nil {
		policy.Remember(home) // or the first call could name the folder above
	}
	server, err := c.newServer(door)
	if err != nil {
		return err
	}
	if c.HTTP || os.Getenv("NEURALMIND_MCP_TRANSPORT") == "streamable_http" {
		door.kind = policy.MCPOverHTTP
		return serveHTTP(ctx, server, c.Port, std.Err)
	}
	go watchParent(ctx, parent, stop)
	if err := server.Run(ctx, newStdio(std.In, std.Out)); ctx.Err() == nil && !errors.Is(err, mcp.ErrConnectionClosed) {
		return err
	}
	return nil
}

func (c *Command) newServer(door *door) (*mcp.Server, error) {
	server := mcp.NewServer(&mcp.Implementation{Name: "neuralmind", Version: cli.Version}, &mcp.ServerOptions{Instructions: instructions})
	asked := strings.FieldsFunc(cmp.Or(c.Tools, settings.Own(settings.MCPTools).Text, "core"), func(r rune) bool { return r == ',' || r == ' ' })
	var listed []string
	for _, t := range tools() {
		described, err := t.describe()
		if err != nil {
			return nil, err
		}
		server.AddTool(described, door.handler(t))
		if slices.ContainsFunc(asked, t.isListedBy) {
			listed = append(listed, described.Name)
		}
	}
	if len(listed) == 0 {
		return nil, cli.Usagef(`--tools %q names no tool; give "core", "all", or names such as query,impact`, c.Tools)
	}
	server.AddReceivingMiddleware(listOnly(listed), refuseUnknown)
	return server, nil
}

// listOnly keeps the other tools callable but out of the agent's context, and puts the most useful first.
func listOnly(names []string) mcp.Middleware {
	return func(next mcp.MethodHandler) mcp.MethodHandler {
		return func(ctx context.Context, method string, request mcp.Request) (mcp.Result, error) {
			result, err := next(ctx, method, request)
			if list, ok := result.(*mcp.ListToolsResult); ok && list != nil {
				list.Tools = slices.DeleteFunc(slices.Clone(list.Tools), func(t *mcp.Tool) bool { return !slices.Contains(names, t.Name) })
				slices.SortFunc(list.Tools, func(a, b *mcp.Tool) int { return slices.Index(names, a.Name) - slices.Index(names, b.Name) })
			}
			return result, err
		}
	}
}

// refuseUnknown answers a call of some other tool with an error that the agent can read, where the SDK would raise one in the client.
func refuseUnknown(next mcp.MethodHandler) mcp.MethodHandler {
	var served []string
	for _, t := range tools() {
		served = append(served, prefix+t.name)
	}
	return func(ctx context.Context, method string, request mcp.Request) (mcp.Result, error) {
		if call, ok := request.(*mcp.CallToolRequest); ok && call.Params != nil && !slices.Contains(served, call.Params.Name) {
			return reply(nil, serving.Invalid("%q is not served here; the tools are %s", call.Params.Name, strings.Join(served, ", ")))
		}
		return next(ctx, method, request)
	}
}
