package checkup

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"neuralmind/neuralmind/internal/command"
	"neuralmind/neuralmind/internal/pipeline"
	"neuralmind/neuralmind/internal/warm"
	"neuralmind/schema/record"
)

// wiring says whether any agent uses the index. It never fails the doctor, since the command line works without.
type wiring struct {
	// State is "wired" once an agent is connected, and otherwise "inert".
	State  string  `json:"state"`
	Checks []check `json:"checks"`
}

func checkWiring(ctx context.Context, s *command.Session) wiring {
	w := wiring{State: "inert", Checks: []check{{Name: "Daemon", Status: ok, Detail: "not running; nothing needs it"}}}
	if daemon, err := warm.FindDaemon(); err == nil {
		w.Checks[0].Detail = fmt.Sprintf("running as process %d", daemon.PID)
	}
	var connected []string
	for _, global := range []bool{false, true} {
		// What uninstalling would change is what is installed.
		records, err := s.Run(ctx, pipeline.Of(pipeline.Hook.With("install", "--uninstall", "--dry-run", s.Project.Root).If(global, "--global")))
		var files []record.Installed
		if err == nil {
			files, err = command.All[record.Installed](records)
		}
		if err != nil {
			w.Checks = append(w.Checks, check{"Agents", warn, err.Error(), `run "neuralmind init --dry-run"`})
			return w
		}
		for _, file := range files {
			refused := check{file.Agent, warn, file.Location + " cannot be changed", file.Reason}
			switch {
			case file.Outcome == record.OutcomeUpdated || file.Outcome == record.OutcomeDeleted:
				connected = append(connected, file.Agent)
				w.Checks = append(w.Checks, checkHooksCurrent(ctx, s, file, global)...)
			case file.Outcome == record.OutcomeRefused && !slices.Contains(w.Checks, refused):
				w.Checks = append(w.Checks, refused)
			}
		}
	}
	agents := check{"Agents", warn, "none is connected", `run "neuralmind init"`}
	if slices.Sort(connected); len(connected) > 0 {
		w.State, agents = "wired", check{Name: "Agents", Status: ok, Detail: strings.Join(slices.Compact(connected), ", ")}
	}
	w.Checks = append(w.Checks, agents)
	return w
}
