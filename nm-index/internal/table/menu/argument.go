package menu

import (
	"fmt"
	"maps"
	"regexp"
	"regexp/syntax"
	"slices"
	"strconv"
	"strings"

	"neuralmind/schema/record"
)

// Admit returns the value to bind for a text that fits the cage. An enum from a column
// must have been given its Values. The error never quotes the text, which may be personal.
func (a Argument) Admit(text string) (any, error) {
	switch a.Kind {
	case record.ArgumentInteger:
		n, err := strconv.ParseInt(text, 10, 64)
		switch {
		case err != nil:
			return nil, fmt.Errorf("%s must be a whole number", a.Name)
		case a.Min != nil && n < *a.Min:
			return nil, fmt.Errorf("%s must be at least %d", a.Name, *a.Min)
		case a.Max != nil && n > *a.Max:
			return nil, fmt.Errorf("%s must be at most %d", a.Name, *a.Max)
		}
		return n, nil
	case record.ArgumentPattern:
		if !valuePattern(a.Pattern).MatchString(text) {
			return nil, fmt.Errorf("%s must match %s", a.Name, a.Pattern)
		}
		return text, nil
	}
	if slices.Contains(a.Values, text) {
		return text, nil
	}
	if listed := find(a.Values, func(value string) bool { return strings.EqualFold(value, text) }); listed != nil {
		return *listed, nil
	}
	return nil, fmt.Errorf("%s must be one of its %d values", a.Name, len(a.Values))
}

// valuePattern matches all of a value: what a checked pattern's one group does, if it has one.
func valuePattern(pattern string) *regexp.Regexp {
	whole, _ := syntax.Parse(pattern, syntax.Perl)
	for queue := []*syntax.Regexp{whole}; len(queue) > 0; queue = append(queue[1:], queue[0].Sub...) {
		if queue[0].Op == syntax.OpCapture {
			pattern = queue[0].String()
		}
	}
	return regexp.MustCompile(`^(?:` + pattern + `)$`)
}

// Names lists the arguments that a step gives, in order.
func (s Step) Names() []string { return slices.Sorted(maps.Keys(s.Arguments)) }

// Reference is a {{STEP.COLUMN}}, or an {{ARGUMENT}}, which has no Step.
type Reference struct{ Text, Step, Name string }

// References lists those in a step's argument.
func References(template string) (found []Reference) {
	for _, part := range regexp.MustCompile(`\{\{\s*(?:(\w+)\.)?(.*?)\s*\}\}`).FindAllStringSubmatch(template, -1) {
		found = append(found, Reference{part[0], part[1], part[2]})
	}
	return found
}
