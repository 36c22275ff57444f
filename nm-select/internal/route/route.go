package route

import (
	"fmt"

	"neuralmind/nm-select/internal/route/code"
	"neuralmind/nm-select/internal/route/declared"
	"neuralmind/nm-select/internal/route/grammar"
	"neuralmind/nm-select/internal/route/question"
	"neuralmind/schema/record"
)

// maxTokens bounds the work that one question can cause.
const maxTokens = 100

// matchers are in order of preference.
func matchers(tables []record.Table, probes []record.Probe) []question.Matcher {
	return []question.Matcher{declared.New(probes).Match, grammar.Matcher(tables, probes), code.Match}
}

// route returns the first matcher's call, or else the best-informed refusal.
func route(text string, matchers []question.Matcher) record.Record {
	q := question.New(text)
	if len(q.Tokens) > maxTokens {
		return record.Refusal{Code: "no_probe", Reason: fmt.Sprintf("the question is longer than %d words", maxTokens)}
	}
	var best question.Outcome
	for _, match := range matchers {
		switch outcome := match(q); {
		case outcome.Call != nil:
			return *outcome.Call
		case outcome.Refusal == nil:
		case outcome.Final:
			return *outcome.Refusal
		case best.Refusal == nil || outcome.Understood > best.Understood:
			best = outcome
		}
	}
	if best.Refusal == nil {
		return record.Refusal{Code: "no_probe", Reason: `no probe answers that; to search the code, use "neuralmind query"`}
	}
	return *best.Refusal
}

// Decide returns the call or the refusal that the command would produce.
func Decide(text string, tables []record.Table, probes []record.Probe) record.Record {
	return route(text, matchers(tables, probes))
}
