package auditlog

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"neuralmind/schema/audit"
	"neuralmind/schema/cli"
	"neuralmind/schema/record"
	"neuralmind/schema/stream"
)

type filter struct {
	Category string `long:"category" value-name:"TEXT" description:"Only categories that hold this"`
	Action   string `long:"action" value-name:"TEXT" description:"Only actions that hold this"`
	Actor    string `long:"actor" value-name:"TEXT" description:"Only actors that hold this"`
	Since    string `long:"since" value-name:"TIME" description:"Only from this ISO 8601 day or time"`
	Until    string `long:"until" value-name:"TIME" description:"Only to the end of this day, or to this time"`
	Last     uint   `short:"n" long:"last" also:"limit" value-name:"N" description:"Only the newest N"`
}

// choose returns the entries that match, oldest first. It opens no more archives than it must.
func (f filter) choose(log *audit.Snapshot, out *stream.Pipe) (chosen []audit.Line, err error) {
	matches, err := f.matcher()
	if err != nil {
		return nil, err
	}
	for _, file := range slices.Backward(log.Files) {
		lines, err := log.Lines(file)
		if err != nil {
			return nil, err
		}
		if i := slices.IndexFunc(lines, func(l audit.Line) bool { return l.Entry.Seq == 0 }); i >= 0 {
			out.Emit(record.Diagnostic{Code: "audit", Reason: fmt.Sprintf("line %d of %s is not an entry, and is left out", lines[i].Number, file),
				Remedy: `run "neuralmind audit verify"`})
		}
		chosen = append(slices.DeleteFunc(lines, func(l audit.Line) bool { return !matches(l.Entry) }), chosen...)
		if f.Last > 0 && uint(len(chosen)) >= f.Last {
			return chosen[uint(len(chosen))-f.Last:], nil
		}
	}
	return chosen, nil
}

func (f filter) matcher() (func(record.AuditEntry) bool, error) {
	since, _, err := period("--since", f.Since)
	if err != nil {
		return nil, err
	}
	_, until, err := period("--until", f.Until)
	return func(e record.AuditEntry) bool {
		at, _ := time.Parse(time.RFC3339, e.Timestamp) // "verify" is what finds a bad one
		return e.Seq > 0 && holds(e.Category, f.Category) && holds(e.Action, f.Action) && holds(e.Actor, f.Actor) &&
			!at.Before(since) && (f.Until == "" || at.Before(until))
	}, err
}

func holds(text, part string) bool {
	return strings.Contains(strings.ToLower(text), strings.ToLower(part))
}

// period returns the start and end of the month, day, minute or second that text names. The default zone is UTC.
func period(flag, text string) (start, end time.Time, err error) {
	if text == "" {
		return start, end, nil
	}
	if start, err = time.Parse("2006-01", text); err == nil {
		return start, start.AddDate(0, 1, 0), nil
	}
	for layout, length := range map[string]time.Duration{time.DateOnly: 24 * time.Hour, "2006-01-02T15:04": time.Minute, "2006-01-02T15:04:05": time.Second} {
		for _, zone := range []string{"", "Z07:00", "Z0700"} {
			if start, err = time.Parse(layout+zone, strings.Replace(text, " ", "T", 1)); err == nil {
				return start, start.Add(length), nil
			}
		}
	}
	return start, end, cli.Usagef("%s must be a day or a time such as 2026-08-01 or 2026-08-01T09:30:00Z, not %q", flag, text)
}
