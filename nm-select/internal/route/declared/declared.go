// Package declared matches questions to probes that declare triggers and caged arguments.
//
// A trigger is words in order. {name} is an argument's slot, (a|b) a choice and
// [a] optional. An argument without a slot is found anywhere. A question fits only
// if each of its words is the trigger's, an argument's or one without meaning.
package declared

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"neuralmind/nm-select/internal/route/question"
	"neuralmind/schema/record"
)

const maxNearest = 3

type probe struct {
	record.Probe
	cages     []cage
	triggers  []*trigger
	slotsOnly bool
	// problems are what kept a trigger, or the whole probe, from being used.
	problems []string
}

// Menu is probes that are ready to be matched.
type Menu struct{ probes []*probe }

// New prepares the declared probes, and leaves out the generated ones.
func New(probes []record.Probe) Menu {
	var m Menu
	for _, p := range probes {
		if p.Operation == "" {
			m.probes = append(m.probes, prepare(p))
		}
	}
	return m
}

// SlotsOnly is like [New], but an argument is found only where a trigger has a slot for it.
func SlotsOnly(probes []record.Probe) Menu {
	m := New(probes)
	for _, p := range m.probes {
		p.slotsOnly = true
	}
	return m
}

func prepare(declaration record.Probe) *probe {
	p := &probe{Probe: declaration}
	for _, a := range p.Arguments {
		c, err := newCage(a)
		if err != nil {
			p.problems = append(p.problems, fmt.Sprintf("the pattern of %s cannot be read: %v", a.Name, err))
			return p
		}
		p.cages = append(p.cages, c)
	}
	for _, text := range p.Triggers {
		if t, err := parseTrigger(text, declaration); err != nil {
			p.problems = append(p.problems, fmt.Sprintf("the trigger %q cannot be read: %v", text, err))
		} else {
			p.triggers = append(p.triggers, t)
		}
	}
	return p
}

// Match is a [question.Matcher].
func (m Menu) Match(q question.Question) question.Outcome {
	words := read(q)
	for _, tolerate := range []int{0, maxIgnored} {
		fits, complete := m.fits(q.Text, words, tolerate)
		if !complete && tolerate == 0 {
			return question.Outcome{Refusal: &record.Refusal{Code: "ambiguous", Reason: "the question can be read in too many ways; put values in quotation marks"}}
		}
		if len(fits) > 0 {
			slices.SortStableFunc(fits, fit.compare)
			return judge(fits, words)
		}
	}
	return question.Outcome{}
}

func (m Menu) fits(text string, words []word, tolerate int) (fits []fit, complete bool) {
	complete = true
	for _, p := range m.probes {
		var values [][][]value
		for _, c := range p.cages {
			values = append(values, c.find(text, words))
		}
		for _, t := range p.triggers {
			s := search{trigger: t, words: words, values: values, tolerate: tolerate, seen: map[visit]bool{}}
			s.from(t.start, 0, fit{probe: p, values: make([]value, len(p.cages))})
			complete = complete && !s.exhausted()
			fits = append(fits, slices.DeleteFunc(s.fits, func(f fit) bool { return f.words == 0 && len(f.ignored)+f.faults() > 0 })...)
		}
	}
	return fits, complete
}

// judge turns the closest fits into a call or a refusal.
func judge(fits []fit, words []word) question.Outcome {
	best := fits[0]
	outcome := question.Outcome{Understood: best.words + best.caged}
	refuse := func(code, format string, args ...any) question.Outcome {
		outcome.Refusal = &record.Refusal{Code: code, Reason: fmt.Sprintf(format, args...), Nearest: nearest(fits)}
		return outcome
	}
	if len(best.ignored) > 0 {
		var left []string
		for _, at := range best.ignored {
			left = append(left, words[at].Text)
		}
		reason := fmt.Sprintf("the nearest probe, %s, has no use for %q", best.probe.Name, strings.Join(left, " "))
		if i := best.missing(); i >= 0 {
			reason += fmt.Sprintf(", and its %s must be %s", best.probe.cages[i].Name, best.probe.cages[i].expected())
		}
		outcome = refuse("unconsumed", "%s", reason)
		outcome.Refusal.Words = left
		return outcome
	}
	if i := best.missing(); i >= 0 {
		return refuse("missing_argument", "%s needs its %s: %s", best.probe.Name, best.probe.cages[i].Name, best.probe.cages[i].expected())
	}
	outcome.Final = true
	if i := best.outOfRange(); i >= 0 {
		return refuse("out_of_range", "%s is out of range: the %s of %s is %s", best.values[i].text, best.probe.cages[i].Name, best.probe.Name, best.probe.cages[i].expected())
	}
	call := best.call()
	for _, other := range fits[1:] {
		if best.compare(other) != 0 {
			break
		}
		if rival := other.call(); other.probe != best.probe || !maps.Equal(rival.Arguments, call.Arguments) {
			return refuse("ambiguous", "that could be %s or %s", other.probe.spell(rival.Arguments), best.probe.spell(call.Arguments))
		}
	}
	return question.Outcome{Call: &call}
}

func (f fit) call() record.Call {
	call := record.Call{Probe: f.probe.Name, Source: f.probe.Source, Arguments: map[string]string{}}
	for i, c := range f.probe.cages {
		if text := cmp.Or(f.values[i].text, c.Default); text != "" {
			call.Arguments[c.Name] = text
		}
	}
	call.Reading = strings.TrimSuffix(cmp.Or(f.probe.Description, f.probe.Name), ".") + f.probe.spellArguments(call.Arguments)
	return call
}

func (p *probe) fullName() string { return strings.TrimPrefix(p.Source+"."+p.Name, ".") }

func (p *probe) spell(arguments map[string]string) string {
	return p.fullName() + p.spellArguments(arguments)
}

func (p *probe) spellArguments(arguments map[string]string) string {
	var parts []string
	for _, a := range p.Arguments {
		if text, given := arguments[a.Name]; given {
			parts = append(parts, a.Name+": "+text)
		}
	}
	if len(parts) == 0 {
		return ""
	}
	return " (" + strings.Join(parts, ", ") + ")"
}

// nearest gives a question for each of the probes that came closest.
func nearest(fits []fit) (questions []string) {
	var seen []*probe
	for _, f := range fits {
		if len(seen) == maxNearest || len(f.ignored) > len(fits[0].ignored)+1 {
			break
		}
		if slices.Contains(seen, f.probe) {
			continue
		}
		if seen = append(seen, f.probe); len(f.probe.Examples) > 0 {
			questions = append(questions, f.probe.Examples[0])
		} else {
			questions = append(questions, f.probe.sample(f.probe.triggers[0]))
		}
	}
	return questions
}
