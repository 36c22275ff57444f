package guard

import (
	"cmp"
	"crypto/sha256"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"time"

	"neuralmind/nm-hook/internal/protocol"
	"neuralmind/schema/record"
	"neuralmind/schema/safefile"
	"neuralmind/schema/settings"
)

const (
	// The windows of Claude's models, in tokens. A conversation that outgrew the first has the second.
	usualWindow = 200_000
	largeWindow = 1_000_000
	// keepWarned is how long a warning is remembered.
	keepWarned = 30 * 24 * time.Hour
)

// warnedFile exists once the conversation has been warned.
func (c Call) warnedFile() string {
	return filepath.Join(c.Project.StateDir(), "warned", fmt.Sprintf("%.12x", sha256.Sum256([]byte(c.Event.Session))))
}

func (c Call) warned() bool {
	_, err := os.Lstat(c.warnedFile())
	return err == nil
}

// emptied reports a conversation that was just compacted or cleared.
func (c Call) emptied() bool {
	return c.Event.Subagent == "" && (c.Event.Source == record.SourceCompact || c.Event.Source == record.SourceClear)
}

// warning returns the text for a conversation that is nearly full and has not been told.
// A sub-agent's hooks name its parent's transcript, and the other agents' transcripts show no compaction.
func (c Call) warning() string {
	readable := c.Hook.Transcript != "" && (c.Hook.Agent == protocol.Claude || c.Hook.Agent == protocol.Codex)
	if !readable || !c.Hook.TakesContext || c.Event.Session == "" || c.Event.Subagent != "" || c.Event.Kind == record.EventStart || c.warned() {
		return ""
	}
	percent := settings.Own(settings.ContextWarning).Int()
	if percent == 0 {
		return ""
	}
	u, assumed := readUsage(c.Hook.Transcript), usualWindow
	if u.tokens > usualWindow {
		assumed = largeWindow
	}
	window := cmp.Or(settings.Own(settings.ContextWindow).Int(), c.Hook.Window, u.window, assumed)
	if u.tokens*100 < window*percent {
		return ""
	}
	return fmt.Sprintf("Context is running low: about %d of %d tokens are in use, and a compaction will drop detail. "+
		`Progress, open tasks and lessons that are written down before then survive it ("neuralmind remember TEXT").`, u.tokens, window)
}

// claimWarning succeeds for one of the hooks that run at once.
func (c Call) claimWarning() (bool, error) {
	dir := filepath.Dir(c.warnedFile())
	if err := safefile.Mkdir(dir); err != nil {
		return false, err
	}
	earlier, _ := os.ReadDir(dir) // tidying can wait for the next warning
	for _, entry := range earlier {
		if info, err := entry.Info(); err == nil && time.Since(info.ModTime()) > keepWarned {
			os.Remove(filepath.Join(dir, entry.Name()))
		}
	}
	file, err := os.OpenFile(c.warnedFile(), os.O_CREATE|os.O_EXCL, 0o600)
	if errors.Is(err, fs.ErrExist) {
		return false, nil
	}
	if err != nil {
		return false, err
	}
	return true, file.Close()
}

func (c Call) forgetWarning() error {
	if err := safefile.CheckDir(filepath.Dir(c.warnedFile())); err != nil {
		return err
	}
	return os.Remove(c.warnedFile())
}
