package launch

import "neuralmind/schema/cli"

// ServeOptions are the web server's flags.
type ServeOptions struct {
	Project   string `long:"project" value-name:"PATH" description:"The project (default: the one around here)"`
	Host      string `long:"host" value-name:"HOST" default:"127.0.0.1" description:"The address to listen on"`
	Port      uint16 `long:"port" value-name:"N" default:"8787" description:"The port; 0 for any free one"`
	NoBrowser bool   `long:"no-browser" description:"Print the address, and open no browser"`
	Editor    string `long:"editor" value-name:"COMMAND" description:"What opens files, such as \"code -n\" (default: the setting serve.editor, $VISUAL or $EDITOR)"`
	NoAuth    bool   `long:"no-auth" description:"Ask for no token, so that every user of this machine can get in"`

	Args struct{ Path string } `positional-args:"yes"`
}

// Serve declares "neuralmind serve".
var Serve = cli.Verb{
	Name:    "serve",
	Usage:   "[PATH]",
	Summary: "See the code and its memory in a browser, and serve the HTTP API",
	Details: `Prints an address that holds a token, and serves until Ctrl-C. The token is kept
in server-token.json in your data folder; delete that file and start again for
a new one. /openapi.json describes the API.`,
	Example: "neuralmind serve\nneuralmind serve --port 0 --no-browser --editor \"code -n\"",
	New:     func() cli.Command { return &handOver[ServeOptions]{verb: "serve"} },
}
