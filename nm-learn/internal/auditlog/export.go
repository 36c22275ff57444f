package auditlog

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"os"
	"strconv"
	"strings"
	"time"

	"neuralmind/schema/audit"
	"neuralmind/schema/cli"
	"neuralmind/schema/record"
	"neuralmind/schema/sheet"
	"neuralmind/schema/stream"
)

type export struct {
	Format string `long:"format" choices:"jsonl json csv cef" default:"jsonl" description:"Only jsonl can be verified later"`
	Output string `short:"o" long:"output" value-name:"FILE" description:"Write to this file, and not into the record"`
	filter
	located
}

func (c *export) Run(ctx context.Context, std cli.IO) error {
	write := map[string]func(*bytes.Buffer, []audit.Line) error{"jsonl": writeLines, "json": writeArray, "csv": writeSheet, "cef": writeCEF}[c.Format]
	return c.produce(ctx, std, func(log *audit.Snapshot, out *stream.Pipe) error {
		lines, err := c.choose(log, out)
		if err != nil {
			return err
		}
		var text bytes.Buffer
		if err := write(&text, lines); err != nil {
			return err
		}
		copied := record.AuditCopy{Events: len(lines), Location: c.Output}
		if c.Output == "" {
			copied.Text = text.String()
		} else if err := os.WriteFile(c.Output, text.Bytes(), 0o600); err != nil {
			return err
		}
		out.Emit(copied)
		return nil
	})
}

// writeLines keeps each entry's bytes, which are what its hash is of.
func writeLines(w *bytes.Buffer, lines []audit.Line) error {
	for _, line := range lines {
		fmt.Fprintf(w, "%s\n", line.Raw)
	}
	return nil
}

func writeArray(w *bytes.Buffer, lines []audit.Line) error {
	entries := make([]audit.TeamEntry, len(lines))
	for i, line := range lines {
		entries[i] = audit.ForTeam(line.Entry)
	}
	encoder := json.NewEncoder(w)
	encoder.SetIndent("", "  ")
	return encoder.Encode(entries)
}

func writeSheet(w *bytes.Buffer, lines []audit.Line) error {
	rows := make([][]string, len(lines))
	for i, line := range lines {
		e := line.Entry
		rows[i] = []string{e.Timestamp, e.Actor, e.Action, e.Target, e.Previous, e.Hash, strconv.Itoa(e.Seq), e.Category, e.Status, e.Role, details(e)}
	}
	return sheet.Write(w, []string{"ts", "actor", "action", "target", "prev_hash", "sha256", "seq", "category", "status", "actor_role", "details"}, rows)
}

// writeCEF writes the Common Event Format, whose header and values are escaped differently.
func writeCEF(w *bytes.Buffer, lines []audit.Line) error {
	header := strings.NewReplacer(`\`, `\\`, "|", `\|`, "\n", " ", "\r", " ").Replace
	value := strings.NewReplacer(`\`, `\\`, "=", `\=`, "\n", `\n`, "\r", `\r`).Replace
	for _, line := range lines {
		e, severity := line.Entry, 5
		if e.Status == record.AuditSuccess {
			severity = 0
		}
		at, _ := time.Parse(time.RFC3339, e.Timestamp) // "verify" is what finds a bad one
		fmt.Fprintf(w, "CEF:0|NeuralMind|audit_trail|1.0|%s|%s|%d|suser=%s suserRole=%s rt=%d outcome=%s target=%s msg=%s\n",
			header(e.Action), header(e.Category), severity, value(e.Actor), value(e.Role), at.UnixMilli(), value(e.Status), value(e.Target), value(details(e)))
	}
	return nil
}

func details(e record.AuditEntry) string {
	text, _ := json.Marshal(e.Details) // it was read from JSON
	return string(text)
}
