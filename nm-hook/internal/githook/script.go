package githook

import (
	"errors"
	"path"
	"regexp"
	"slices"
	"strings"
)

// The markers are those of the Python NeuralMind, so that its block is replaced too.
const (
	startMarker = "# neuralmind-hook-start"
	endMarker   = "# neuralmind-hook-end"

	newScript = "#!/bin/sh\n"
)

// split returns the text before the first block and the text after it, less any further blocks.
func split(script string) (before, after string, found bool, err error) {
	inside := false
	for line := range strings.Lines(script) {
		switch marker := strings.TrimSpace(line); {
		case marker == startMarker && !inside, marker == endMarker && inside:
			inside, found = !inside, true
		case marker == startMarker, marker == endMarker:
			return "", "", false, errUnpaired
		case inside:
		case found:
			after += line
		default:
			before += line
		}
	}
	if inside {
		err = errUnpaired
	}
	return before, after, found, err
}

var errUnpaired = errors.New(`its "neuralmind-hook" markers do not pair up; delete what is left of that block`)

// withBlock puts the block where the old one was, or else at the end. If the script
// might never get that far, the block goes right after the first line instead.
func withBlock(script, block string) (string, error) {
	if err := checkShell(script); err != nil {
		return "", err
	}
	before, after, _, err := split(script)
	if err != nil {
		return "", err
	}
	if reachesEnd(before) {
		return before + block + after, nil
	}
	if !strings.HasPrefix(before, "#!") {
		return block + before + after, nil
	}
	first, rest, _ := strings.Cut(before, "\n")
	return first + "\n" + block + rest + after, nil
}

// reachesEnd reports whether a line added to a script is sure to run, as a command of its own and
// in the same folder. It errs towards no, which costs nothing: the block then goes first.
func reachesEnd(script string) bool {
	const leaves = `(?m)\b(exit|exec|return|source|eval|cd|pushd)\b|(^|[\s;&|({])\.\s|\bset\s+-\w*e|\berrexit\b|\A#!.*\s-\w*e|(\\|\||&&)\s*\z`
	return script == "" || strings.HasSuffix(script, "\n") && !regexp.MustCompile(leaves).MatchString(script)
}

// checkShell accepts a script with no "#!" line, since git hands those to sh.
func checkShell(script string) error {
	first, _, _ := strings.Cut(script, "\n")
	interpreter, named := strings.CutPrefix(strings.TrimPrefix(first, "\ufeff"), "#!")
	isShell := func(word string) bool {
		return slices.Contains([]string{"sh", "bash", "dash", "ash", "ksh", "mksh", "zsh"}, path.Base(word))
	}
	switch {
	case strings.ContainsRune(script, 0), named && !slices.ContainsFunc(strings.Fields(interpreter), isShell):
		return errors.New(`it is not a shell script; have it run "neuralmind build"`)
	case strings.HasSuffix(first, "\r"):
		return errors.New("its lines end in CRLF, which a shell cannot run; save it with LF")
	}
	return nil
}
