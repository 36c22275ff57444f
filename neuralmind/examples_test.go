//go:build unix

package main

import (
	"regexp"
	"slices"
	"strings"
	"testing"

	"neuralmind/schema/cli"
)

// inputFiles matches a redirection from a file, which a shell would open.
var inputFiles = regexp.MustCompile(` < \S+`)

func invokes(args []string, d cli.Declaration) bool {
	return strings.HasPrefix(strings.Join(args, " ")+" ", d.Name+" ")
}

func TestEveryHelpHasExamplesThatParse(t *testing.T) {
	h := newHome(t)
	for _, program := range h.programs {
		for _, d := range program.All() {
			lines := h.invocations(t, d.Example)
			if !slices.ContainsFunc(lines, func(args []string) bool { return invokes(args, d) }) {
				t.Errorf("%s has no example of itself", d.Name)
			}
			for _, args := range lines {
				if o := h.run(t, call{args: append(args, "--help")}); o.code != 0 {
					t.Errorf("an example of %s does not parse: %v", d.Name, o)
				}
			}
		}
	}
}
