package audit

import (
	"cmp"
	"encoding/json"
	"os"
	"os/user"
	"strconv"
	"strings"

	"neuralmind/schema/record"
	"neuralmind/schema/redact"
)

// The most bytes that are kept of a name, of a text among the details, and of an entry.
const (
	maxName = 256
	maxText = 2000
	maxLine = 16 << 10
)

func newEntry(e record.Audit) record.AuditEntry {
	if e.Actor == "" {
		e.Actor = account()
	}
	details := map[string]any{}
	if text, err := json.Marshal(e.Details); err == nil && e.Details != nil {
		_ = json.Unmarshal(text, &details) // now it holds only JSON's own types
	}
	maskAll(details)
	return record.AuditEntry{
		Format: format, Category: mask(e.Category, maxName), Action: mask(e.Action, maxName),
		Actor: mask(e.Actor, maxName), Role: mask(e.Role, maxName), Target: mask(e.Target, maxName),
		Status: mask(cmp.Or(e.Status, record.AuditSuccess), maxName), Details: details,
	}
}

func account() string {
	if current, err := user.Current(); err == nil {
		return current.Username
	}
	return "uid " + strconv.Itoa(os.Getuid())
}

// mask shortens second, since half a secret would not be recognised.
func mask(text string, limit int) string {
	if text = redact.Mask(text); len(text) > limit {
		return strings.ToValidUTF8(text[:limit], "") + "…"
	}
	return text
}

func maskAll(value any) any {
	switch value := value.(type) {
	case string:
		return mask(value, maxText)
	case []any:
		for i, item := range value {
			value[i] = maskAll(item)
		}
	case map[string]any:
		for key, item := range value {
			value[key] = maskAll(item)
		}
	}
	return value
}

// TeamEntry is an entry with the two further keys that "team audit" has.
type TeamEntry struct {
	record.AuditEntry
	Time         string `json:"ts"`
	PreviousHash string `json:"prev_hash"`
}

// ForTeam adds them.
func ForTeam(e record.AuditEntry) TeamEntry { return TeamEntry{e, e.Timestamp, e.Previous} }
