package command

import (
	"cmp"
	"context"
	"maps"
	"os"
	"strings"
	"time"

	"neuralmind/neuralmind/internal/policy"
	"neuralmind/schema/audit"
	"neuralmind/schema/git"
	"neuralmind/schema/project"
	"neuralmind/schema/record"
	"neuralmind/schema/settings"
)

// logPatience is how long a command waits for other writers of the audit log.
const logPatience = 2 * time.Second

// The categories of events, as the Python NeuralMind has them.
const (
	categoryRead     = "audit"
	categoryIndex    = "backend"
	categoryIngest   = "content_ingestion"
	categoryExport   = "compliance"
	categorySecurity = "security"
	// CategoryTeam is for what a team shares, and the rules for that.
	CategoryTeam = "team"
)

// logged lists the commands and tools that the audit log records.
// A command with a tool needs a role that has it, where roles come from accounts.
var logged = map[string]struct{ category, action, target, tool string }{
	"query":  {category: categoryRead, action: "query"},
	"search": {category: categoryRead, action: "search"},
	"wakeup": {category: categoryRead, action: "wakeup"},
	"probe":  {category: categoryRead, action: "probe"},
	"build":  {category: categoryIndex, action: "build", tool: "build"},

	"build-all": {category: categoryIndex, action: "build", tool: "build"},

	"ingest":          {category: categoryIngest, action: "ingest_document", tool: "ingest_document"},
	"learn":           {category: categoryIngest, action: "ingest_document", tool: "ingest_document"},
	"ingest_document": {category: categoryIngest, action: "ingest_document"},
	"ingest-content":  {category: categoryIngest, action: "ingest_content", tool: "ingest_document"},

	"export":           {category: categoryExport, action: "export"},
	"data export":      {category: categoryExport, action: "export", target: "data"},
	"memory export":    {category: categoryExport, action: "export", target: "memory"},
	"decisions export": {category: categoryExport, action: "export", target: "decisions"},
	"facts export":     {category: categoryExport, action: "export", target: "facts"},

	"memory publish":                         {category: CategoryTeam, action: "publish"},
	"memory import":                          {category: CategoryTeam, action: "import"},
	"memory review-approve":                  {category: CategoryTeam, action: "review_approve"},
	"memory review-reject":                   {category: CategoryTeam, action: "review_reject"},
	"team governance remove-edge":            {category: CategoryTeam, action: "remove"},
	"team governance set-scope":              {category: CategoryTeam, action: "config_change", target: "governance.publishing_scope"},
	"team governance set-weight-threshold":   {category: CategoryTeam, action: "config_change", target: "governance.weight_threshold"},
	"team governance set-governance-enabled": {category: CategoryTeam, action: "config_change", target: "governance.enabled"},
}

// visit is one command or call, as the policy and the audit log see it.
type visit struct {
	name, admin string
	call        policy.Call
	unguarded   bool

	// project is the last one whose policy was asked, and the next three are its answer.
	project  project.Project
	governed bool
	who      policy.Caller
	refusal  error

	question          string
	traceless, logged bool
}

// NoteQuestion puts the question into the command's event.
func (s *Session) NoteQuestion(text string) { s.visit.question = text }

// Governed reports whether a security policy applies to the command.
func (s *Session) Governed() bool { return s.visit.governed }

// LeaveNoTrace keeps the command out of the audit log, unless there is a policy.
func (s *Session) LeaveNoTrace() { s.visit.traceless = true }

// Audit logs an event about the session's project, and reports whether it could.
func (s *Session) Audit(event record.Audit) bool {
	if event.Category == CategoryTeam {
		event.Actor = cmp.Or(s.visit.who.Actor, s.visit.admin, teamActor(s.Project))
	}
	event.Actor, event.Role = cmp.Or(event.Actor, s.visit.who.Actor), cmp.Or(event.Role, s.visit.who.Role)
	return s.append(s.Project, event)
}

// LogOutcome logs how the command ended, once, and reports whether it did.
func (s *Session) LogOutcome(err error) bool {
	v := &s.visit
	if v.logged || v.refusal != nil || s.Printing() {
		return false
	}
	v.logged = true
	kind, listed := logged[v.name]
	if kind.category == CategoryTeam {
		return (s.Project.Root != "" || s.Open("") == nil) && s.Audit(v.commandEvent(err))
	}
	var events []record.Audit
	if listed {
		events = append(events, v.commandEvent(err))
	}
	if v.call.Door != policy.CommandLine && !v.call.Routine {
		events = append(events, v.callEvent("", err))
	}
	if len(events) == 0 || v.project.Root == "" {
		return false
	}
	if !v.governed && (v.traceless || v.project.ID() == "" || settings.Get(v.project, settings.NoLearn).On()) {
		return false
	}
	return s.append(v.project, events...)
}

// append never fails a command. Where a policy shows that someone relies on the log, it says so.
func (s *Session) append(p project.Project, events ...record.Audit) bool {
	ctx, cancel := context.WithTimeout(context.Background(), logPatience)
	defer cancel()
	err := audit.Of(p).Append(ctx, events...)
	if err != nil && s.visit.governed {
		s.Report(record.Diagnostic{Code: "audit", Reason: err.Error()})
	}
	return err == nil
}

func (v *visit) event(category, action, target string, err error) record.Audit {
	event := record.Audit{Category: category, Action: action, Target: target, Actor: v.who.Actor, Role: v.who.Role, Details: map[string]any{}}
	if err != nil {
		event.Status = record.AuditFailure
		// The error of a read or a call may quote what was asked, and nothing can be cleared from the chain.
		if v.governed || category != categoryRead && category != categorySecurity {
			event.Details["error"] = err.Error()
		}
	}
	if v.call.Client.Name != "" {
		event.Details["client"] = v.call.Client
	}
	return event
}

func (v *visit) commandEvent(err error) record.Audit {
	kind := logged[v.name]
	event := v.event(kind.category, kind.action, cmp.Or(kind.target, v.project.Name()), err)
	if v.question != "" {
		event.Details["question"] = v.question
	}
	if kind.category != categoryRead && v.call.Door == policy.CommandLine {
		event.Details["arguments"] = os.Args[1:]
	}
	return event
}

// callEvent is about the call as such. Its action is "mcp_call", "http_call" or "call", and the suffix.
func (v *visit) callEvent(suffix string, err error) record.Audit {
	if v.call.Door == policy.CommandLine {
		return v.event(categorySecurity, "call"+suffix, cmp.Or(v.name, "hook"), err)
	}
	action := "mcp_call"
	if v.call.Door == policy.HTTP {
		action = "http_call"
	}
	event := v.event(categorySecurity, action+suffix, policy.ToolPrefix+v.call.Tool, err)
	said := map[string]any{"role": v.who.Role}
	if v.call.Actor != v.who.Actor {
		said["claimed_actor"] = v.call.Actor
	}
	if v.call.Role != v.who.Role {
		said["claimed_role"] = v.call.Role
	}
	maps.DeleteFunc(said, func(_ string, value any) bool { return value == "" })
	maps.Copy(event.Details, said)
	return event
}

// teamActor is empty, which means the account, if nothing names the user.
func teamActor(p project.Project) string {
	if actor := cmp.Or(settings.Own(settings.Actor).Text, os.Getenv("NEURALMIND_ACTOR")); actor != "" {
		return actor
	}
	email, _ := git.Output(context.Background(), p.Root, p.Root, "config", "user.email") // there may be none
	return strings.TrimSpace(email)
}
