package asking

import (
	"slices"
	"strings"

	"neuralmind/neuralmind/internal/command"
	"neuralmind/neuralmind/internal/indexing"
	"neuralmind/schema/record"
)

// log records an ask, but not its results. It returns the failure masked, since servers log that too.
func (e *exchange) log(s *command.Session, v Envelope, failure error) error {
	details := map[string]any{"ask_id": v.ID, "menu_version": v.MenuVersion, "latency_ms": v.Latency}
	event := record.Audit{Category: "audit", Action: "ask", Target: s.Project.Name(), Details: details}
	if e.call.Probe != "" {
		details["probe"] = e.call.Probe
	}
	if failure != nil {
		failure = e.maskError(failure)
		event.Status, details["error"] = record.AuditFailure, failure.Error()
	} else if details["mode"] = v.Mode; v.Refusal != "" {
		details["refusal"] = v.Refusal
	}
	// Without the whole menu, nothing tells which words are personal.
	if e.menu != nil && !sourceLeftOut(s) && indexing.NotLearning(s.Project) == "" {
		question := e.mask(e.question)
		// A word that is gone from the question was, or was part of, something personal.
		words := slices.DeleteFunc(append([]string{}, v.Words...), func(word string) bool {
			return !strings.Contains(strings.ToLower(question), strings.ToLower(word))
		})
		details["question"], details["arguments"], details["words"] = question, e.maskedArguments(), words
	}
	s.Audit(event)
	return failure
}
