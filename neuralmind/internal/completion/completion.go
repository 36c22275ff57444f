// Package completion writes shell completion scripts from the commands' declarations.
package completion

import (
	"context"
	"fmt"
	"io"
	"strings"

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
	var script strings.Builder
	switch c.Args.Shell {
	case "bash":
		bash(&script, c.tool.Verbs)
	case "zsh":
		script.WriteString("autoload -U +X bashcompinit && bashcompinit\n")
		bash(&script, c.tool.Verbs)
	case "fish":
		fish(&script, "__fish_use_subcommand", c.tool.Verbs)
	default:
		return cli.Usagef("name a shell: bash, zsh or fish")
	}
	_, err := io.WriteString(std.Out, script.String())
	return err
}

func visible(verbs []cli.Verb) (shown []cli.Verb, names string) {
	for _, verb := range verbs {
		if !verb.Hidden && verb.Name != "" {
			shown, names = append(shown, verb), names+verb.Name+" "
		}
	}
	return shown, names
}

// bash matches the words before the cursor, then "|" and the word being typed.
func bash(w io.Writer, verbs []cli.Verb) {
	fmt.Fprint(w, `_neuralmind() {
  local current=${COMP_WORDS[COMP_CWORD]} offers= before= word
  for word in "${COMP_WORDS[@]:1:COMP_CWORD-1}"; do before="$before$word "; done
  case "$before|$current" in
`)
	bashCases(w, "", verbs)
	fmt.Fprint(w, `  esac
  COMPREPLY=($(compgen -W "$offers" -- "$current"))
}
complete -o default -F _neuralmind neuralmind
`)
}

func bashCases(w io.Writer, family string, verbs []cli.Verb) {
	verbs, names := visible(verbs)
	fmt.Fprintf(w, "    '%s|'*) offers='%s--help --version' ;;\n", family, names)
	for _, verb := range verbs {
		command := family + verb.Name + " "
		if len(verb.Verbs) > 0 {
			bashCases(w, command, verb.Verbs)
			continue
		}
		flags := []string{"--help"}
		for _, option := range verb.Options() {
			flags = append(flags, "--"+option.LongName)
			if len(option.Choices) > 0 {
				fmt.Fprintf(w, "    '%s'*'--%s |'*) offers='%s' ;;\n", command, option.LongName, strings.Join(option.Choices, " "))
			}
		}
		fmt.Fprintf(w, "    '%s'*'|-'*) offers='%s' ;;\n", command, strings.Join(flags, " "))
	}
}

// fish offers verbs where the given condition holds.
func fish(w io.Writer, condition string, verbs []cli.Verb) {
	verbs, _ = visible(verbs)
	for _, verb := range verbs {
		seen := "__fish_seen_subcommand_from " + verb.Name
		fmt.Fprintf(w, "complete -c neuralmind -f -n %s -a %s -d %s\n", cli.Quote(condition), verb.Name, cli.Quote(verb.Summary))
		if _, names := visible(verb.Verbs); names != "" {
			fish(w, seen+"; and not __fish_seen_subcommand_from "+names, verb.Verbs)
		}
		for _, option := range verb.Options() {
			fmt.Fprintf(w, "complete -c neuralmind -n '%s' -l %s -d %s", seen, option.LongName, cli.Quote(option.Description))
			if len(option.Choices) > 0 {
				fmt.Fprintf(w, " -x -a '%s'", strings.Join(option.Choices, " "))
			}
			fmt.Fprintln(w)
		}
	}
}
