// Package redirect steers an agent's shell commands by the user's rules. It reads
// a command as a shell would, so that only what would be run can match.
package redirect

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"mvdan.cc/sh/v3/syntax"

	"neuralmind/schema/record"
)

// Rule is a redirect that is ready to apply.
type Rule struct {
	record.Redirect
	// program and replacement are the words of a program rule.
	program, replacement []string
	pattern              *regexp.Regexp
	// template is a pattern's replacement, as [regexp.Regexp.Expand] spells it.
	template string
}

// Compile checks a redirect.
func Compile(r record.Redirect) (rule Rule, err error) {
	rule.Redirect = r
	switch {
	case r.Mode != "" && r.Mode != record.ModeDeny && r.Mode != record.ModeRewrite:
		return rule, fmt.Errorf("the mode is %q; make it deny or rewrite", r.Mode)
	case (r.Program == "") == (r.Pattern == ""):
		return rule, errors.New("a rule needs either a program or a pattern")
	case r.Pattern != "":
		err = rule.compilePattern()
	default:
		err = rule.compileProgram()
	}
	return rule, err
}

// name is what the rule matches, by which it is removed.
func name(r record.Redirect) string { return r.Program + r.Pattern }

func (r *Rule) compileProgram() error {
	r.program, r.replacement = plainCommand(r.Program), plainCommand(r.Replacement)
	switch {
	case r.program == nil || strings.Contains(r.program[0], "="):
		return fmt.Errorf("%q is not a program's name; use a pattern for anything more", r.Program)
	case r.replacement == nil:
		return fmt.Errorf("the replacement %q must be one command, with no list, pipe, comment or redirection", r.Replacement)
	case slices.Equal(r.program, r.replacement):
		return errors.New("the replacement is the same as the program")
	}
	return nil
}

// plainCommand returns the words of a text that is one simple command and nothing else.
func plainCommand(text string) (words []string) {
	file, err := parse(text)
	if err != nil || len(file.Stmts) != 1 {
		return nil
	}
	call, ok := file.Stmts[0].Cmd.(*syntax.CallExpr)
	if !ok || len(call.Args) == 0 || spanOf(call).in(text) != text {
		return nil
	}
	return newCommand(call, text).words
}

func (r *Rule) compilePattern() (err error) {
	if r.pattern, err = regexp.Compile(r.Pattern); err != nil {
		return fmt.Errorf("%w; patterns are RE2, which has no look-around or back-reference", err)
	}
	if r.pattern.MatchString("") {
		return fmt.Errorf("the pattern %s matches empty text, and so every command; make it match something", r.Pattern)
	}
	escape := regexp.MustCompile(`\$|\\(\\|\d\d?|g<\w+>)`)
	r.template = escape.ReplaceAllStringFunc(r.Replacement, func(found string) string {
		switch found {
		case "$":
			return "$$"
		case `\\`:
			return `\`
		}
		group := strings.TrimSuffix(strings.TrimPrefix(found[1:], "g<"), ">")
		number, notNumber := strconv.Atoi(group)
		if notNumber != nil {
			number = r.pattern.SubexpIndex(group)
		}
		if number < 0 || number > r.pattern.NumSubexp() {
			err = fmt.Errorf("the replacement has %s, and the pattern has no such group", found)
		}
		return fmt.Sprintf("${%d}", number)
	})
	return err
}
