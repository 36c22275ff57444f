package shell

import (
	"strings"

	"neuralmind/schema/record"
)

func (w *walker) sed(args []string) {
	args, inPlace := withoutInPlace(args)
	o := split(args, "e f expression file")
	scripts, files := o.program("e", "expression", "f", "file")
	lines := addresses(strings.Join(scripts, ";"))
	switch {
	case inPlace:
		w.add(Action{Kind: record.EventEdit, Lines: lines}, files...)
	case o.get("n", "quiet", "silent") != nil:
		w.read(lines, files)
	default:
		w.add(Action{Kind: record.EventRead}, files...)
	}
}

// withoutInPlace takes out sed's and perl's -i, whose backup suffix is optional and, on BSD, a word of its own.
func withoutInPlace(args []string) (rest []string, inPlace bool) {
	for i := 0; i < len(args); i++ {
		letters, _, hasI := strings.Cut(args[i], "i")
		if !strings.HasPrefix(args[i], "--in-place") && !(hasI && strings.TrimRight(letters, "nErszpl0") == "-") {
			rest = append(rest, args[i])
			continue
		}
		if inPlace = true; i+1 < len(args) && args[i+1] == "" {
			i++
		}
	}
	return rest, inPlace
}

// addresses returns the lines that a sed script names, if each of its commands names some by number.
func addresses(script string) (spans []record.Span) {
	for command := range strings.FieldsFuncSeq(script, func(r rune) bool { return r == ';' || r == '\n' }) {
		command = strings.TrimSpace(command)
		verb := strings.TrimLeft(command, "0123456789,+")
		from, to, isRange := strings.Cut(strings.TrimSuffix(command, verb), ",")
		span := record.Span{lineNumber(from), lineNumber(to)}
		if more, relative := strings.CutPrefix(to, "+"); relative || !isRange {
			span[1] = span[0] + lineNumber(more)
		}
		if span.First() == 0 || span.Len() < 1 || strings.IndexAny(verb, "!~") == 0 {
			return nil
		}
		if verb != "q" {
			spans = append(spans, span)
		}
	}
	return spans
}

func (w *walker) perl(args []string) {
	if args, inPlace := withoutInPlace(args); inPlace {
		_, files := split(args, "e E").program("e", "E")
		w.add(edit, files...)
	}
}
