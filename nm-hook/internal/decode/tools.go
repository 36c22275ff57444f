package decode

import (
	"cmp"
	"encoding/json"
	"os"
	"strings"

	"github.com/tidwall/gjson"

	"neuralmind/nm-hook/internal/patch"
	"neuralmind/nm-hook/internal/protocol"
	"neuralmind/schema/record"
)

// minReplacedRead is the length below which a repeated read costs less than explaining its absence.
const minReplacedRead = 2000

type toolKind int

const (
	otherTool toolKind = iota
	readTool
	editTool
	searchTool
	shellTool
)

// kindOf knows the agents' tools, and the hooks by which Cursor names none.
func kindOf(name string) toolKind {
	switch name {
	case "Read", "read_file", "beforeReadFile":
		return readTool
	case "Edit", "MultiEdit", "Write", "NotebookEdit", "Delete", "StrReplace", "apply_patch", "replace", "write_file", "patch", "afterFileEdit":
		return editTool
	case "Grep", "Glob", "grep_search", "search_file_content", "glob", "search_files":
		return searchTool
	case "Bash", "Shell", "shell", "exec_command", "run_shell_command", "terminal", "afterShellExecution":
		return shellTool
	}
	return otherTool
}

// tool is a finished call of one of an agent's tools.
type tool struct {
	input object
	// result is any JSON value, and response the same if it is an object.
	result   gjson.Result
	response object
	failed   bool
	// problem is the agent's account of a failure.
	problem string
}

func (t tool) path() string {
	return t.input.text("file_path", "path", "notebook_path", "absolute_path", "target_file", "dir_path")
}

func (c *call) tool() tool {
	t := tool{input: c.payload, result: c.payload.value("tool_response", "tool_output", "result", "output")}
	if input := c.payload.value("tool_input", "args"); input.Exists() {
		t.input = asObject(input)
	}
	// From the others, a string is what a command printed, even if that was JSON.
	if t.result.IsObject() || c.payload.has("tool_output") || c.hook.Agent == protocol.Hermes {
		t.response = asObject(t.result)
	}
	t.problem = cmp.Or(c.payload.text("error", "error_message"), t.response.text("error"), t.response["error"].Get("message").Str)
	status := c.payload.text("status")
	t.failed = t.problem != "" || strings.HasSuffix(c.hook.Name, "Failure") || status != "" && status != "ok"
	return t
}

// afterTool reads a tool call. usual is the kind of tool when the payload does not say.
func (c *call) afterTool(usual toolKind) {
	kind := cmp.Or(kindOf(c.hook.Name), usual)
	if name := c.payload.text("tool_name"); name != "" {
		kind = kindOf(name)
	}
	neverRan := c.payload.text("status") == "blocked" || c.payload.text("failure_type") == "permission_denied"
	switch t := c.tool(); {
	case protocol.BeforeTool(c.hook.Name) || neverRan:
	case kind == shellTool:
		c.shell(t)
	case t.failed:
	case kind == readTool:
		c.read(t)
	case kind == editTool:
		c.edit(t)
	case kind == searchTool:
		c.search(t.input.text("pattern", "query"), t.path())
	}
}

func (c *call) read(t tool) {
	file := object(t.response["file"].Map())
	path, ok := c.relative(cmp.Or(t.path(), file.text("filePath")))
	if !ok {
		return
	}
	first := max(1, cmp.Or(file.number("startLine"), t.input.number("start_line", "offset")))
	count := cmp.Or(file.number("numLines"), t.input.number("limit"), t.input.number("end_line")-first+1)
	event := record.Event{Kind: record.EventRead, Path: path}
	if count > 0 {
		event.Lines = []record.Span{{first, first + count - 1}}
	}
	if content := file.text("content"); c.hook.Agent == protocol.Claude && t.response.text("type") == "text" && len(content) >= minReplacedRead {
		event.Digest = digest(content)
		t.response["file"] = gjson.Parse(file.without("content"))
		c.hook.Result = t.response.without()
	}
	c.emit(event)
}

// without returns the object as JSON, less some keys.
func (o object) without(keys ...string) string {
	kept := map[string]json.RawMessage{}
	for key, value := range o {
		kept[key] = json.RawMessage(value.Raw)
	}
	for _, key := range keys {
		delete(kept, key)
	}
	data, _ := json.Marshal(kept) // every value was valid when it was read
	return string(data)
}

func (c *call) edit(t tool) {
	if _, code := outcome(t); code != 0 || t.response["staged"].Bool() { // refused or held for review, so the file is as it was
		return
	}
	if text := t.input.text("patch", "command", "input"); t.path() == "" {
		c.patched(patch.Parse(text), t.response["files_modified"].Array())
		return
	}
	var lines []record.Span
	for _, change := range t.response["structuredPatch"].Array() {
		var diff []string
		for _, line := range change.Get("lines").Array() {
			diff = append(diff, line.Str)
		}
		if hunk, changed := patch.FromDiff(diff); changed {
			lines = append(lines, changedLines(hunk, max(1, int(change.Get("newStart").Int()))))
		}
	}
	hunks := []patch.Hunk{patch.FromText(t.input.text("new_string", "content"))}
	for _, edit := range t.input["edits"].Array() {
		hunks = append(hunks, patch.FromText(edit.Get("new_string").Str))
	}
	c.edited(t.path(), lines, hunks)
}

// patched prefers the paths that the tool reports, which are absolute, to those in the patch.
func (c *call) patched(files []patch.File, reported []gjson.Result) {
	for _, file := range files {
		for _, path := range reported {
			if strings.HasSuffix(path.Str, string(os.PathSeparator)+file.Path) {
				file.Path = path.Str
			}
		}
		c.edited(file.Path, nil, file.Hunks)
	}
}

// edited notes an edit. Without lines, they are found from the hunks.
func (c *call) edited(path string, lines []record.Span, hunks []patch.Hunk) {
	inside, ok := c.relative(path)
	if !ok || inside == "." {
		return
	}
	if lines == nil && len(hunks) > 0 {
		file, _ := c.project.Abs(inside)
		lines = findHunks(file, hunks)
	}
	c.emit(record.Event{Kind: record.EventEdit, Path: inside, Lines: lines})
}

func (c *call) search(pattern, path string) {
	inside, ok := c.relative(cmp.Or(path, c.project.Root))
	if inside == "." {
		inside = ""
	}
	if ok && pattern != "" {
		c.emit(record.Event{Kind: record.EventSearch, Path: inside, Text: pattern})
	}
}
