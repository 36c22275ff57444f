package redirect

import (
	"path"
	"slices"
	"strings"

	"mvdan.cc/sh/v3/syntax"
)

// span is a range of bytes in a script.
type span struct{ start, end int }

func spanOf(node syntax.Node) span { return span{int(node.Pos().Offset()), int(node.End().Offset())} }

func (s span) in(text string) string { return text[s.start:s.end] }

func (s span) splitBy(offset int) bool { return s.start < offset && offset < s.end }

func parse(script string) (*syntax.File, error) {
	return syntax.NewParser(syntax.KeepComments(true)).Parse(strings.NewReader(script), "")
}

// command is a simple command, with the assignments before it.
type command struct {
	call *syntax.CallExpr
	// words are without their quotes, and spans are where they stand.
	words []string
	spans []span
}

func newCommand(call *syntax.CallExpr, script string) command {
	c := command{call: call}
	for _, assign := range call.Assigns {
		word := spanOf(assign).in(script)
		if assign.Value != nil {
			word = assign.Name.Value + "=" + unquote(assign.Value, script).text
		}
		c.words, c.spans = append(c.words, word), append(c.spans, spanOf(assign))
	}
	for _, arg := range call.Args {
		c.words, c.spans = append(c.words, unquote(arg, script).text), append(c.spans, spanOf(arg))
	}
	return c
}

// wrapper is a program that runs the command in its arguments.
type wrapper struct {
	// valued lists the options that take a value, and inert those with which nothing is run.
	valued, inert string
	// operands counts the words between the options and the command.
	operands int
}

func findWrapper(words []string) (w wrapper, ok bool) {
	switch program := path.Base(words[0]); program {
	case "nohup", "setsid", "builtin":
	case "command":
		w.inert = "-v -V"
	case "exec":
		w.valued = "-a"
	case "env":
		w.valued, w.inert = "-u -C --unset --chdir", "-S --split-string"
	case "sudo", "doas":
		w.valued, w.inert = "-u -g -h -p -C -D -R -T -U --user --group --host --prompt --chdir", "-l -e -v --list --edit"
	case "time":
		w.valued = "-f -o --format --output"
	case "nice", "ionice", "watch":
		w.valued = "-n -c --adjustment --class --interval"
	case "stdbuf":
		w.valued = "-i -o -e"
	case "timeout", "gtimeout":
		w.valued, w.operands = "-s -k --signal --kill-after", 1
	case "xargs":
		w.valued = "-a -d -E -I -J -L -n -P -s --arg-file --delimiter --max-args --max-procs"
	case "uv", "poetry":
		w.valued, w.inert, w.operands = "-p -w --python --with --project --directory --package --extra --group --env-file", "-m --module", 1
		return w, len(words) > 1 && words[1] == "run"
	default:
		return w, false
	}
	return w, true
}

// inner returns the position of the command among a wrapper's words, or 0.
func (w wrapper) inner(words []string) int {
	for i := 1; i < len(words); i++ {
		option := words[i]
		if len(option) > 2 && option[0] == '-' && strings.Trim(option[1:], letters) == "" {
			option = w.lastOfBundle(option)
		}
		switch {
		case slices.Contains(strings.Fields(w.inert), option):
			return 0
		case slices.Contains(strings.Fields(w.valued), option):
			i++
		case strings.HasPrefix(option, "-") || strings.Contains(option, "="):
		case w.operands > 0:
			w.operands--
		default:
			return i
		}
	}
	return 0
}

const letters = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ"

// lastOfBundle returns -u for -Eu, but leaves -uroot, whose other letters are a value.
func (w wrapper) lastOfBundle(bundle string) string {
	last := len(bundle) - 1
	for _, letter := range bundle[1:last] {
		if slices.Contains(strings.Fields(w.valued), "-"+string(letter)) {
			return bundle
		}
	}
	return "-" + bundle[last:]
}

// programs returns the positions of the words that name a program to run, outermost first.
func (c command) programs() []int { return c.programsFrom(len(c.call.Assigns)) }

func (c command) programsFrom(at int) []int {
	if at >= len(c.words) {
		return nil
	}
	found := []int{at}
	if w, ok := findWrapper(c.words[at:]); ok {
		if inner := w.inner(c.words[at:]); inner > 0 {
			return append(found, c.programsFrom(at+inner)...)
		}
	}
	for i := at; path.Base(c.words[at]) == "find" && i+1 < len(c.words); i++ {
		if c.words[i] == "-exec" || c.words[i] == "-execdir" {
			found = append(found, i+1)
		}
	}
	return found
}

// script returns the word that the program at a position runs as shell code, or nil.
func (c command) script(at int) *syntax.Word {
	word := func(i int) *syntax.Word { return c.call.Args[i-len(c.call.Assigns)] }
	program := path.Base(c.words[at])
	if program == "eval" && len(c.words) == at+2 {
		return word(at + 1)
	}
	if !slices.Contains([]string{"sh", "bash", "zsh", "dash", "ksh"}, program) {
		return nil
	}
	for i, given := at+1, false; i < len(c.words); i++ {
		switch option := c.words[i]; {
		case strings.HasPrefix(option, "--"):
		case strings.IndexAny(option, "-+") == 0:
			given = given || strings.Contains(option, "c")
			if strings.ContainsAny(option, "oO") { // as in "-o pipefail"
				i++
			}
		case given:
			return word(i)
		default:
			return nil
		}
	}
	return nil
}
