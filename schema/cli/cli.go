// Package cli is the scaffold that every tool shares: verbs, flags, help,
// error messages and exit codes.
package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"runtime/debug"
	"slices"
	"strings"

	"github.com/jessevdk/go-flags"
)

// Version is the release of all the tools.
const Version = "0.1.0"

// IO is where a command reads and writes.
type IO struct {
	In       io.Reader
	Out, Err io.Writer
}

// Command is a struct whose fields are flags, tagged for go-flags.
// The tag choices:"a b" lists the values that a flag accepts, also:"x y" its other
// long names, and several:"yes" lets a list be given as "--files a b c".
type Command interface {
	Run(ctx context.Context, std IO) error
}

// Verb is one thing that a tool does.
type Verb struct {
	// Name is empty for what the tool does when given no verb.
	Name string
	// Group is the heading that help lists the verb under.
	Group string
	// Usage is what follows the verb's name in help, such as "[PATH]".
	Usage   string
	Summary string
	Details string
	Example string
	Hidden  bool
	New     func() Command
	// Verbs, instead of New, makes this a family such as "memory inspect" and "memory reset".
	Verbs []Verb
}

// Tool is a program made of verbs.
type Tool struct {
	Name    string
	Summary string
	Example string
	Verbs   []Verb
	// LeftOut, if set, says why a command or flag that people may expect is missing, or
	// returns nothing. It is given the words as typed, such as "tool verb --flag".
	LeftOut func(words string) (why string)

	details string // of the verb, when the tool is a family
}

// Main runs the tool with the process's arguments, and exits.
func (t Tool) Main() {
	if os.Getenv("GOGC") == "" {
		debug.SetGCPercent(200) // a tenth off a build, whose heaps are small
	}
	os.Exit(t.Run(context.Background(), os.Args[1:], IO{os.Stdin, os.Stdout, os.Stderr}))
}

// Run runs the verb that args name and returns the exit code.
func (t Tool) Run(ctx context.Context, args []string, std IO) int {
	err := t.dispatch(ctx, args, std)
	if err == nil {
		return 0
	}
	exit := exitOf(err)
	if exit.Err != nil {
		fmt.Fprintf(std.Err, "%s: %s\n", t.Name, Printable(describe(err)))
	}
	return exit.Code
}

func (t Tool) dispatch(ctx context.Context, args []string, std IO) error {
	first := ""
	if len(args) > 0 {
		first = args[0]
	}
	switch first {
	case "--version":
		_, err := fmt.Fprintln(std.Out, t.Name, Version)
		return err
	case "help", "--help", "-h":
		if len(args) > 1 && first == "help" && !isFlag(args[1]) {
			return t.dispatch(ctx, slices.Concat(args[1:2], t.askHelp(args[1]), args[2:]), std)
		}
		return t.Declare().writeHelp(std.Out, args)
	}
	if verb, ok := t.Verb(first); ok && first != "" {
		return t.runVerb(ctx, verb, args[1:], std)
	}
	if verb, ok := t.Verb(""); ok {
		return t.runVerb(ctx, verb, args, std)
	}
	if first == "" {
		return errors.Join(t.Declare().writeHelp(std.Err, nil), Exit(ExitUsage))
	}
	return cmp.Or(t.explain(t.Name+" "+first), t.unknownCommand(first))
}

// askHelp returns what to put after a verb to get its help. A family passes the request on.
func (t Tool) askHelp(name string) []string {
	if verb, _ := t.Verb(name); len(verb.Verbs) > 0 {
		return []string{"help"}
	}
	return []string{"--help"}
}

// explain returns an error if words name something that is left out.
func (t Tool) explain(words string) error {
	if t.LeftOut == nil || t.LeftOut(words) == "" {
		return nil
	}
	_, typed, _ := strings.Cut(words, " ")
	return Usagef("%q is left out: %s", typed, t.LeftOut(words))
}

// Verb returns the verb with the given name.
func (t Tool) Verb(name string) (Verb, bool) {
	i := slices.IndexFunc(t.Verbs, func(v Verb) bool { return v.Name == name })
	if i < 0 {
		return Verb{}, false
	}
	return t.Verbs[i], true
}

func (t Tool) runVerb(ctx context.Context, verb Verb, args []string, std IO) error {
	if len(verb.Verbs) > 0 {
		return t.family(verb).dispatch(ctx, args, std)
	}
	command, err := verb.Parse(args)
	if flags.WroteHelp(err) {
		return t.declare(verb).writeHelp(std.Out, args)
	}
	if err != nil {
		for _, arg := range args {
			flag, _, _ := strings.Cut(arg, "=")
			if leftOut := t.explain(t.invocation(verb) + " " + flag); leftOut != nil {
				return leftOut
			}
		}
		return Usagef("%v; see \"%s --help\"", err, t.invocation(verb))
	}
	return command.Run(ctx, std)
}

// family treats a verb that has verbs as a tool of its own.
func (t Tool) family(verb Verb) Tool {
	return Tool{Name: t.invocation(verb), Summary: verb.Summary, details: verb.Details, Example: verb.Example, Verbs: verb.Verbs, LeftOut: t.LeftOut}
}

func (t Tool) invocation(verb Verb) string {
	return strings.TrimSpace(t.Name + " " + verb.Name)
}
