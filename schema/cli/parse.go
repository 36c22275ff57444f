package cli

import (
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"

	"github.com/jessevdk/go-flags"
)

// Parse returns the verb's command with its flags read from args and the environment.
func (v Verb) Parse(args []string) (Command, error) {
	command := v.New()
	parser := newParser(command)
	options := visibleOptions(parser)
	for _, option := range options {
		if os.Getenv(option.EnvDefaultKey) == "" {
			option.EnvDefaultKey = "" // an empty variable means the default, as an unset one does
		}
	}
	extra, err := parser.ParseArgs(repeatSeveral(options, resolveAliases(options, args)))
	switch {
	case err != nil && !flags.WroteHelp(err):
		err = errors.New(reword(err, v, args))
	case err == nil && len(extra) > 0:
		err = fmt.Errorf("unexpected argument %q", extra[0])
	}
	return command, err
}

// Extended is a command that is given flags from outside its own struct.
type Extended interface {
	// MoreFlags returns a pointer to a struct of flags, or nil.
	MoreFlags() any
}

func newParser(command Command) *flags.Parser {
	parser := flags.NewParser(command, flags.HelpFlag|flags.PassDoubleDash)
	if extended, ok := command.(Extended); ok && extended.MoreFlags() != nil {
		if _, err := parser.AddGroup("", "", extended.MoreFlags()); err != nil {
			panic(err) // the struct's tags are wrong
		}
	}
	return parser
}

// Options lists the verb's visible flags.
func (v Verb) Options() []*flags.Option {
	if v.New == nil {
		return nil
	}
	return visibleOptions(newParser(v.New()))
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
