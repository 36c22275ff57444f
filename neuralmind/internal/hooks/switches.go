package hooks

import (
	"time"

	"neuralmind/neuralmind/internal/command"
	"neuralmind/neuralmind/internal/pipeline"
	"neuralmind/schema/settings"
)

const maxDeadline = 10 * time.Minute

// deadline returns how long an action may take, which is less than any agent
// allows it, or false if it has nothing to do.
func deadline(action string) (limit time.Duration, wanted bool) {
	switch action {
	case "prompt-submit":
		limit, wanted = 4*time.Second, true
	case "session-start", "pre-compact", "compress-read", "read-activity", "compress-bash", "cap-search", "stale-guard", shellGuard, "edit-activity", "offload":
		limit, wanted = 2500*time.Millisecond, true
	case "stop", "session-end":
		limit, wanted = 900*time.Millisecond, settings.Own(settings.SessionEnd).On()
	}
	if seconds := settings.Own(settings.HookTimeout).Number(); seconds > 0 {
		limit = time.Duration(min(seconds, maxDeadline.Seconds()) * float64(time.Second))
	}
	return limit, wanted && !settings.Own(settings.Bypass).On()
}

func learning(s *command.Session) bool { return !s.On(settings.NoLearn) }

// observeStage starts before the project is known, and so reads the settings itself.
func observeStage() pipeline.Stage { return pipeline.Learn.With("observe", "--hurry") }

// recapStage is "recap" or "compacted".
func recapStage(what, root string) pipeline.Stage { return pipeline.Learn.With("session", what, root) }
