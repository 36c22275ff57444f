package decode

import (
	"neuralmind/nm-hook/internal/guard"
	"neuralmind/nm-hook/internal/protocol"
	"neuralmind/schema/record"
)

// propose reads a shell command that can still be refused.
func (c *call) propose() {
	input := c.tool().input
	command := input.text("command")
	if command == "" || kindOf(c.payload.text("tool_name")) != shellTool || !protocol.BeforeTool(c.hook.Name) || c.hook.Agent == protocol.Hermes {
		return
	}
	if protocol.AsksAfterRewrite(c.hook.Agent) {
		c.hook.Input = input.without("command")
	}
	c.records = append(c.records, record.Proposal{Command: command})
}

// noteRules adds what "nm-hook guard" needs to the hook record, and whether it is needed.
func (c *call) noteRules() {
	c.hook.Window = int(c.payload["context_window"].Get("context_window_size").Int())
	g := guard.Call{Project: c.project, Hook: c.hook}
	for _, r := range c.records {
		if event, ok := r.(record.Event); ok && g.Event.Kind == "" {
			g.Event = event
		} else if proposal, ok := r.(record.Proposal); ok {
			g.Proposal = proposal
		}
	}
	c.hook.Guarded = g.Due()
}
