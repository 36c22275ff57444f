package command

import (
	"errors"

	"neuralmind/neuralmind/internal/policy"
	"neuralmind/schema/project"
	"neuralmind/schema/record"
)

// unguarded are the commands that work under any policy, since they are how a refusal is understood and state removed.
var unguarded = []string{"doctor", "config", "data-locations", "data delete", "uninstall", "audit", "team audit"}

// enter begins a command of the command line.
func (s *Session) enter(name string, command Command) {
	s.visit.name, s.visit.call.Tool = name, logged[name].tool
	s.visit.call.Writes = s.visit.call.Tool != ""
	s.visit.unguarded = within(name, unguarded)
	if acting, ok := command.(interface{ ActsAs() string }); ok {
		s.visit.admin = acting.ActsAs()
	}
}

// Receive begins a server's call about a project, unless the policy refuses it.
func (s *Session) Receive(p project.Project, call policy.Call) error {
	s.visit.name, s.visit.call = call.Tool, call
	return s.admit(p)
}

// admit asks the policy of each project that a command comes to, and logs a refusal.
func (s *Session) admit(p project.Project) error {
	v := &s.visit
	if v.project.Root == p.Root || s.Printing() {
		return v.refusal
	}
	rules := policy.Load(p)
	v.project, v.governed, v.refusal = p, rules.Exists(), nil
	if !v.unguarded {
		v.who, v.refusal = rules.Admit(v.call)
	}
	if refusal, ok := errors.AsType[*policy.Refusal](v.refusal); ok {
		event := v.callEvent("_denied", refusal)
		event.Status, event.Details["reason"] = record.AuditDenied, refusal.Reason
		s.append(p, event)
	}
	return v.refusal
}
