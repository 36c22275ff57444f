package declared

import (
	"fmt"
	"slices"

	"neuralmind/nm-select/internal/route/question"
	"neuralmind/schema/record"
)

const maxTriggers = 40

type rule struct {
	name, title, help string
	level             record.Level
}

var (
	unreadable = rule{"unreadable", "A trigger or pattern cannot be read", "Mend it in the menu.", record.LevelError}
	collision  = rule{"collision", "A question fits in two ways", "Reword one of the triggers, or give its arguments slots.", record.LevelError}
	astray     = rule{"astray", "A question does not reach its own probe", "Reword the trigger, or add one for the example.", record.LevelError}
	shadow     = rule{"shadow", "A trigger hides a generated or built-in probe", "Reword it, unless it is meant to replace that probe.", record.LevelWarning}
	bloat      = rule{"bloat", "A probe has more triggers than it needs", "Delete those that add nothing, or join them with (a|b) and [c].", record.LevelWarning}
)

func (r rule) finding(p *probe, format string, args ...any) record.Finding {
	message := p.fullName() + ": " + fmt.Sprintf(format, args...)
	return record.Finding{
		Check: "probes", Rule: r.name, Title: r.title, Level: r.level, Message: message, Help: r.help,
		Fingerprint: record.Fingerprint(r.name, message), Properties: map[string]string{"source": p.Source, "probe": p.Name},
	}
}

// Lint asks a question for each trigger, and each example, and reports those that
// do not reach their probe. Others are the matchers that come after the menu.
func (m Menu) Lint(others ...question.Matcher) (findings []record.Finding) {
	for _, p := range m.probes {
		for _, problem := range p.problems {
			findings = append(findings, unreadable.finding(p, "%s", problem))
		}
		if len(p.Triggers) == 0 {
			findings = append(findings, astray.finding(p, "it has no triggers"))
		}
		findings = append(findings, p.surplus()...)
		for _, t := range p.triggers {
			findings = append(findings, m.try(p, fmt.Sprintf("the trigger %q", t.text), p.sample(t), others)...)
		}
		for _, example := range p.Examples {
			findings = append(findings, m.try(p, "an example", example, nil)...)
		}
	}
	return findings
}

func (m Menu) try(p *probe, origin, text string, others []question.Matcher) []record.Finding {
	q := question.New(text)
	report := func(r rule, outcome string) []record.Finding {
		return []record.Finding{r.finding(p, "%s, asked as %q, %s", origin, text, outcome)}
	}
	switch got := m.Match(q); {
	case got.Refusal != nil && got.Refusal.Code == "ambiguous":
		return report(collision, "is refused: "+got.Refusal.Reason)
	case got.Refusal != nil:
		return report(astray, "is refused: "+got.Refusal.Reason)
	case got.Call == nil:
		return report(astray, "fits no probe")
	case got.Call.Probe != p.Name || got.Call.Source != p.Source:
		return report(astray, "goes to "+got.Call.Probe)
	}
	for _, match := range others {
		if hidden := match(q).Call; hidden != nil {
			return report(shadow, "would otherwise mean: "+hidden.Reading)
		}
	}
	return nil
}

// surplus reports too many triggers, and those that differ from an earlier one only in words without meaning.
func (p *probe) surplus() (findings []record.Finding) {
	if len(p.Triggers) > maxTriggers {
		findings = append(findings, bloat.finding(p, "it has %d triggers, and %d should be enough", len(p.Triggers), maxTriggers))
	}
	var seen [][]string
	for _, t := range p.triggers {
		var meant []string
		for _, w := range read(question.New(t.text)) {
			if !w.skippable {
				meant = append(meant, w.Word)
			}
		}
		if i := slices.IndexFunc(seen, func(other []string) bool { return slices.EqualFunc(meant, other, sameNumber) }); i >= 0 {
			findings = append(findings, bloat.finding(p, "the trigger %q adds nothing to %q", t.text, p.triggers[i].text))
		}
		seen = append(seen, meant)
	}
	return findings
}
