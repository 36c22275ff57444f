package launch

import "neuralmind/schema/cli"

// MCPOptions are the MCP server's flags.
type MCPOptions struct {
	Project string `long:"project" value-name:"PATH" env:"NEURALMIND_PROJECT" description:"The project for calls that name none (default: the agent's folder)"`
	Tools   string `long:"tools" value-name:"NAMES" env:"NEURALMIND_MCP_TOOLS" description:"List these tools, or all; every tool answers either way"`
	HTTP    bool   `long:"http" description:"Serve streamable HTTP on 127.0.0.1, with the token in $NEURALMIND_MCP_TOKEN or a new one"`
	Port    uint16 `long:"port" value-name:"N" default:"8765" description:"With --http, the port; 0 for any free one"`
}

// MCP declares "neuralmind mcp".
var MCP = cli.Verb{
	Name:    "mcp",
	Summary: "Serve the MCP tools to an agent",
	Details: `Speaks MCP on standard input and output until its client goes. "neuralmind mcp"
and "neuralmind-mcp" are the same; "neuralmind install-mcp" registers it.`,
	Example: "neuralmind mcp\nNEURALMIND_MCP_TOKEN=secret neuralmind mcp --http --port 8765",
	New:     func() cli.Command { return &handOver[MCPOptions]{verb: "mcp"} },
}
