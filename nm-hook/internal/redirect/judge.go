package redirect

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"mvdan.cc/sh/v3/syntax"

	"neuralmind/schema/record"
)

// maxCommand is the longest command that is looked at, in bytes.
const maxCommand = 256 << 10

var errUnread = errors.New("the command is let through, since it does not parse")

// Judge returns what the rules make of a command. The ruling has no mode if the command may run
// as it is. No rule objects to the corrected command, so an agent that runs it is not refused again.
func Judge(rules []Rule, command string) (ruling record.Ruling, err error) {
	if len(command) > maxCommand {
		return ruling, fmt.Errorf("%w: it is over %d KiB", errUnread, maxCommand>>10)
	}
	file, err := parse(command)
	if err != nil {
		return ruling, fmt.Errorf("%w: %v", errUnread, err)
	}
	// One rule's correction may call for another's, and a pattern may mend one flag at a time.
	for range 2*len(rules) + 4 {
		rule, edits := firstObjection(rules, command, file)
		if edits == nil {
			return ruling, nil
		}
		if !slices.Contains(ruling.Rules, rule.Redirect) {
			ruling.Rules = append(ruling.Rules, rule.Redirect)
		}
		if ruling.Mode != record.ModeDeny {
			ruling.Mode = rule.Mode
		}
		command = apply(command, edits)
		if file, err = parse(command); err != nil || len(file.Stmts) == 0 || len(command) > 2*maxCommand {
			return record.Ruling{Mode: record.ModeDeny, Rules: ruling.Rules}, nil
		}
		ruling.Command = command
	}
	var names []string
	for _, rule := range ruling.Rules {
		names = append(names, name(rule))
	}
	return record.Ruling{}, fmt.Errorf("the command is let through, since no correction satisfies the rules for %s; change or remove one", strings.Join(names, " and "))
}

func firstObjection(rules []Rule, command string, file *syntax.File) (Rule, []edit) {
	for _, rule := range rules {
		if edits := (search{Rule: rule, script: command}).edits(file); edits != nil {
			return rule, edits
		}
	}
	return Rule{}, nil
}

// apply returns the command with the edits made, or nothing if one cannot be. Of those that overlap, it makes the first.
func apply(command string, edits []edit) string {
	slices.SortStableFunc(edits, func(a, b edit) int { return a.start - b.start })
	var corrected strings.Builder
	done := 0
	for _, e := range edits {
		if e.impossible {
			return ""
		}
		if e.start >= done {
			corrected.WriteString(command[done:e.start] + e.text)
			done = e.end
		}
	}
	return corrected.String() + command[done:]
}
