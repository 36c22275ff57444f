// Package completion writes shell completion scripts from the commands' declarations.
package completion

import (
	"context"
	"fmt"
	"io"
	"strings"

	"neuralmind/neuralmind/internal/pipeline"
	"neuralmind/schema/cli"
)

// Verb declares the command. It is given the tool late, being part of it.
func Verb(tool *cli.Tool) cli.Verb {
	return cli.Verb{
		Name:    "completion",
		Usage:   "bash|zsh|fish",
		Summary: "Print a shell completion script",
		Example: `source <(neuralmind completion bash)    # in ~/.bashrc
source <(neuralmind completion zsh)     # in ~/.zshrc, after compinit
neuralmind completion fish | source     # in config.fish`,
		New: func() cli.Command { return &completion{tool: tool} },
	}
}

type completion struct {
	tool *cli.Tool
	Args struct{ Shell string } `positional-args:"yes"`
}

func (c *completion) Run(_ context.Context, std cli.IO) error {
	var verbs []cli.Verb
	for _, verb := range c.tool.Verbs {
		if !verb.Hidden {
			verbs = append(verbs, verb)
		}
	}
	var script strings.Builder
	switch c.Args.Shell {
	case "bash":
		bash(&script, verbs)
	case "zsh":
		script.WriteString("autoload -U +X bashcompinit && bashcompinit\n")
		bash(&script, verbs)
	case "fish":
		fish(&script, verbs)
	default:
		return cli.Usagef("name a shell: bash, zsh or fish")
	}
	_, err := io.WriteString(std.Out, script.String())
	return err
}

func bash(w io.Writer, verbs []cli.Verb) {
	fmt.Fprint(w, `_neuralmind() {
  local current=${COMP_WORDS[COMP_CWORD]} offers=
  case "$COMP_CWORD ${COMP_WORDS[1]} ${COMP_WORDS[COMP_CWORD-1]} $current" in
`)
	var names []string
	for _, verb := range verbs {
		names = append(names, verb.Name)
	}
	fmt.Fprintf(w, "    '1 '*) offers='%s --help --version' ;;\n", strings.Join(names, " "))
	for _, verb := range verbs {
		flags := []string{"--help"}
		for _, option := range verb.Options() {
			flags = append(flags, "--"+option.LongName)
			if len(option.Choices) > 0 {
				fmt.Fprintf(w, "    *' %s --%s '*) offers='%s' ;;\n", verb.Name, option.LongName, strings.Join(option.Choices, " "))
			}
		}
		fmt.Fprintf(w, "    *' %s '*' -'*) offers='%s' ;;\n", verb.Name, strings.Join(flags, " "))
	}
	fmt.Fprint(w, `  esac
  COMPREPLY=($(compgen -W "$offers" -- "$current"))
}
complete -o default -F _neuralmind neuralmind
`)
}

func fish(w io.Writer, verbs []cli.Verb) {
	for _, verb := range verbs {
		fmt.Fprintf(w, "complete -c neuralmind -f -n __fish_use_subcommand -a %s -d %s\n", verb.Name, pipeline.Quote(verb.Summary))
		for _, option := range verb.Options() {
			fmt.Fprintf(w, "complete -c neuralmind -n '__fish_seen_subcommand_from %s' -l %s -d %s", verb.Name, option.LongName, pipeline.Quote(option.Description))
			if len(option.Choices) > 0 {
				fmt.Fprintf(w, " -x -a '%s'", strings.Join(option.Choices, " "))
			}
			fmt.Fprintln(w)
		}
	}
}
