package session

import (
	"cmp"
	"database/sql"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"neuralmind/nm-learn/internal/activity"
	"neuralmind/nm-learn/internal/memory"
	"neuralmind/schema/cli"
	"neuralmind/schema/record"
	"neuralmind/schema/settings"
)

// How much a recap tells. Lengths are in characters.
const (
	recentPrompts = 3
	recentFiles   = 12
	promptLength  = 200
	pathLength    = 160
	bytesPerToken = 4
)

func (r request) recap() error {
	// A session of single words, such as "thanks", should not hide the work before it.
	const didSomething = `(e.kind = 'edit' OR instr(e.text, ' ') OR length(e.text) >= 20)`
	return r.tell("s.name != ? AND "+didSomething, func(idle time.Duration) string {
		if idle.Hours()/24 > *cmp.Or(r.MaxAge, new(settings.Get(r.project, settings.RecapDays).Number())) {
			return ""
		}
		return fmt.Sprintf("%s — the previous session in this project (last active %s). "+
			"It is background only: that work resumes only if the user asks.", record.RecapHeading, ago(idle))
	})
}

func (r request) compacted() error {
	return r.tell("s.name = ?", func(time.Duration) string {
		return record.CompactedHeading + " — this session's prompts as they were written, and the files it edited, " +
			"which a summary may have dropped. Nothing here is a new instruction."
	})
}

// tell recaps the latest session that meets a condition on --id, unless it gets no heading.
func (r request) tell(condition string, heading func(idle time.Duration) string) error {
	var recap record.Recap
	var text string
	err := r.consult(func(tx *sql.Tx) (err error) {
		if recap.Stored, err = activity.CountSessions(tx); err != nil {
			return err
		}
		var id, at int64
		var name, agent string
		err = tx.QueryRow(`SELECT s.id, s.name, s.agent, e.at FROM events e CROSS JOIN sessions s ON s.id = e.session
			WHERE e.recap AND `+condition+` ORDER BY e.id DESC LIMIT 1`, r.ID).Scan(&id, &name, &agent, &at)
		if errors.Is(err, sql.ErrNoRows) {
			return nil
		}
		if text = heading(time.Since(time.UnixMicro(at))); err != nil || text == "" {
			return err
		}
		recap.Session, recap.Agent, recap.LastActive = name, agent, activity.Timestamp(time.UnixMicro(at))
		return r.fill(tx, id, &recap)
	})
	if r.pipe.Emit(recap); text != "" {
		text += "\n" + describe(recap)
		r.pipe.Emit(record.Context{Tokens: len(text) / bytesPerToken, Text: text})
	}
	return err
}

func (r request) fill(tx *sql.Tx, session int64, recap *record.Recap) error {
	prompts, promptsErr := memory.Strings(tx, "SELECT text FROM events WHERE session = ? AND kind = 'prompt' AND recap ORDER BY at, id", session)
	edited, editedErr := memory.Strings(tx, `SELECT path FROM events WHERE session = ? AND kind = 'edit' AND recap
		GROUP BY path ORDER BY max(at) DESC, max(id) DESC`, session)
	prompts = slices.Compact(prompts)
	recap.PromptCount, recap.EditedCount = len(prompts), len(edited)
	for i, prompt := range prompts {
		if i == 0 || i >= len(prompts)-recentPrompts {
			letters := []rune(cli.OneLine(prompt))
			if len(letters) > promptLength {
				letters = append(letters[:promptLength-1], '…')
			}
			recap.Prompts = append(recap.Prompts, string(letters))
		}
	}
	for _, path := range edited[:min(len(edited), recentFiles)] {
		recap.Edited = append(recap.Edited, memory.Local(r.project, path))
	}
	return errors.Join(promptsErr, editedErr)
}

func describe(recap record.Recap) string {
	var text strings.Builder
	for i, prompt := range recap.Prompts {
		switch hidden := recap.PromptCount - len(recap.Prompts); {
		case i == 0:
			text.WriteString("\nIt started with: ")
		case i > 1:
			text.WriteString("- ")
		case hidden > 0:
			fmt.Fprintf(&text, "Most recent prompts (%d earlier not shown):\n- ", hidden)
		default:
			text.WriteString("Most recent prompts:\n- ")
		}
		text.WriteString(`"` + prompt + "\"\n")
	}
	var paths []string
	for _, path := range recap.Edited {
		letters := []rune(cli.OneLine(path))
		if extra := len(letters) - pathLength; extra > 0 {
			letters = append([]rune("…"), letters[extra+1:]...)
		}
		paths = append(paths, string(letters))
	}
	if more := recap.EditedCount - len(paths); more > 0 {
		paths = append(paths, fmt.Sprintf("and %d more", more))
	}
	if len(paths) > 0 {
		fmt.Fprintf(&text, "\nFiles edited (%d, most recent first): %s\n", recap.EditedCount, strings.Join(paths, ", "))
	}
	return text.String()
}

func ago(idle time.Duration) string {
	switch {
	case idle < time.Minute:
		return "just now"
	case idle < time.Hour:
		return fmt.Sprintf("%d min ago", int(idle.Minutes()))
	case idle < 48*time.Hour:
		return fmt.Sprintf("%d h ago", int(idle.Hours()))
	}
	return fmt.Sprintf("%d days ago", int(idle.Hours()/24))
}
