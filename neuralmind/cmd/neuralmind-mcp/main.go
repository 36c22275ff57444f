// Command neuralmind-mcp serves the driver's commands as MCP tools.
package main

import (
	"neuralmind/neuralmind/internal/launch"
	"neuralmind/neuralmind/internal/mcpserver"
	"neuralmind/schema/cli"
)

func main() {
	launch.Main(launch.MCP, func() cli.Command { return new(mcpserver.Command) })
}
