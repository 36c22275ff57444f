package pick

import (
	"fmt"
	"slices"
	"strings"
	"unicode"

	"neuralmind/nm-select/internal/route/question"
	"neuralmind/schema/record"
	"neuralmind/schema/redact"
	"neuralmind/schema/words"
)

// Words that are never mere wording.
const (
	negations = `no not non none never nor neither nobody nothing without except excluding exclude excludes besides unless
		other others apart outside lacking cannot dont doesnt didnt isnt arent wasnt werent only or`
	ranges = `between before after since until till during within over under above below beyond than least most more less fewer
		first last latest earliest next previous recent recently ago today yesterday tomorrow now current currently
		hour day week month quarter year hourly daily weekly monthly quarterly yearly annual annually ytd < <= > >= != <>`
	// introducers come before a value or a grouping.
	introducers = `in from on at for by per with to near each every across via`
)

func among(list, word string) bool { return slices.Contains(strings.Fields(list), word) }

// maySend reports whether all that the router lacked may be a way of naming a probe.
func (a *asked) maySend(refusal record.Refusal) bool {
	if refusal.Code != "no_probe" && refusal.Code != "unconsumed" || a.isPersonal() {
		return false
	}
	tokens := question.New(a.Args.Question).Tokens
	// Where no word was understood, none is an unknown value of anything.
	understood := refusal.Code == "unconsumed" &&
		slices.ContainsFunc(tokens, func(t question.Token) bool { return !words.IsStop(t.Word) && !isUnconsumed(t, refusal) })
	var rest []string
	for i, t := range tokens {
		switch unconsumed := isUnconsumed(t, refusal); {
		case among(negations, t.Word), strings.HasSuffix(t.Word, "n't"), among(ranges, t.Word):
			return false
		case !unconsumed:
			rest = append(rest, a.Args.Question[t.Start:t.End])
		case understood && mayBeValue(tokens, i):
			return false
		}
	}
	// If the rest asks for something by itself, the unknown words narrow that down.
	call, whole := a.route(strings.Join(rest, " ")).(record.Call)
	return !whole || isListing(call)
}

// isListing is true of what a question that names no operation may be taken for.
func isListing(call record.Call) bool {
	return call.Selection != nil && call.Selection.Operation == record.OperationRows
}

func isUnconsumed(t question.Token, refusal record.Refusal) bool {
	return slices.ContainsFunc(refusal.Words, func(phrase string) bool { return among(strings.ToLower(phrase), t.Word) })
}

// mayBeValue goes by a word's spelling and by what precedes it.
func mayBeValue(tokens []question.Token, i int) bool {
	t, spelling := tokens[i], tokens[i].Text
	if i == 0 {
		spelling = t.Word // a sentence starts with a capital
	}
	for i--; i > 0 && among("the a an", tokens[i].Word); i-- {
	}
	return t.Quoted || strings.ContainsFunc(spelling, func(r rune) bool { return !unicode.IsLower(r) && r != '\'' }) ||
		i >= 0 && among(introducers, tokens[i].Word)
}

func (a *asked) isPersonal() bool {
	masked, _ := redact.MaskPersonal(a.Args.Question)
	for _, table := range a.tables {
		for _, column := range table.Columns {
			if column.Personal {
				masked = redact.MaskValues(masked, column.Values)
			}
		}
	}
	return masked != a.Args.Question
}

// menuLines leave out examples and values, so that no data is sent.
func menuLines(probes []record.Probe) (lines []string) {
	for _, probe := range probes {
		var names []string
		for _, argument := range probe.Arguments {
			names = append(names, argument.Name)
		}
		description, _ := redact.MaskPersonal(probe.Description)
		lines = append(lines, fmt.Sprintf("%s(%s): %s", probe.Name, strings.Join(names, ", "), description))
	}
	return lines
}

func prompt(menu []string, text string) record.Completion {
	return record.Completion{Prompt: fmt.Sprintf(`Choose the one probe that answers the question exactly.

Probes, with the names of their arguments:
%s

Question: %q

Reply with JSON alone: {"probe": "NAME", "arguments": {"NAME": "words copied from the question"}}.
Give no arguments to a probe that lists none. If no probe answers all of the question, reply {"probe": null}.`,
		strings.Join(menu, "\n"), text)}
}
