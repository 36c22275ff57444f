package checkup

import (
	"encoding/json"
	"errors"
	"os"
	"path/filepath"
	"strings"
	"time"

	"neuralmind/neuralmind/internal/command"
	"neuralmind/schema/cli"
	"neuralmind/schema/safefile"
	"neuralmind/schema/settings"
)

// seenName is the state file that holds when each waiting change was first seen.
const seenName = "drift_seen.json"

// allowance is the flag that says how long the index may lag.
type allowance struct {
	StaleAfter string `long:"stale-after" value-name:"DURATION" description:"How long the index may lag, such as 30m (default: stale_after in .neuralmind.yaml)"`
}

func (a allowance) limit(s *command.Session) (limit time.Duration, bad string, err error) {
	if a.StaleAfter != "" {
		limit, valid := settings.ParseAge(a.StaleAfter)
		if !valid {
			err = cli.Usagef("--stale-after %q is not a duration; give a number with s, m, h or d, such as 30m", a.StaleAfter)
		}
		return limit, "", err
	}
	config, err := settings.LoadProject(s.Project)
	for _, d := range config.Diagnostics {
		if strings.Contains(d.Reason, "stale_after") {
			bad = command.Describe(d)
		}
	}
	return config.StaleAfter, bad, err
}

func (c *condition) overLimit() bool {
	return c.limit > 0 && c.freshness.BehindSeconds != nil && *c.freshness.BehindSeconds > c.limit.Seconds()
}

// rememberFirstSeen keeps a file that is rewritten while it waits from restarting the clock.
func rememberFirstSeen(s *command.Session, since map[string]float64, built time.Time) {
	path := filepath.Join(s.Project.StateDir(), seenName)
	var earlier map[string]float64
	if info, err := os.Lstat(path); err == nil && info.ModTime().After(built) {
		data, _ := safefile.Read(path)
		_ = json.Unmarshal(data, &earlier) // without it, the clock starts at the last write
	}
	for file, modified := range since {
		if first, seen := earlier[file]; seen {
			since[file] = min(first, modified)
		}
	}
	if data, err := json.Marshal(since); len(since) == 0 || errors.Join(err, safefile.Write(path, data)) != nil {
		os.Remove(path)
	}
}
