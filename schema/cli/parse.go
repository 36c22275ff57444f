package cli

import (
	"fmt"
	"os"
	"slices"
	"strings"

	"github.com/jessevdk/go-flags"
)

// Parse returns the verb's command with its flags read from args and the environment.
func (v Verb) Parse(args []string) (Command, error) {
	command := v.New()
	parser := flags.NewParser(command, flags.HelpFlag|flags.PassDoubleDash)
	options := visibleOptions(parser)
	for _, option := range options {
		if os.Getenv(option.EnvDefaultKey) == "" {
			option.EnvDefaultKey = "" // an empty variable means the default, as an unset one does
		}
	}
	extra, err := parser.ParseArgs(repeatSeveral(options, resolveAliases(options, args)))
	if err == nil && len(extra) > 0 {
		err = fmt.Errorf("unexpected argument %q", extra[0])
	}
	return command, err
}

// Options lists the verb's visible flags.
func (v Verb) Options() []*flags.Option {
	if v.New == nil {
		return nil
	}
	return visibleOptions(flags.NewParser(v.New(), flags.None))
}

func visibleOptions(parser *flags.Parser) []*flags.Option {
	var options []*flags.Option
	for _, group := range parser.Groups() {
		for _, option := range group.Options() {
			option.Choices = append(option.Choices, strings.Fields(option.Field().Tag.Get("choices"))...)
			if !option.Hidden {
				options = append(options, option)
			}
		}
	}
	return options
}

func aliases(option *flags.Option) []string { return strings.Fields(option.Field().Tag.Get("also")) }

// resolveAliases gives each flag that was typed by another name its own.
func resolveAliases(options []*flags.Option, args []string) []string {
	args = slices.Clone(args)
	for i, arg := range args {
		if arg == "--" {
			break
		}
		typed, _, _ := strings.Cut(arg, "=")
		name, long := strings.CutPrefix(typed, "--")
		if !long {
			continue
		}
		if at := slices.IndexFunc(options, func(o *flags.Option) bool { return slices.Contains(aliases(o), name) }); at >= 0 {
			args[i] = "--" + options[at].LongName + arg[len(typed):]
		}
	}
	return args
}
