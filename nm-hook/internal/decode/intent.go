package decode

import (
	"neuralmind/nm-hook/internal/patch"
	"neuralmind/schema/record"
)

// beforeEdit tells which files, and where it can which lines, a tool is about to change.
func (c *call) beforeEdit() {
	if name := c.payload.text("tool_name"); name != "" && kindOf(name) != editTool {
		return
	}
	t := c.tool()
	if t.path() == "" {
		for _, file := range patch.Parse(t.input.text("patch", "command", "input")) {
			c.intend(file.Path, nil)
		}
		return
	}
	var replaced []patch.Hunk
	if old := t.input.text("old_string"); old != "" {
		replaced = append(replaced, patch.FromText(old))
	}
	for _, edit := range t.input["edits"].Array() {
		replaced = append(replaced, patch.FromText(edit.Get("old_string").Str))
	}
	c.intend(t.path(), replaced)
}

// intend gives no lines unless it can place every text that is to be replaced.
func (c *call) intend(path string, replaced []patch.Hunk) {
	inside, ok := c.relative(path)
	if !ok || inside == "." {
		return
	}
	event := record.Event{Kind: record.EventIntent, Path: inside}
	if len(replaced) > 0 {
		file, _ := c.project.Abs(inside)
		if lines := findHunks(file, replaced); len(lines) == len(replaced) {
			event.Lines = lines
		}
	}
	c.emit(event)
}
