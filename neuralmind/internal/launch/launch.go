// Package launch declares the servers' command lines. Each server is a program
// of its own, so that hooks and questions do not pay for loading its libraries.
package launch

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"neuralmind/neuralmind/internal/pipeline"
	"neuralmind/schema/cli"
)

// program is the file name of the server that a verb starts.
func program(verb string) string { return "neuralmind-" + verb }

// Main is the whole of a server's program, which takes the arguments that its verb does.
func Main(verb cli.Verb, server func() cli.Command) {
	name := program(verb.Name)
	verb.Example = strings.ReplaceAll(verb.Example, "neuralmind "+verb.Name, name)
	verb.Name, verb.New = "", server
	cli.Tool{Name: name, Verbs: []cli.Verb{verb}}.Main()
}

// handOver checks a server's flags, and then becomes the server.
type handOver[Options any] struct {
	Options Options
	verb    string
}

func (h *handOver[Options]) Run(context.Context, cli.IO) error {
	self, err := pipeline.Self()
	if err == nil {
		err = pipeline.Become(filepath.Join(filepath.Dir(self), program(h.verb)), os.Args[2:])
	}
	if err != nil {
		return fmt.Errorf("%s: %w", program(h.verb), err)
	}
	return nil
}
