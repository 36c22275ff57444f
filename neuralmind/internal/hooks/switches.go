package hooks

import (
	"fmt"
	"os"
	"strconv"
	"strings"
	"time"

	"neuralmind/neuralmind/internal/command"
	"neuralmind/neuralmind/internal/pipeline"
)

const (
	recapSwitch = "NEURALMIND_SESSION_RECAP"
	maxDeadline = 10 * time.Minute
)

// deadline returns how long an action may take, which is less than any agent
// allows it, or false if it has nothing to do.
func deadline(action string) (limit time.Duration, wanted bool) {
	switch action {
	case "prompt-submit":
		limit, wanted = 4*time.Second, true
	case "session-start", "pre-compact", "compress-read", "compress-bash", "cap-search", "edit-activity", "offload":
		limit, wanted = 2500*time.Millisecond, true
	case "stop", "session-end":
		limit, wanted = 900*time.Millisecond, !off("NEURALMIND_SESSION_END")
	case "stale-guard": // it warns of decisions, and the memory holds none
	}
	if seconds, ok := positive("NEURALMIND_HOOK_TIMEOUT"); ok {
		limit = time.Duration(min(seconds, maxDeadline.Seconds()) * float64(time.Second))
	}
	return limit, wanted && !command.Enabled("NEURALMIND_BYPASS")
}

var off = command.Disabled

// positive reads a number. Anything else means the default, so that a slip does not silence the hooks.
func positive(variable string) (float64, bool) {
	number, err := strconv.ParseFloat(strings.TrimSpace(os.Getenv(variable)), 64)
	return number, err == nil && number > 0
}

func learning() bool { return !command.Enabled("NEURALMIND_NO_LEARN") }

func observeStage() pipeline.Stage {
	const largestOutput = 32 << 20
	maxOutput, limited := positive("NEURALMIND_OUTPUT_CACHE_MAX")
	return pipeline.Learn.With("observe", "--hurry").
		If(off(recapSwitch), "--no-recap").
		If(off("NEURALMIND_MEMORY"), "--no-lessons=all").
		If(off("NEURALMIND_REUSE_FEEDBACK"), "--no-lessons=edit").
		If(off("NEURALMIND_READ_DEDUP"), "--no-dedup").
		If(off("NEURALMIND_OUTPUT_CACHE"), "--no-output").
		If(off("NEURALMIND_OUTPUT_REDACT"), "--unmasked-output").
		If(limited, fmt.Sprintf("--max-output=%.0f", min(max(1, maxOutput), largestOutput)))
}

// recapStage is "recap" or "compacted".
func recapStage(what, root string) pipeline.Stage {
	days, limited := positive("NEURALMIND_SESSION_RECAP_MAX_AGE_DAYS")
	return pipeline.Learn.With("session", what, root).If(limited, fmt.Sprint("--max-age=", days))
}
