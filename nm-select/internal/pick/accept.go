package pick

import (
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"neuralmind/nm-select/internal/route"
	"neuralmind/nm-select/internal/route/question"
	"neuralmind/schema/cli"
	"neuralmind/schema/record"
	"neuralmind/schema/words"
)

var errIgnoresWords = errors.New("its pick leaves words of the question unexplained")

// choice is what a model replied.
type choice struct {
	Probe     string         `json:"probe"`
	Arguments map[string]any `json:"arguments"`
}

func parse(reply string) (c choice, err error) {
	decoder := json.NewDecoder(strings.NewReader(reply[max(0, strings.Index(reply, "{")):]))
	decoder.UseNumber()
	if decoder.Decode(&c) != nil {
		return c, errors.New("its reply was not a pick")
	}
	return c, nil
}

func (a *asked) agreed() (choice, error) {
	if len(a.replies) != 2 {
		return choice{}, errors.New("it did not reply twice")
	}
	first, err := parse(a.replies[0].Text)
	if err != nil {
		return first, err
	}
	second, err := parse(a.replies[1].Text)
	if err == nil && fmt.Sprint(first) != fmt.Sprint(second) {
		err = errors.New("it picked differently on two calls")
	}
	return first, err
}

// check makes the question's wording a trigger of the chosen probe, and routes again.
// So the arguments come from the question, and pass through the same cages as ever.
func (a *asked) check(refusal record.Refusal) (record.Call, error) {
	chosen, err := a.agreed()
	if err != nil {
		return record.Call{}, err
	}
	menu := a.menu()
	i := slices.IndexFunc(menu, func(p record.Probe) bool { return p.Name == chosen.Probe })
	if i < 0 {
		return record.Call{}, errors.New("it picked nothing from the menu")
	}
	probe := menu[i]
	trigger, err := a.triggerFor(probe, chosen, refusal)
	if err != nil {
		return record.Call{}, err
	}
	probe.Triggers = []string{trigger}
	call, made := route.Decide(a.Args.Question, a.tables, slices.Insert(slices.DeleteFunc(slices.Clone(a.probes),
		func(p record.Probe) bool { return p.Name == probe.Name }), 0, probe)).(record.Call)
	// Any word at all could be passed over on the way to a listing.
	if !made || call.Probe != probe.Name || isListing(call) {
		return record.Call{}, errors.New("its pick does not fit the question")
	}
	return call, nil
}

// triggerFor lets the model explain one unknown word. A second might be a condition.
func (a *asked) triggerFor(probe record.Probe, chosen choice, refusal record.Refusal) (string, error) {
	tokens := question.New(a.Args.Question).Tokens
	placed, err := ground(tokens, probe, chosen)
	if err != nil {
		return "", err
	}
	var trigger, unknown []string
	for i, t := range tokens {
		if slot, isArgument := placed[i]; isArgument {
			trigger = append(trigger, slot)
			continue
		}
		trigger = append(trigger, t.Word)
		if words.IsStop(t.Word) && !among("by each", t.Word) || a.knows(probe, t, refusal) {
			continue
		}
		if unknown = append(unknown, t.Word); len(unknown) > 1 || words.IsStop(t.Word) || mayBeValue(tokens, i) || a.namesData(t.Word) {
			return "", errIgnoresWords
		}
	}
	if probe.Operation != "" {
		trigger = unknown
	}
	return cli.OneLine(strings.Join(trigger, " ")), nil
}

// ground finds each argument in the question. It returns what stands for each of their tokens in a trigger.
func ground(tokens []question.Token, probe record.Probe, chosen choice) (map[int]string, error) {
	placed := map[int]string{}
	for _, name := range slices.Sorted(maps.Keys(chosen.Arguments)) {
		if !slices.ContainsFunc(probe.Arguments, func(a record.Argument) bool { return a.Name == name }) {
			return nil, errors.New("it gave an argument that the probe does not take")
		}
		value := fmt.Sprint(chosen.Arguments[name])
		start, size := locate(tokens, value)
		if size == 0 {
			return nil, errors.New("it gave an argument that is not in the question")
		}
		for i := range size {
			placed[start+i] = ""
		}
		placed[start] = "{" + name + "}"
	}
	return placed, nil
}

func locate(tokens []question.Token, value string) (start, size int) {
	for start := range tokens {
		var texts []string
		for _, t := range tokens[start:] {
			if texts = append(texts, t.Text); strings.EqualFold(strings.Join(texts, " "), value) {
				return start, len(texts)
			}
		}
	}
	return 0, 0
}

// knows reports whether a word is the probe's own. For a generated probe, the router has said so.
func (a *asked) knows(probe record.Probe, t question.Token, refusal record.Refusal) bool {
	if probe.Operation != "" {
		return !isUnconsumed(t, refusal) && (len(refusal.Words) > 0 || among("by each", t.Word) || a.namesData(t.Word))
	}
	own := question.New(strings.Join(probe.Triggers, " ")).Tokens
	return slices.ContainsFunc(own, func(o question.Token) bool { return words.Stem(o.Word) == words.Stem(t.Word) })
}

// namesData reports whether a word is in the name of a table, a column or a value.
func (a *asked) namesData(word string) bool {
	var names []string
	for _, table := range a.tables {
		names = append(append(names, table.Name), table.Nouns...)
		for _, column := range table.Columns {
			names = append(names, slices.Concat([]string{column.Name}, column.Aliases, column.Values)...)
		}
	}
	for _, probe := range a.probes {
		for _, argument := range probe.Arguments {
			names = append(names, argument.Values...)
		}
	}
	return slices.ContainsFunc(words.Parts(strings.Join(names, " ")), func(part string) bool { return words.Stem(strings.ToLower(part)) == words.Stem(word) })
}
