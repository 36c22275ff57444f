package shell

import (
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"mvdan.cc/sh/v3/syntax"
)

const (
	// unknown stands for the part of a word that only running the command would give.
	unknown = "\x00"
	// maxMatches is how many files one pattern may stand for.
	maxMatches = 100
)

// literal returns a word without its quotes.
func literal(word *syntax.Word) string {
	if strings.HasPrefix(word.Lit(), "~") {
		return unknown
	}
	return join(word.Parts, func(byte) bool { return true })
}

func join(parts []syntax.WordPart, escapable func(byte) bool) string {
	var text strings.Builder
	for _, part := range parts {
		switch part := part.(type) {
		case *syntax.Lit:
			for i := 0; i < len(part.Value); i++ {
				if part.Value[i] == '\\' && i+1 < len(part.Value) && escapable(part.Value[i+1]) {
					i++
				}
				text.WriteByte(part.Value[i])
			}
		case *syntax.SglQuoted:
			if part.Dollar && strings.Contains(part.Value, `\`) { // the escapes of $'...' are not followed
				text.WriteString(unknown)
			}
			text.WriteString(part.Value)
		case *syntax.DblQuoted:
			text.WriteString(join(part.Parts, func(b byte) bool { return strings.IndexByte("$`\"\\", b) >= 0 }))
		default:
			text.WriteString(unknown)
		}
	}
	return text.String()
}

// document returns the text of a here-document, which may be empty.
func document(body *syntax.Word) string {
	if body == nil {
		return ""
	}
	return join(body.Parts, func(byte) bool { return false })
}

// arguments returns the words as a program gets them, with file patterns expanded.
func (w *walker) arguments(words []*syntax.Word) []string {
	var argv []string
	for _, word := range words {
		var matches []string
		if pattern := word.Lit(); w.dir != "" && strings.ContainsAny(pattern, "*?[") {
			matches, _ = fs.Glob(os.DirFS(w.dir), filepath.ToSlash(filepath.Clean(pattern))) // a bad pattern is plain text
		}
		if len(matches) == 0 {
			matches = []string{literal(word)}
		}
		argv = append(argv, matches[:min(len(matches), maxMatches)]...)
	}
	return argv
}

// unwrap drops the programs that only start another, with their options, settings and durations.
func unwrap(argv []string) []string {
	wrappers := []string{"sudo", "env", "command", "exec", "nohup", "nice", "timeout"}
	for len(argv) > 0 && slices.Contains(wrappers, filepath.Base(argv[0])) {
		argv = argv[1:]
		for len(argv) > 0 && (strings.IndexAny(argv[0], "-0123456789") == 0 || strings.Contains(argv[0], "=")) {
			argv = argv[1:]
		}
	}
	return argv
}

// options is a program's arguments, taken apart.
type options struct {
	// values holds each option that was given, by its letter or long name.
	values   map[string][]string
	operands []string
}

// split takes arguments apart as getopt does. The options named in valued take a value.
func split(args []string, valued string) options {
	o := options{values: map[string][]string{}}
	takesValue := func(name string) bool { return slices.Contains(strings.Fields(valued), name) }
	for i := 0; i < len(args); i++ {
		var name, value string
		switch arg := args[i]; {
		case arg == "--":
			o.operands = append(o.operands, args[i+1:]...)
			return o
		case len(arg) < 2 || arg[0] != '-':
			o.operands = append(o.operands, arg)
			continue
		case arg[1] == '-':
			name, value, _ = strings.Cut(arg[2:], "=")
		default:
			for name, value = arg[1:2], arg[2:]; value != "" && !takesValue(name); name, value = value[:1], value[1:] {
				o.values[name] = []string{""}
			}
		}
		if value == "" && takesValue(name) && i+1 < len(args) {
			i++
			value = args[i]
		}
		o.values[name] = append(o.values[name], value)
	}
	return o
}

// get returns the values of an option that has several spellings. It is empty if none was given.
func (o options) get(names ...string) (values []string) {
	for _, name := range names {
		values = append(values, o.values[name]...)
	}
	return values
}

// program returns the script or pattern, given by an option or else as the first operand, and the files after it.
func (o options) program(names ...string) (texts, files []string) {
	if texts = o.get(names...); len(texts) > 0 || len(o.operands) == 0 {
		return texts, o.operands
	}
	return o.operands[:1], o.operands[1:]
}
