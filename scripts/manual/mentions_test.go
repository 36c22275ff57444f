//go:build unix

package main

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"neuralmind/schema/cli"
)

// A synopsis, a Makefile or a CI step is not shell, so commands are found by their look.
var (
	comment = regexp.MustCompile(`(?m)(^|\s)# .*`)
	// mention is a program's name and its arguments, which end with the line, an operator or a closing quote.
	mention = regexp.MustCompile(`(?:^|[\s("'])(neuralmind(?:-[a-z]+)?|nm-[a-z-]+)((?: +(?:\\\n\s*)?` + argument.String() + `)+)`)
	// argument may be a synopsis's choice, such as list|show.
	argument = regexp.MustCompile(`(?:"[^"\n$]*"|"\$\w+"|'[^'\n]*'|[^\s"'|;&<>()\\]|\b\|\b)+`)
	verbLike = regexp.MustCompile(`^[a-z][a-z|-]*$`)
	flagLike = regexp.MustCompile(`^\[?(--[a-z][a-z0-9-]*|-[a-zA-Z])`)
)

// undeclared names the programs, commands and flags in the snippets that do not exist.
func undeclared(programs []cli.Declaration, snippets []snippet) (faults []string) {
	for _, s := range snippets {
		text := comment.ReplaceAllString(s.text, "$1")
		for _, at := range mention.FindAllStringSubmatchIndex(text, -1) {
			name, args := text[at[2]:at[3]], argument.FindAllString(text[at[4]:at[5]], -1)
			err := fmt.Errorf("there is no program %s", name)
			if i := slices.IndexFunc(programs, func(p cli.Declaration) bool { return p.Name == name }); i >= 0 {
				err = accepts(programs[i], args)
			}
			if err != nil {
				faults = append(faults, fmt.Sprintf("%d: %v", s.line+strings.Count(text[:at[2]], "\n"), err))
			}
		}
	}
	return faults
}

func accepts(d cli.Declaration, args []string) error {
	if len(d.Verbs) > 0 && len(args) > 0 && !flagLike.MatchString(args[0]) {
		if !verbLike.MatchString(args[0]) || args[0] == "help" {
			return nil // a placeholder such as COMMAND, or a verb that is not declared
		}
		for word := range strings.SplitSeq(args[0], "|") {
			i := slices.IndexFunc(d.Verbs, func(verb cli.Declaration) bool { return verb.Word() == word })
			if i < 0 {
				return fmt.Errorf("%s has no command %q", d.Name, word)
			}
			if err := accepts(d.Verbs[i], args[1:]); err != nil {
				return err
			}
		}
		return nil
	}
	known := []string{"--help", "-h", "--version"}
	for _, flag := range d.Flags {
		known = append(known, "--"+flag.Long, "-"+flag.Short)
		for _, alias := range flag.Aliases {
			known = append(known, "--"+alias)
		}
	}
	for _, arg := range args {
		if flag := flagLike.FindStringSubmatch(arg); flag != nil && !slices.Contains(known, flag[1]) {
			return fmt.Errorf("%s has no flag %s", d.Name, flag[1])
		}
	}
	return nil
}
