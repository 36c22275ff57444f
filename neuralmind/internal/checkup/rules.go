package checkup

import (
	"context"
	"slices"

	"neuralmind/neuralmind/internal/command"
	"neuralmind/neuralmind/internal/pipeline"
	"neuralmind/neuralmind/internal/rules"
	"neuralmind/schema/record"
)

// checkRedirects says nothing of a project that has none.
func checkRedirects(ctx context.Context, s *command.Session) (checks []check) {
	const name, look = "Redirects", `see "neuralmind rule redirect list"`
	apart := s.Fork()
	found, err := rules.Read(ctx, apart)
	if err != nil {
		return []check{{name, warn, err.Error(), look}}
	}
	for _, problem := range apart.Diagnostics {
		checks = append(checks, check{name, warn, command.Describe(problem), look})
	}
	for _, obstacle := range found.Obstacles {
		checks = append(checks, check{name, warn, obstacle.Reason, obstacle.Remedy})
	}
	if checks == nil && len(found.Rules) > 0 {
		checks = []check{{Name: name, Status: ok, Detail: command.Plural(len(found.Rules), "rule") + " in force"}}
	}
	return checks
}

// checkHooksCurrent warns of a file whose hooks another release installed.
func checkHooksCurrent(ctx context.Context, s *command.Session, file record.Installed, global bool) []check {
	if !slices.Contains(file.Parts, "hooks") {
		return nil
	}
	stage := pipeline.Hook.With("install", "--dry-run", "--part=hooks", "--agent="+file.Agent, s.Project.Root).If(global, "--global")
	would, _ := command.RunFor[record.Installed](ctx, s.Fork(), pipeline.Of(stage)) // the same stage just succeeded
	has, _ := command.RunFor[record.Installed](ctx, s.Fork(), pipeline.Of(stage.And("--uninstall")))
	if would.Outcome != record.OutcomeUpdated || has.Outcome == record.OutcomeUnchanged {
		return nil
	}
	fix := "neuralmind install-hooks --agent " + file.Agent
	if global {
		fix += " --global"
	}
	return []check{{"Hooks", warn, "those in " + file.Location + " are not this release's, so redirects may do nothing", `run "` + fix + `"`}}
}
