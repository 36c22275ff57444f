package agents

import (
	"strings"

	"neuralmind/nm-hook/internal/settingsfile"
)

// serverName is what agents call our MCP server.
const serverName = "neuralmind"

// serverEntry is our MCP server in an agent's table of servers.
type serverEntry struct {
	table   string
	command string
	// project is for agents that do not start servers in the project's folder.
	project string
	// typed is for agents that require the transport to be named.
	typed bool
}

func (e serverEntry) path() settingsfile.Path { return settingsfile.Path{e.table, serverName} }

func (e serverEntry) launch() (launch settingsfile.Object) {
	if e.typed {
		launch = launch.With("type", "stdio")
	}
	args := []string{}
	if e.project != "" {
		args = []string{"--project", e.project}
	}
	return launch.With("command", e.command).With("args", args)
}

// Install keeps what the user added to the entry, such as its environment or a project of their choice.
// An entry that they pointed at a server's address is theirs.
func (e serverEntry) Install(d *settingsfile.Document) {
	at := e.path()
	switch {
	case len(d.Keys(at)) == 0:
		d.Set(at, e.launch())
		return
	case d.Get(at.To("url")) != nil, d.Get(at.To("httpUrl")) != nil:
		return
	}
	first, _ := d.Get(at.To("args", 0)).(string)
	keepArgs := e.project == "" && strings.HasPrefix(first, "--project")
	for _, field := range e.launch() {
		if field.Key != "args" || !keepArgs {
			d.Set(at.To(field.Key), field.Value)
		}
	}
}

func (e serverEntry) Uninstall(d *settingsfile.Document) { d.Remove(e.path()) }

// retired is where an earlier release registered the server. It goes whichever way the change does.
type retired []settingsfile.Path

func (r retired) Install(d *settingsfile.Document) { r.Uninstall(d) }

func (r retired) Uninstall(d *settingsfile.Document) {
	for _, path := range r {
		d.Remove(path)
	}
}
