// Command neuralmind-mcp serves the driver's commands as MCP tools.
package main

import (
	"neuralmind/neuralmind/internal/mcplaunch"
	"neuralmind/neuralmind/internal/mcpserver"
	"neuralmind/schema/cli"
)

func main() {
	verb := mcplaunch.Verb
	verb.Name, verb.New = "", func() cli.Command { return new(mcpserver.Command) }
	cli.Tool{Name: mcplaunch.Program, Verbs: []cli.Verb{verb}}.Main()
}
