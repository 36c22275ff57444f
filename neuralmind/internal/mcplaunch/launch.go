// Package mcplaunch declares the MCP server's command line. The server is a
// program of its own, so that hooks and questions do not pay for loading its libraries.
package mcplaunch

import (
	"context"
	"fmt"
	"os"
	"path/filepath"

	"neuralmind/neuralmind/internal/pipeline"
	"neuralmind/schema/cli"
)

// Program is the server's file name.
const Program = "neuralmind-mcp"

// Options are the server's flags.
type Options struct {
	Project string `long:"project" value-name:"PATH" env:"NEURALMIND_PROJECT" description:"The project for calls that name none (default: the agent's folder)"`
	Tools   string `long:"tools" value-name:"NAMES" env:"NEURALMIND_MCP_TOOLS" description:"List these tools, or all; every tool answers either way"`
	HTTP    bool   `long:"http" description:"Serve streamable HTTP on 127.0.0.1, with the token in $NEURALMIND_MCP_TOKEN or a new one"`
	Port    uint16 `long:"port" value-name:"N" default:"8765" description:"With --http, the port; 0 for any free one"`
}

// Verb declares "neuralmind mcp".
var Verb = cli.Verb{
	Name:    "mcp",
	Summary: "Serve the MCP tools to an agent",
	Details: `Speaks MCP on standard input and output until its client goes. "neuralmind mcp"
and "neuralmind-mcp" are the same; "neuralmind install-mcp" registers it.`,
	Example: "neuralmind mcp\nNEURALMIND_MCP_TOKEN=secret neuralmind mcp --http --port 8765",
	New:     func() cli.Command { return new(launch) },
}

type launch struct{ Options }

func (*launch) Run(context.Context, cli.IO) error {
	self, err := pipeline.Self()
	if err == nil {
		err = pipeline.Become(filepath.Join(filepath.Dir(self), Program), os.Args[2:])
	}
	if err != nil {
		return fmt.Errorf("%s: %w", Program, err)
	}
	return nil
}
